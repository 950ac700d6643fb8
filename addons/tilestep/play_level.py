from godot import exposed

from tilestep.nodes._internal import LevelPlayer


@exposed
class PlayLevel(LevelPlayer):
    """The scene that `tilestep play FILE` starts."""
