from godot import exposed

from tilestep.nodes._scenes.level_player import LevelPlayer


@exposed
class PlayLevel(LevelPlayer):
    """The scene that `tilestep play FILE` starts."""
