"""The way through each puzzle floor, chests included, from its start to its stairs.

Each floor's function begins at the entrance of the room that the hero is in, so it also plays on
after a restart. A small letter in the moves is a push.
"""


def rooms_left(player, *entrances):
    """Those of a floor's entrances, in the order of play, that begin with the hero's room's."""
    return entrances[entrances.index(player.dungeon.rooms.here.entrance) :]


def cellar(player):
    player.until(lambda: player.dungeon.in_cutscene)
    player.listen()
    cellar_puzzles(player)


def cellar_puzzles(player):
    left = rooms_left(player, (7, 10), (18, 15), (28, 16), (24, 11))
    if (7, 10) in left:
        player.walk("2R 2r")
    if (18, 15) in left or player.dungeon.tiles.cells("gate_blue"):
        player.go(18, 15)
        player.walk("RUR d RD l 2U 3R d RD 2l")
    if (28, 16) in left:
        player.go(28, 16)
        player.walk("U 2R r D 2R U 3l U 2L D r D r u")
        player.go(33, 12)
        player.walk("U")
    player.go(24, 11)
    player.walk("U 2R U l u R U l 2D l D 2l U 2r")
    player.go(21, 3)
    player.walk("U")


def vault(player):
    left = rooms_left(player, (10, 21), (13, 16), (13, 14), (18, 7), (22, 6))
    if (10, 21) in left:
        player.go(18, 20)
        player.go(13, 19)
        player.walk("U")
    if (13, 16) in left:
        player.go(7, 16)
        player.walk("2U l u l 2U R 2d")
        player.go(13, 16)
        player.walk("U")
    if (13, 14) in left:
        # The crate can only be turned round in the cupboard.
        player.go(16, 10)
        is_locked = "door" in player.dungeon.tiles.names_at((21, 11))
        player.walk(f"3R d {'2R 2L' if is_locked else 'L'} 2D R u L U 4r U 2R D 5l U L 2U")
    player.go(22, 6)
    player.walk("R U R r U R u l U D l 2d")
    player.go(15, 4)
    player.walk("L")
    player.go(12, 3)
    player.walk("U")
    player.go(18, 4)
    player.walk("U")


def barracks(player):
    left = rooms_left(player, (2, 3), (16, 3), (26, 10), (14, 16))
    if (2, 3) in left:
        # Follow him, and let him pass from a niche.
        player.until_guard((8, 3), "R")
        player.go(9, 2)
        player.until_guard((8, 3), "L")
    if (16, 3) in left:
        # From nook to nook round the mess tables.
        player.go(19, 3)
        player.until_guard((22, 3), "R")
        player.go(23, 5)
        player.until_guard((21, 5), "U")
        far = player.dungeon.guards[2].tile  # One who was held up is out of step with the other.
        player.until(lambda: not (far.y == 6 and far.x > 27))
        player.go(26, 7)
        player.until_guard((27, 4), "U")
        player.go(29, 5)
        player.until_guard((28, 6), "L")
        player.go(32, 3)
        player.walk("R")
        player.go(29, 5)
        player.until_guard((27, 5), "U")
        player.go(26, 7)
        player.walk("D")
    if (26, 10) in left:
        # One crate for the sentry to look at, and one for the plate.
        player.go(23, 12)
        player.walk("U L d l 2R D 5l R 2U R 2d R D 7l")
    player.go(14, 18)
    player.walk("D")


def icehouse(player):
    left = rooms_left(player, (2, 3), (14, 9), (20, 19), (25, 13))
    if (2, 3) in left:
        player.walk("3R R U R D R U L D L D")
    if (14, 9) in left:
        player.walk("3D d R D L l L D L U u R D")
    if (20, 19) in left:
        # The crate is a brake. This is the long way, by the chest.
        player.go(20, 19)
        player.walk("U R r D R U u U L U R r D L U R U R U R")
        player.walk("R U")
    player.go(25, 11)
    player.walk("U")


def throne(player):
    """As far as the mouth of the King's hall."""
    if player.dungeon.tiles.cells("gate_red"):
        player.go(9, 26)
        player.walk("U L D")
        player.throw("L")
        player.walk("R")
        player.throw("R")
        player.walk("U L d R D l L D L u D R U U")
    elif (9, 26) in rooms_left(player, (9, 32), (9, 26), (9, 18)):
        player.go(9, 26)
        player.walk("2U")

    # Light the crystal, and fetch the key between the two guards.
    player.go(7, 16)
    player.until_guard((6, 17), "D")
    player.throw("L")
    player.go(7, 15)
    player.until_guard((6, 16), "D")
    player.go(4, 11)
    player.until_guard((5, 14), "R")
    player.walk("2D")
    player.until_guard((6, 16), "D")
    player.go(9, 14)
    player.walk("U")
    player.go(9, 11)
    player.until(lambda: player.dungeon.in_cutscene)
    player.listen()
