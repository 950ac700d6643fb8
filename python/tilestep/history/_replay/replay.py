"""Plays a recording to its end, in the world that its start names."""

from __future__ import annotations

import os

from ..._data.files import read_file
from ...grid import FloorDefinition
from ...levels import SokobanGame, StagePlay, load_scene, load_sokoban, load_stage
from ...levels._internal import CELL_SIZE, WALL_RULES, Format, format_of, wall_layer
from ...motion import Floor, Realm
from ...world import World
from .._store import fault
from .playback import Playback
from .recording import SCENES, Recording, load_recording


def replay(recording: Recording | str | os.PathLike[str], world: World | None = None) -> World:
    """Play a recording, or its file, as fast as can be, and return the world at its end.

    The world is built from the recording's start, unless a new one is given. Raises
    `ReplayMismatch` at the first difference, and `DataError` for a bad file.
    """
    __tracebackhide__ = True  # In pytest the failure is the caller's line.
    playback = play_through(recording, world)
    if playback.mismatch is not None:
        raise playback.mismatch
    return playback.world


def play_through(
    recording: Recording | str | os.PathLike[str],
    world: World | None = None,
    *,
    inputs_only: bool = False,
) -> Playback:
    """As `replay`, but a mismatch is left in the playback that it returns."""
    if not isinstance(recording, Recording):
        recording = load_recording(recording)
    world = _build(recording) if world is None else world
    playback = Playback(recording, world, inputs_only=inputs_only)
    try:
        while not playback.done:
            playback.world.tick()
    finally:
        playback.close()
    return playback


def _build(recording: Recording) -> World:
    start = recording.start
    if start is None:
        raise ValueError("the recording names no start; build its world, and pass that to replay()")
    world = World(recording.seed, tick_rate=recording.tick_rate)
    if start.lower().endswith(SCENES):
        scene = load_scene(start)
        if (puzzle := scene.only_puzzle()) is None:
            return scene.build(seed=recording.seed).world
        collection, number = puzzle
        return SokobanGame(collection, recording.level or number, world=world).world
    if recording.trail.folder is not None and (beside := recording.trail.folder / start).is_file():
        start = str(beside)
    try:
        read_file(start, 1)
    except OSError as error:
        raise fault(start, f"cannot read the recording's start: {error.strerror}") from None
    if (format := format_of(start)) is Format.SOKOBAN:
        SokobanGame(load_sokoban(start, keep_broken=True), recording.level or 1, world=world)
    elif format is Format.STAGE:
        _put_stage(Realm(world), start, recording)
    else:
        raise fault(start, "a recording starts from a scene, a Sokoban file or a stage")
    return world


def _put_stage(realm: Realm, path: str, recording: Recording) -> None:
    how = recording.trail.stage or {"floor": None, "cell_size": CELL_SIZE, "runner": True}
    stage, size, floor = load_stage(path), how["cell_size"], None
    if how["floor"] is not None:  # As a StageLevel does it.
        definition = FloorDefinition(how["floor"], (wall_layer(stage, size),))
        floor = Floor.from_definition(definition, realm.world)
        realm.add_floor(floor, WALL_RULES)
    play = StagePlay(realm, stage, cell_size=size, floor=floor)
    if how["runner"]:
        play.add_runner()
