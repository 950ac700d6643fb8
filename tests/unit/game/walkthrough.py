"""The way through each puzzle floor, chests included, from its start to its stairs.

A small letter in the moves is a push.
"""


def cellar(player):
    player.until(lambda: player.dungeon.in_cutscene)
    player.listen()
    cellar_puzzles(player)


def cellar_puzzles(player):
    player.walk("2R 2r")
    player.go(18, 15)
    player.walk("RUR d RD l 2U 3R d RD 2l")

    player.go(28, 16)
    player.walk("U 2R r D 2R U 3l U 2L D r D r u")
    player.go(33, 12)
    player.walk("U")

    player.go(24, 11)
    player.walk("U 2R U l u R U l 2D l D 2l U 2r")
    player.go(21, 3)
    player.walk("U")


def vault(player):
    player.go(18, 20)
    player.go(13, 19)
    player.walk("U")

    player.go(7, 16)
    player.walk("2U l u l 2U R 2d")
    player.go(13, 16)
    player.walk("U")

    # The crate can only be turned round in the cupboard.
    player.go(16, 10)
    player.walk("3R d 2R 2L 2D R u L U 4r U 2R D 5l U L 2U")

    player.go(22, 6)
    player.walk("R U R r U R u l U D l 2d")
    player.go(15, 4)
    player.walk("L")
    player.go(12, 3)
    player.walk("U")
    player.go(18, 4)
    player.walk("U")


def barracks(player):
    # Follow him, and let him pass from a niche.
    player.until_guard((8, 3), "R")
    player.go(9, 2)
    player.until_guard((8, 3), "L")
    player.go(19, 3)

    # From nook to nook round the mess tables.
    player.until_guard((22, 3), "R")
    player.go(23, 5)
    player.until_guard((21, 5), "U")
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

    # One crate for the sentry to look at, and one for the plate.
    player.go(23, 12)
    player.walk("U L d l 2R D 5l R 2U R 2d R D 7l")
    player.go(14, 18)
    player.walk("D")


def icehouse(player):
    player.walk("3R R U R D R U L D L D")
    player.walk("3D d R D L l L D L U u R D")

    # The crate is a brake. This is the long way, by the chest.
    player.go(20, 19)
    player.walk("U R r D R U u U L U R r D L U R U R U R")
    player.walk("R U")
    player.go(25, 11)
    player.walk("U")


def throne(player):
    """As far as the mouth of the King's hall."""
    player.go(9, 26)
    player.walk("U L D")
    player.throw("L")
    player.walk("R")
    player.throw("R")
    player.walk("U L d R D l L D L u D R U U")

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
