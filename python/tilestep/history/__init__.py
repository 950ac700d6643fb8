"""Saving, undoing and replaying a world."""

from ._playback import Playback, ReplayMismatch
from ._record_watch import OutsideChange
from ._recorder import Recorder
from ._recording import Recording, load_recording
from ._replay import replay
from ._saves import Saves
from ._slots import SaveError, SaveSlot
from ._undo import Undo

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
