"""The one queue of a world's inputs."""

import dataclasses
from collections.abc import Callable, KeysView, Sequence

from ._journal import Command, PausedCommand

Handler = Callable[..., object]


class CommandQueue:
    """The commands that wait for their ticks, and the handler of each name."""

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}
        self._waiting: dict[int, list[Command]] = {}
        self.at_once: list[PausedCommand] = []
        """Those that wait for no tick."""
        self._is_played_back = False

    @property
    def names(self) -> KeysView[str]:
        """The commands that have a handler."""
        return self._handlers.keys()

    def set_handler(self, name: str, handler: Handler) -> None:
        """Say who carries out the commands of a name."""
        self._handlers[name] = handler

    def handler_of(self, command: Command) -> Handler:
        """Who carries a command out."""
        return self._handlers[command.name]

    def put(self, command: Command, *, recorded: bool = False) -> None:
        """Queue a command. During a playback, only its `recorded` ones count."""
        if self._is_played_back and not recorded:
            return
        if isinstance(command, PausedCommand):
            self.at_once.append(command)
        else:
            self._waiting.setdefault(command.tick, []).append(command)

    def due_at(self, tick: int) -> Sequence[Command]:
        """Those that wait for a tick."""
        return self._waiting.get(tick, ())

    def take(self, tick: int) -> Sequence[Command]:
        """As `due_at`, but they leave the queue."""
        return self._waiting.pop(tick, ())

    def clear(self) -> None:
        """Drop all that wait."""
        self._waiting.clear()
        self.at_once.clear()

    def play_back(self, on: bool) -> None:
        """Begin or end a playback, with an empty queue."""
        self._is_played_back = on
        self.clear()

    def shift(self, ticks: int) -> None:
        """The clock was set, and each command is to stay as far ahead of it as it was."""
        self._waiting = {
            due + ticks: [dataclasses.replace(it, tick=due + ticks) for it in commands]
            for due, commands in self._waiting.items()
        }
