"""The built-in stage, which needs no file and no texture."""

from .definition import (
    BattleZone,
    EnemySpawn,
    LevelDefinition,
    StageColor,
    StageLayer,
    StageLayerRole,
    StageRect,
    StageSprite,
)


def whitebox_stage() -> LevelDefinition:
    """A grey room with three platforms and one battle, which serves when no stage is found."""
    world = StageRect(0, 0, 2560, 720)
    solids = (
        StageRect(0, 640, 2560, 80),
        StageRect(0, 0, 32, 640),
        StageRect(2528, 0, 32, 640),
        StageRect(384, 576, 192, 64),
        StageRect(640, 512, 192, 32),
        StageRect(896, 448, 192, 32),
    )
    sky = [world]
    pillars = [StageRect(x, 200, 96, 520) for x in range(160, 2560, 400)]
    layers = (
        ("sky", StageLayerRole.BACKGROUND_FAR, 0.0, sky, StageColor(0.13, 0.14, 0.17)),
        ("pillars", StageLayerRole.BACKGROUND_MID, 0.5, pillars, StageColor(0.2, 0.21, 0.25)),
        ("solids", StageLayerRole.LEVEL_VISUAL, 1.0, solids, StageColor(0.75, 0.76, 0.78)),
    )
    arena = BattleZone(
        "arena",
        trigger=StageRect(1472, 0, 128, 640),
        camera=StageRect(1280, 0, 1280, 720),
        spawns=(EnemySpawn("left", 1984, 608), EnemySpawn("right", 2240, 608)),
    )
    return LevelDefinition(
        id="whitebox",
        width=world.width,
        height=world.height,
        camera=world,
        player_spawn=(160, 608),
        collisions=solids,
        layers=tuple(
            StageLayer(name, role, parallax, tuple(StageSprite(rect, color) for rect in rects))
            for name, role, parallax, rects, color in layers
        ),
        battle_zones=(arena,),
    )
