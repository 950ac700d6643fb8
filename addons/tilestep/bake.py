from godot import exposed

from tilestep.nodes._scenes.baker import Baker


@exposed
class Bake(Baker):
    """The main loop with which `load_scene` starts a headless engine."""
