from godot import exposed

from tilestep import nodes


@exposed(class_name="TitleScreen", tool=True, icon="res://addons/tilestep/icons/title_screen.svg")
class TitleScreen(nodes.TitleScreen):
    """The first screen: continue, new game, load, settings and quit."""
