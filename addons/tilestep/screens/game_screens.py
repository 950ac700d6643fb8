from godot import exposed

from tilestep import nodes


@exposed(class_name="GameScreens", tool=True, icon="res://addons/tilestep/icons/game_screens.svg")
class GameScreens(nodes.GameScreens):
    """All the screens that a game needs. Place it below the GridWorld or GridLevel."""
