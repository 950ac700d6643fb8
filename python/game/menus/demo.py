"""`--demo`: the game plays by itself, for a machine with no display."""

import sys

from godot import OK, DisplayServer, FileAccess, RenderingServer, error_string

from tilestep import load_recording

from .adventure import Adventure

PLAYTHROUGH = "res://data/playthrough.replay"
_SKIPPED, _SHOWN = 20.0, 4.0
"""Seconds of the playthrough."""


async def play_demo(adventure: Adventure, picture: str | None) -> None:
    """Show a stretch of the playthrough, or else the first floor, and save its last frame."""
    tree = adventure.get_tree()
    if picture is not None and DisplayServer.get_name() == "headless":
        sys.exit("a headless engine draws nothing; run it with a display for --picture")
    recorded = FileAccess.file_exists(PLAYTHROUGH)
    screens, adventure.recording_file = adventure.screens, ""
    screens.watch(load_recording(PLAYTHROUGH)) if recorded else screens.start()
    await screens.game_started
    world, history = adventure.dungeon.world, adventure.history
    history.speed = 8
    while adventure.watching and world.ticks_played < _SKIPPED * world.tick_rate:
        await tree.process_frame
    history.speed = 1
    await tree.create_timer(_SHOWN)
    print(f"the demo ended at tick {world.ticks_played}, on the floor {adventure.dungeon.floor}")
    if picture is not None:
        await RenderingServer.frame_post_draw
        error = adventure.get_viewport().get_texture().get_image().save_png(picture)
        if error != OK:
            sys.exit(f"cannot save {picture}: {error_string(error)}")
    tree.quit()
