from godot import exposed

from tilestep.nodes._internal import Baker


@exposed
class Bake(Baker):
    """The main loop with which `load_scene` starts a headless engine."""
