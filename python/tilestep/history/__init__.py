"""Saving, undoing and replaying a world."""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._replay.outside_changes import OutsideChange
    from ._replay.playback import Playback, ReplayMismatch
    from ._replay.recorder import Recorder
    from ._replay.recording import Recording, load_recording
    from ._replay.replay import replay
    from ._saves.saves import Saves
    from ._saves.slots import SaveError, SaveSlot
    from ._undo.undo import Undo

__all__ = [
    "OutsideChange",
    "Playback",
    "Recorder",
    "Recording",
    "ReplayMismatch",
    "SaveError",
    "SaveSlot",
    "Saves",
    "Undo",
    "load_recording",
    "replay",
]

_lazy.defer()
