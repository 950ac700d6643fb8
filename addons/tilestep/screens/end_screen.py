from godot import exposed

from tilestep import nodes


@exposed(class_name="EndScreen", tool=True, icon="res://addons/tilestep/icons/end_screen.svg")
class EndScreen(nodes.EndScreen):
    """Opens when the game is won or lost."""
