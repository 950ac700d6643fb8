"""A short scripted game in the room."""

from tilestep import FaceDirection, World

_TAPS = (
    *[FaceDirection.RIGHT] * 4,
    FaceDirection.UP,
    FaceDirection.RIGHT,
    FaceDirection.DOWN,
    FaceDirection.LEFT,
    FaceDirection.LEFT,
    FaceDirection.DOWN,
)
_TICKS_A_TAP = 16


def send_demo(world: World) -> int:
    """Queue the keys that push the first box onto its plate. Returns the tick that ends it."""
    tick = world.tick_count + 1
    for direction in _TAPS:
        world.send("hero.press", direction, tick=tick)
        world.send("hero.release", direction, tick=tick + 1)
        tick += _TICKS_A_TAP
    return tick
