"""The room's node. Its Input and History take the keys; the rules are in `room.py`."""

import argparse
import sys

from godot import OK, OS, DisplayServer, RenderingServer, error_string, exposed

from game.demo import send_demo
from tilestep.nodes import GridLevel


@exposed
class RoomScene(GridLevel):
    async def _ready(self) -> None:
        self.hint = self.get_node("Overlay/Hint")
        self.task = self.hint.text
        self.rules.things.add_hook(on_update_block=self.update_hint)
        self.world.add_hook(on_restore=self.update_hint)
        self.get_node("Dialogue").opened.connect(lambda _: self.hint.hide())
        self.get_node("Dialogue").closed.connect(lambda _: self.hint.show())

        parser = argparse.ArgumentParser(prog="room")
        parser.add_argument("--demo", action="store_true", help="play by itself, then quit")
        parser.add_argument("--picture", metavar="PNG", help="save the demo's last frame")
        options, _ = parser.parse_known_args(list(OS.get_cmdline_user_args()))
        if options.demo:
            await self.play_demo(options.picture)

    def update_hint(self, *_: object) -> None:
        self.hint.text = "Well done! Press R to play again." if self.rules.solved else self.task

    async def play_demo(self, picture: str | None) -> None:
        self.get_node("History").set_process_unhandled_input(False)
        self.get_node("Input").set_process_unhandled_input(False)
        world = self.world
        await world.sleep((send_demo(world) - world.tick_count) / world.tick_rate)
        print(f"the demo ended at tick {world.tick_count}, in the state {world.hash()}")
        if picture is not None:
            if DisplayServer.get_name() == "headless":
                sys.exit("a headless engine draws nothing; run it with a display for --picture")
            await RenderingServer.frame_post_draw
            error = self.get_viewport().get_texture().get_image().save_png(picture)
            if error != OK:
                sys.exit(f"cannot save {picture}: {error_string(error)}")
        self.get_tree().quit()
