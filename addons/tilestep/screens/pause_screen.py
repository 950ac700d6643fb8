from godot import exposed

from tilestep import nodes


@exposed(class_name="PauseScreen", tool=True, icon="res://addons/tilestep/icons/pause_screen.svg")
class PauseScreen(nodes.PauseScreen):
    """Pauses the game, and leads to the other screens."""
