from godot import exposed

from tilestep.nodes import GridWorld


@exposed
class Caves(GridWorld):
    def _ready(self):
        self.hero_when_ready = self.realm.hero
