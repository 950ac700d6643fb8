"""The room's node. Its GridInput steers the hero; the rules are in `room.py`."""

import argparse
import sys

from godot import (
    OK,
    OS,
    DisplayServer,
    InputEvent,
    RenderingServer,
    error_string,
    export,
    exposed,
)

from game.demo import send_demo
from game.room import Room
from tilestep import load_plans
from tilestep.nodes import GridLevel


@exposed
class RoomScene(GridLevel):
    plans_file = export(str, file="*.yaml")

    async def _ready(self) -> None:
        self.hint = self.get_node("Overlay/Hint")
        self.task = self.hint.text
        things = self.get_node("Things")
        patrol = load_plans(self.plans_file)["patrol"]
        hero, guard = self.lift("hero"), self.lift("guard")
        self.room = Room(self.realm, hero, guard, things.tiles.names, patrol)
        things.map_layer.add_hook(on_update_block=self.update_hint)

        parser = argparse.ArgumentParser(prog="room")
        parser.add_argument("--demo", action="store_true", help="play by itself, then quit")
        parser.add_argument("--picture", metavar="PNG", help="save the demo's last frame")
        options, _ = parser.parse_known_args(list(OS.get_cmdline_user_args()))
        if options.demo:
            await self.play_demo(options.picture)

    def _unhandled_input(self, event: InputEvent) -> None:
        if event.is_action_pressed("restart"):
            self.get_tree().reload_current_scene()

    def update_hint(self, *_: int) -> None:
        self.hint.text = "Well done! Press R to play again." if self.room.solved else self.task

    async def play_demo(self, picture: str | None) -> None:
        self.set_process_unhandled_input(False)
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
