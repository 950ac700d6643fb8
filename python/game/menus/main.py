"""The main scene. The kit's screens lead from the title to the end; here are the side roads."""

import argparse
import asyncio
from collections.abc import Sequence

from godot import OS, Node, Vector2i, exposed, load, onready

from tilestep.nodes import GameScreens, TitleScreen

from ..view.sound import Sound
from .adventure import Adventure
from .demo import play_demo
from .puzzles import Puzzles
from .texts import TEXTS


@exposed
class Main(Node):
    """The scene connects the title's own buttons, and the screens' sounds."""

    screens = onready(GameScreens, "Screens")
    title = onready(TitleScreen, "%Title")
    puzzles = onready(Puzzles, "%Puzzles")
    adventure = onready(Adventure, "Adventure")

    def _ready(self) -> None:
        # Not the project's name, which also names the folder where players' saves are.
        self.get_window().title = TEXTS.game
        self.get_window().min_size = Vector2i(320, 180)
        self.get_window().files_dropped.connect(self._dropped)
        self.title.opened.connect(lambda: Sound.of(self).play_music("title"))
        parser = argparse.ArgumentParser(prog=TEXTS.game, allow_abbrev=False)
        parser.add_argument("--demo", action="store_true", help="play by itself, then quit")
        parser.add_argument("--picture", metavar="PNG", help="save the demo's last frame")
        for option in ("--record", "--watch", "--verify"):  # The kit carries these out.
            parser.add_argument(option, metavar="FILE")
        options, _ = parser.parse_known_args(list(OS.get_cmdline_user_args()))
        if options.demo:
            self._demo = asyncio.create_task(play_demo(self.adventure, options.picture))

    def _dropped(self, files: Sequence[str]) -> None:
        if self.title.is_open:
            self.title.open()  # This closes all that lies over it.
            self.puzzles.offer(files[0])
        else:
            self.adventure.noted.emit(TEXTS.drop_on_title)

    async def visit_crowd(self) -> None:
        """The great hall, until the player leaves it."""
        await self.screens.cover()
        self.title.close()
        Sound.of(self).play_music("dungeon")
        self.add_child(hall := load("res://scenes/crowd.tscn").instantiate())
        self.screens.reveal()
        await hall.left
        await self.screens.cover()
        hall.queue_free()
        self.title.open()
        self.screens.reveal()
