from godot import exposed

from tilestep.nodes._editor.play.launcher import Launcher


@exposed
class PlayFrom(Launcher):
    """The scene that the editor starts for "Play from here". No build has its class."""
