from godot import exposed

from tilestep import nodes


@exposed(class_name="StatsBar", tool=True, icon="res://addons/tilestep/icons/stats_bar.svg")
class StatsBar(nodes.StatsBar):
    """Shows the hero's health, the stories' stats and some items."""
