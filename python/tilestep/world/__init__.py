"""# World

The tick, its scheduler, ids, the random source, commands and the journal of changes.
"""

from .._data.faults import DataError, Fault
from .._data.typed import load_data
from ._hooks import Hookable, HookController
from ._journal import Change, Command, Journal, Restored
from ._part import Stateful
from ._task import DeadlockError, Task, TimeLoopError
from ._world import World

__all__ = [
    "Change",
    "Command",
    "DataError",
    "DeadlockError",
    "Fault",
    "HookController",
    "Hookable",
    "Journal",
    "Restored",
    "Stateful",
    "Task",
    "TimeLoopError",
    "World",
    "load_data",
]
