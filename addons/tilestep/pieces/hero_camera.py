from godot import exposed

from tilestep import nodes


@exposed(class_name="HeroCamera", icon="res://addons/tilestep/icons/hero_camera.svg")
class HeroCamera(nodes.HeroCamera):
    """Follows the hero, and stays within the map."""
