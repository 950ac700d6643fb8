"""The least that Python can take for the loops of those names, with no engine in them."""


def call_engine(_node, count):
    """`float.conjugate` is written in C, and returns its own number."""
    total, number = 0.0, 0.25
    for _ in range(count):
        total = number.conjugate()
    return total


def add_vectors(_node, count):
    place, velocity = 0j, 1 + 2j
    for _ in range(count):
        place = place + velocity * 0.5
    return place.real
