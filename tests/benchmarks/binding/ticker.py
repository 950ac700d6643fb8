from godot import Node, exposed


@exposed
class Ticker(Node):
    def __init__(self):
        self.age = 0.0

    def _process(self, delta):
        self.age += delta
