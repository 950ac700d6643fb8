from godot import Vector2


def call_engine(node, count):
    total = 0.0
    for _ in range(count):
        total = node.get_rotation()
    return total


def call_with_arguments(node, count):
    for _ in range(count):
        node.move_local_x(0.5, False)
    return node.position.x


def use_property(node, count):
    for _ in range(count):
        node.skew = node.rotation
    return node.skew


def add_vectors(_node, count):
    place = Vector2.ZERO
    velocity = Vector2(1, 2)
    for _ in range(count):
        place = place + velocity * 0.5
    return place.x
