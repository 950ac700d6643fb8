from godot import exposed

from tilestep import nodes


@exposed(class_name="SlotsScreen", tool=True, icon="res://addons/tilestep/icons/slots_screen.svg")
class SlotsScreen(nodes.SlotsScreen):
    """Saves and loads the slots of the game's GridHistory."""
