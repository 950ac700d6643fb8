"""Somebody at the controls: all that she does to the game is to send commands and let it tick."""

import re

from tilestep import FaceDirection

WAYS = {
    "L": FaceDirection.LEFT,
    "U": FaceDirection.UP,
    "R": FaceDirection.RIGHT,
    "D": FaceDirection.DOWN,
}


class Player:
    """Plays a built scenes/dungeon.tscn."""

    def __init__(self, scene):
        self.scene, self.world, self.dungeon = scene, scene.world, scene.rules
        self.events = []
        self.dungeon.add_hook(on_event=lambda name, cell: self.events.append(name))

    @property
    def cell(self):
        return self.dungeon.cell

    def send(self, name, *args):
        self.world.send(name, *args)
        self.world.tick()

    def wait(self, seconds):
        self.world.advance(seconds)

    def until(self, holds, seconds=30):
        deadline = self.world.now + seconds * 1e6
        while not holds():
            assert self.world.now < deadline, (
                f"waited in vain at {self.cell} in {self.dungeon.floor}"
            )
            self.world.tick()

    def until_guard(self, cell, way):
        """Wait for a guard to come onto a cell, facing that way."""

        def is_there():
            tiles = (guard.tile for guard in self.dungeon.guards)
            return any((it.x, it.y) == cell and it.face_direction is WAYS[way] for it in tiles)

        self.until(lambda: not is_there())
        self.until(is_there)

    def settle(self):
        """Wait until the hero and every box are at rest."""
        hero = self.dungeon.hero
        self.world.tick()
        self.until(
            lambda: (
                not any(it.mover.moving for it in hero.terrain.walkers if it is hero or it.pushable)
            )
        )

    def walk(self, moves):
        """Tap directions, as in "3R U 2L". Each is a step, a push, a slide or a bump."""
        for count, way in re.findall(r"(\d*)([LURD])", moves.upper()):
            for _ in range(int(count or 1)):
                self.world.send("hero.press", WAYS[way])
                self.send("hero.release", WAYS[way])
                self.settle()

    def go(self, x, y):
        """Click on a cell, and get there."""
        self.send("hero.walk_to", x, y, False)
        self.settle()
        assert self.cell == (x, y), f"stopped at {self.cell}, not {x, y}, after {self.events[-6:]}"

    def face(self, way):
        """Turn without a step: the key is let go before its turn delay is over."""
        self.send("hero.press", WAYS[way], 0.1)
        self.send("hero.release", WAYS[way])
        self.settle()

    def talk(self, way, *answers):
        self.face(way)
        self.send("hero.interact")
        self.until(lambda: self.dungeon.talks.active, seconds=1)
        self.listen(*answers)

    def listen(self, *answers):
        """Sit out a dialogue or cutscene, and give these answers where there is a choice."""
        talks, answers = self.dungeon.talks, list(answers)

        def is_over():
            if prompt := talks.prompt:
                self.send("dialogue.answer", prompt.id, answers.pop(0) if prompt.choices else 0)
            return not (talks.active or self.dungeon.in_cutscene)

        self.until(is_over, seconds=120)
        self.settle()

    def throw(self, way):
        """Throw the sword, and wait for it to come back."""
        self.face(way)
        catches = self.events.count("catch")
        self.send("game.throw")
        self.until(lambda: self.events.count("catch") > catches, seconds=5)
