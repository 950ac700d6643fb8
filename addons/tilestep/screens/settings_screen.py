from godot import exposed

from tilestep import nodes


@exposed(
    class_name="SettingsScreen", tool=True, icon="res://addons/tilestep/icons/settings_screen.svg"
)
class SettingsScreen(nodes.SettingsScreen):
    """Volumes, full screen, and the keys and buttons, kept in a file."""
