"""`tilestep replay`: play a recording without the engine, and print the final hash."""

import contextlib
import os
import sys
from pathlib import Path

from .._data.files import project_folder
from ..history import ReplayMismatch, load_recording
from ..history._internal import play_through
from ..levels import BakeError
from ..world import DataError
from ._setup import build_kit


def play_back(file: str, *, inputs_only: bool = False) -> int:
    """Return 1, with a message, on a bad file, or on a mismatch unless `inputs_only`."""
    build_kit()
    try:
        recording = load_recording(file)
        _choose_project(Path(file))
        # What the game's rules print is not the result.
        with contextlib.redirect_stdout(sys.stderr):
            playback = play_through(recording, inputs_only=inputs_only)
        if playback.mismatch is not None and not inputs_only:
            raise playback.mismatch
    except DataError as error:
        print(error, file=sys.stderr)
    except (ReplayMismatch, BakeError, ImportError, LookupError, ValueError) as error:
        print(f"{file}: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
    else:
        if inputs_only:
            print(f"{file}: {playback.mismatch or 'no difference'}")
            if playback.mismatch is not None:
                print(f"{file}: {playback.moved_otherwise or 'floors change on the same ticks'}")
        print(playback.world.hash())
        return 0
    return 1


def _choose_project(file: Path) -> None:
    """Outside any project, `res://` is the one that the recording lies in."""
    try:
        project_folder()
    except FileNotFoundError:
        os.environ["TILESTEP_PROJECT"] = str(file.resolve().parent)
