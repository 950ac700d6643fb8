from godot import exposed

from tilestep import nodes


@exposed(class_name="DamageLabels", icon="res://addons/tilestep/icons/damage_labels.svg")
class DamageLabels(nodes.DamageLabels):
    """Writes on each monster of a tower the hit points that a fight would cost."""
