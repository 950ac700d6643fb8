from godot import exposed

from tilestep import nodes


@exposed(class_name="ManualScreen", tool=True, icon="res://addons/tilestep/icons/manual_screen.svg")
class ManualScreen(nodes.ManualScreen):
    """Lists the monsters on the hero's floor of a tower, with what each fight would cost."""
