from godot import exposed

from tilestep import nodes


@exposed(class_name="MenuScreen", tool=True, icon="res://addons/tilestep/icons/menu_screen.svg")
class MenuScreen(nodes.MenuScreen):
    """A screen of the game's own, such as credits. Its child controls are its content."""
