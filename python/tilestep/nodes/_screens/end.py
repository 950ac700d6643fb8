"""The screen of a game that is won or lost."""

from __future__ import annotations

from functools import partial

from godot import Engine, Node, export

from ...actors import Conversations
from ...world import HookController
from . import flow
from .editor import NO_WORLD, lacks
from .screen import LISTS, MenuScreen

_HEADINGS = {"won": "You have won", "lost": "Game over"}


class EndScreen(MenuScreen):
    """Opens when a story reaches its `event`, as with the step `event: won`. Add one for each end.

    That for "lost" also opens when the hero dies, unless he revives by himself. It waits for the
    last line of the story, and then for its `delay`. An undo or a load in that time calls it off,
    and it stays shut while a recording is watched. With no `heading` it says "You have won" or
    "Game over".

    After "lost", trying again sends `history.restart`, which leads to the restart point. After any
    other event, or with no undo, it begins a new game. Clear an entry's text to leave it out.
    """

    event = export(str, default="lost")
    """The story event that it is for: "won", "lost", or one of the game's own."""
    delay = export(float, default=0.8, range=(0, 10, 0.1))
    """The seconds for which the game is still shown."""
    retry_text = export(str, default="Play again", group="Entries")
    """The entry that tries again."""
    undo_text = export(str, default="Undo a move", group="Entries")
    """After "lost", the entry that sends `history.undo`."""
    load_text = export(str, default="Load", group="Entries")
    """After "lost", the entry that leads to the slots."""
    leave_text = export(str, default="Back to the title", group="Entries")
    """The entry that leads to the title, if there is one."""
    listed_on = export(int, flags=LISTS)
    """The screens that have an entry for it."""

    _grid_heading_type = "ScreenBanner"
    _grid_is_centred, _grid_has_back = True, False
    _grid_talks: Conversations | None = None
    _grid_hooks: tuple[HookController, ...] = ()
    _grid_has_happened = False
    _grid_waited = 0.0
    _grid_is_waiting = False

    @property
    def grid_role(self) -> str:  # type: ignore[override]
        return f"end {self.event}"

    def is_due(self) -> bool:
        """Whether the game has come to this end. Override it for an end that is no event."""
        if self._grid_has_happened:
            return True
        game = self.grid_stack.game
        player = game.player if game is not None and self.event == "lost" else None
        revives = getattr(getattr(player, "spec", None), "revive_after", None) is not None
        return bool(getattr(player, "is_dead", False)) and not revives

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_READY:
            self.set_process_internal(True)
            self.call_deferred("call_deferred", "_grid_listen")
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS and self._grid_is_waiting:
            self._grid_waited += self.get_process_delta_time()
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self._grid_listen_to(None)

    def _grid_listen(self) -> None:
        world = self.world if self.is_inside_tree() else None
        self._grid_listen_to(world.part(Conversations) if world else None)

    def _grid_listen_to(self, talks: Conversations | None) -> None:
        if talks is self._grid_talks:
            return
        for hook in self._grid_hooks:
            hook.unload()
        self._grid_talks, self._grid_hooks, self._grid_has_happened = talks, (), False
        if talks is not None:
            self._grid_hooks = (
                talks.add_hook(on_event=self._grid_hear),
                talks.world.add_hook(on_restore=self._grid_call_off),
            )

    def _grid_hear(self, event: str) -> None:
        self._grid_has_happened |= event == self.event

    def _grid_call_off(self, _world: object) -> None:
        self._grid_has_happened, self._grid_waited = False, 0.0

    def _grid_follow(self) -> None:
        self._grid_listen()
        stack, game = self.grid_stack, self.grid_stack.game
        is_due = game is not None and self.is_due() and self._grid_may_open()
        is_reading = self._grid_talks is not None and self._grid_talks.prompt is not None
        self._grid_is_waiting = is_due and not is_reading
        if not self._grid_is_waiting:
            self._grid_waited = 0.0
        elif self._grid_waited >= self.delay:
            stack.push(self)

    def _grid_cancel(self) -> None:
        """There is no game to go back to."""

    def _grid_heading(self) -> str:
        return self.heading or _HEADINGS.get(self.event, "The end")

    def _grid_fill(self) -> None:
        stack, is_lost = self.grid_stack, self.event == "lost"
        game = stack.game
        history = game and game.history
        if is_lost and game and history and history.undo_enabled:
            self._grid_offer(self.retry_text, partial(self._grid_send, "restart"))
            self._grid_offer(
                self.undo_text, partial(self._grid_send, "undo"), enabled=game.can_undo
            )
        else:
            self._grid_offer(self.retry_text, partial(flow.start, stack))
        if is_lost and flow.has_saves(stack) and (slots := stack.find("slots")):
            self._grid_offer(self.load_text, slots.open)
        self._grid_add_extras(0)
        if stack.find("title"):
            self._grid_offer(self.leave_text, partial(flow.to_title, stack))

    def _grid_send(self, command: str) -> None:
        if (world := self.world) is not None:
            world.send(f"history.{command}")
        self.close_all()

    def _grid_warnings(self) -> list[str]:
        no_event = ['It never opens. Set its Event to "won", "lost" or one of your stories.']
        return no_event * (not self.event) + [NO_WORLD] * lacks(self, "world")
