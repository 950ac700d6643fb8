"""Plays the floors with fights, by commands alone. `player` is a `walker.Player`."""

import math

from walkthrough import rooms_left

from tilestep import Drops, FaceDirection

SIDES = FaceDirection.UP, FaceDirection.RIGHT, FaceDirection.DOWN, FaceDirection.LEFT


def threats(dungeon):
    """The marked cells, and those that bones and fireballs are about to cross."""
    cells = set(dungeon.danger_cells())
    for kind, shot in dungeon.missiles():
        (x, y), (vx, vy) = shot.position, shot.velocity
        for tenth in range(0 if kind == "sword" else 8):
            cells |= {
                (math.floor(x + vx * tenth / 10 + dx), math.floor(y + vy * tenth / 10 + dy))
                for dx in (-0.15, 0.15)
                for dy in (-0.15, 0.15)
            }
    return cells


def posts(dungeon, targets):
    """From which cells, and which way, the sword would reach one of the target cells."""
    found = {}
    for target in targets:
        for side in SIDES:
            for cell in dungeon.combat.line(target, SIDES[SIDES.index(side) - 2], 5):
                found.setdefault(cell, side)
    return found


def step_towards(player, goals, avoid=()):
    """Take one step on the way to the nearest goal; False if there is none to take."""
    hero = player.dungeon.hero
    field = hero.terrain.path_map.distance_field(goals, obstacles={*hero.obstacles(), *avoid})
    side = field.direction(*hero.destination)
    if side is FaceDirection.UNKNOWN:
        return False
    player.dungeon.world.send("hero.press", side)
    player.dungeon.world.send("hero.release", side)
    return True


def fight(player, monsters=None, *, delay=0.15, limit=240):
    """Fight until the battle is won, or until `monsters()` is empty. False if the hero dies.

    It looks only every `delay` seconds, and only at what the screen shows.
    """
    dungeon = player.dungeon
    combat, world, wren = dungeon.combat, dungeon.world, dungeon.player

    def in_battle():
        if (king := dungeon.king) is not None:
            return [king, *king.servants()]
        return combat.monsters() if dungeon.fighting else []

    monsters = monsters or in_battle
    end = world.ticks_played + limit * world.tick_rate
    while (foes := monsters()) and not wren.is_dead:
        assert world.ticks_played < end, f"the fight goes on, at {dungeon.cell} against {foes}"
        if wren.hp <= 2 and "potion" in wren.inventory:
            world.send("game.drink")
        if not dungeon.hero.mover.moving:
            _act(player, foes)
        for _ in range(max(1, round(delay * world.tick_rate))):
            world.tick()
    return not wren.is_dead


def _act(player, foes):
    dungeon = player.dungeon
    combat, here, king = dungeon.combat, dungeon.cell, dungeon.king
    bad = threats(dungeon)
    if here in bad:
        around = [(here[0] + x, here[1] + y) for x in range(-3, 4) for y in range(-3, 4)]
        step_towards(player, [cell for cell in combat.open_ground(around) if cell not in bad])
        return
    if king is not None and king.shielded:
        targets = [c for c in combat.arena.crystals if combat.thing_at(c) != "crystal_lit"]
    else:
        targets = [cell for foe in foes for cell in foe.walker.cells]
    aims = posts(dungeon, targets)
    if here in aims:
        if combat.sword.ready:
            dungeon.world.send("game.throw", aims[here])
    else:
        step_towards(player, [cell for cell in combat.open_ground(aims) if cell not in bad], bad)


def clear(player, left, top, right, bottom):
    """Slay the monsters in a rectangle of cells."""

    def inside():
        monsters = player.dungeon.combat.monsters()
        return [m for m in monsters if left <= m.cell[0] <= right and top <= m.cell[1] <= bottom]

    assert fight(player, inside)


def shoot(player, x, y, side):
    """Throw from a cell."""
    player.go(x, y)
    player.until(lambda: player.dungeon.combat.sword.ready)
    player.dungeon.world.send("game.throw", FaceDirection[side])
    player.wait(0.1)
    player.until(lambda: player.dungeon.combat.sword.ready)


def forge(player):
    left = rooms_left(player, (2, 4), (16, 4), (24, 11), (14, 16))
    if (2, 4) in left:
        player.go(4, 4)
        player.talk("U")
        shoot(player, 7, 5, "DOWN")
        shoot(player, 12, 4, "RIGHT")
    if (16, 4) in left:
        clear(player, 1, 1, 31, 8)
        shoot(player, 22, 4, "UP")
        shoot(player, 25, 6, "RIGHT")
    if (24, 11) in left:
        clear(player, 16, 9, 31, 18)
        shoot(player, 22, 13, "LEFT")
        player.go(25, 13)
        player.walk("2L")
    clear(player, 1, 11, 31, 18)
    shoot(player, 13, 16, "DOWN")
    shoot(player, 10, 15, "UP")
    shoot(player, 5, 18, "LEFT")
    player.go(2, 12)
    player.walk("L")
    player.listen()
    player.go(3, 12)
    player.walk("U")


def cavern(player):
    for x, y in (19, 8), (28, 15), (42, 15), (50, 7), (67, 7), (86, 7):
        player.go(x, y)
        assert fight(player)
    player.walk("R")


def last_fight(player):
    """From before the arena to the ember."""
    dungeon = player.dungeon
    arena = dungeon.combat.arena
    while dungeon.king is None:
        player.listen()
        assert step_towards(player, dungeon.combat.open_ground(arena.cells)) or dungeon.king
        player.wait(0.3)
    assert fight(player)
    for drop in Drops.of(dungeon.world):
        if drop.item == "ember":
            player.go(*drop.entity.cell)
