from godot import exposed

from tilestep import nodes


@exposed(class_name="ItemsScreen", tool=True, icon="res://addons/tilestep/icons/items_screen.svg")
class ItemsScreen(nodes.ItemsScreen):
    """Lists what the hero carries, and uses it while the game is paused."""
