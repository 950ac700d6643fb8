"""The one node that gives a game all its screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from godot import (
    CanvasLayer,
    ColorRect,
    Control,
    Engine,
    Node,
    PackedScene,
    ResourceLoader,
    Signal,
    Theme,
    Tween,
    export,
    load,
    signal,
)

from ..._unpromised import Internal, internal
from ...history import Recording, SaveSlot
from .._actors.dialogue_box import DialogueBox
from .._actors.story_media import play_sound
from .._history.grid_history import GridHistory
from .._layers.grid_input import GridInput
from .._ui.media import SOUNDS
from .._ui.widgets import INK, add_over_screen
from . import flow
from .editor import NO_HISTORY, NO_WORLD, lacks
from .end import EndScreen
from .game import nodes_in
from .items import ItemsScreen
from .pause import PauseScreen
from .settings import SettingsScreen
from .slots import SlotsScreen
from .stack import Stack
from .stats_bar import StatsBar
from .title import TitleScreen

_NAMES = ("Title", "Pause", "Items", "Slots", "Settings", "Won", "Lost", "Stats")
_PARTS: dict[str, tuple[type, dict[str, str]]] = {
    "Title": (TitleScreen, {}),
    "Pause": (PauseScreen, {}),
    "Items": (ItemsScreen, {}),
    "Slots": (SlotsScreen, {}),
    "Settings": (SettingsScreen, {}),
    "Won": (EndScreen, {"event": "won"}),
    "Lost": (EndScreen, {"event": "lost"}),
    "Stats": (StatsBar, {}),
}
_FADE_LAYER = 127


class GameScreens(Node):
    """Gives a game a title, pause, items, save slots, settings, two end screens and a bar of stats.

    Put it below the game's `GridWorld` or `GridLevel`, beside a `GridHistory`. Or put it in a main
    scene of its own and set `game_scene`: then no world exists until a game begins.

    To change one of the screens, add that node anywhere in the scene, such as a `TitleScreen` as
    its child. It takes the place of the usual one. Add a `MenuScreen` for a screen of your own.
    Screens find each other within one viewport.
    """

    game_made = signal(game=Node)
    """An instance of `game_scene` has been made, and can be changed before it enters the tree.

    The first is made as this node gets ready, only to see where its saves are.
    """
    game_started = signal()
    """A game has begun: a new one, a saved one from the title, or a recording."""
    sound_reached = signal(sound=str)
    """A screen asks for the sound "select", "confirm" or "back"."""

    screens = export(int, default=0b1111_1111, flags=_NAMES)
    """The screens that it makes, if the scene has no such node."""
    theme = export(Theme)
    """The look of every screen, and of the dialogue box, that has no theme of its own."""
    game_scene = export(PackedScene)
    """The scene of which it makes an instance for each game. Leave it empty inside a world."""
    fade_time = export(float, default=0.25, range=(0, 2, 0.05))
    """The seconds in which the picture darkens between the title and a game."""
    sounds_folder = export(str, default="res://data/sounds", folder=True, group="Sounds")
    """Where its sounds are, if there are any. Clear it to play them from `sound_reached`."""
    sound_bus = export(str, default="Master", group="Sounds")
    """The audio bus of those sounds."""

    grid_stack: Internal[Stack]
    grid_role: Internal[str] = "all"
    grid_is_spare: Internal[bool] = False

    _grid_holder: Node | None = None
    _grid_tween: Tween | None = None

    @property
    def game(self) -> Any:
        """The instance of `game_scene` that is being played, or None."""
        holder = self._grid_holder
        return holder.get_child(0) if holder and holder.get_child_count() else None

    def start(self, slot: str = "") -> None:
        """Fade over to a new game, or to the one that is saved in a slot."""
        flow.start(self.grid_stack, slot)

    def watch(self, recording: Recording) -> None:
        """Fade over to a new game that shows a recording. It needs a `GridHistory`."""
        flow.start(self.grid_stack, recording=recording)

    def show_title(self) -> None:
        """End the game without saving it, and fade over to the title."""
        flow.to_title(self.grid_stack)

    def end_game(self) -> None:
        """Free the instance of `game_scene`, if there is one."""
        if (game := self.game) is not None:
            game.get_parent().remove_child(game)
            game.queue_free()

    def autosave(self) -> None:
        """Write the autosave, unless the game is won, lost or a recording.

        It is written over the next frames, and the `GridHistory` emits `saved` or `failed`.
        """
        flow.autosave(self.grid_stack, soon=True)

    def cover(self) -> Signal:
        """Darken the picture, for a change of scene. Await what it returns, and then `reveal`.

        Until then no screen takes input.
        """
        return self._grid_fade_to(1.0).finished

    def reveal(self) -> None:
        """Show the picture again."""
        self._grid_fade_to(0.0)

    @cached_property
    @internal
    def grid_lister(self) -> Callable[[], list[SaveSlot]] | None:
        """What lists the saves of `game_scene`. Looking there also adds its input actions."""
        root = self._grid_instance()
        try:
            for steering in nodes_in(root, GridInput):
                steering.grid_ensure_actions()
            for history in (histories := nodes_in(root, GridHistory)):
                history.grid_ensure_actions()
            return histories[0].grid_lister() if histories else None
        finally:
            root.free()

    @internal
    def grid_make_game(self, recording: Recording | None, *, reads_arguments: bool = False) -> None:
        self.end_game()
        if self._grid_holder is None:
            self._grid_holder = Node()
            self._grid_holder.name = "Game"
            self._grid_holder.process_mode = Node.PROCESS_MODE_PAUSABLE
            # In front, so that it is drawn first and is offered input last.
            self.add_child(self._grid_holder, False, Node.INTERNAL_MODE_FRONT)
        root = self._grid_instance()
        histories = nodes_in(root, GridHistory)
        for history in histories:
            history.reads_arguments &= reads_arguments
        self._grid_holder.add_child(root)
        if recording is not None:
            if not histories:
                raise LookupError(f"{root.scene_file_path} has no GridHistory to show a recording")
            histories[0].watch(recording)

    @internal
    def grid_started(self) -> None:
        if (game := self.grid_stack.game) is not None:
            for box in nodes_in(game.node, DialogueBox):
                box.theme = box.theme or self.theme
        if self.game is not None and (settings := self.grid_stack.find("settings")):
            settings.grid_read()  # The game may have added actions.
        self.game_started.emit()
        for member in self.grid_stack.members:
            if isinstance(member, EndScreen | StatsBar):
                member.grid_look()

    @internal
    def grid_sound(self, name: str) -> None:
        self.sound_reached.emit(name)
        paths = (f"{self.sounds_folder}/{name}{it}" for it in SOUNDS if self.sounds_folder)
        if path := next(filter(ResourceLoader.exists, paths), None):
            play_sound(self._grid_curtain, load(path), self.sound_bus)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_ENTER_TREE:
            self.grid_stack = Stack.join(self)
        elif what == Node.NOTIFICATION_EXIT_TREE and hasattr(self, "grid_stack"):
            self.grid_stack.leave(self)
        elif what == Node.NOTIFICATION_READY:
            self._grid_add_spares()
            if Engine.is_editor_hint():
                self.set_process_internal(True)
                return
            self.cover()
            if self.game_scene is not None:
                self.grid_lister  # noqa: B018 (the settings need the game's actions)
            flow.begin(self.grid_stack, self)
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS and Engine.get_process_frames() % 30 == 0:
            self.update_configuration_warnings()

    def _get_configuration_warnings(self) -> list[str]:
        if not self.is_inside_tree() or not hasattr(self, "grid_stack"):
            return []
        if sum(it.grid_role == self.grid_role for it in self.grid_stack.members) > 1:
            return ["The scene has another GameScreens. Delete one of them."]
        if lacks(self, "world"):
            return [
                "Its Game Scene has no GridWorld or GridLevel." if self.game_scene else NO_WORLD
            ]
        has_slots = self.screens >> _NAMES.index("Slots") & 1
        return [f"{NO_HISTORY} Or untick Slots."] if has_slots and lacks(self, "history") else []

    def _grid_add_spares(self) -> None:
        for bit, name in enumerate(_NAMES):
            kind, exports = _PARTS[name]
            if self.screens >> bit & 1:
                screen: Any = kind()
                screen.name, screen.grid_is_spare = f"Usual{name}", True
                for key, value in exports.items():
                    setattr(screen, key, value)
                self.add_child(screen, False, Node.INTERNAL_MODE_BACK)

    def _grid_instance(self) -> Node:
        root: Node = self.game_scene.instantiate()
        self.game_made.emit(root)
        return root

    @cached_property
    def _grid_curtain(self) -> ColorRect:
        layer = CanvasLayer()
        layer.layer, layer.process_mode = _FADE_LAYER, Node.PROCESS_MODE_ALWAYS
        curtain: ColorRect = add_over_screen(layer, ColorRect())
        curtain.color, curtain.mouse_filter = INK, Control.MOUSE_FILTER_IGNORE
        self.add_child(layer, False, Node.INTERNAL_MODE_BACK)
        return curtain

    def _grid_fade_to(self, alpha: float) -> Tween:
        curtain = self._grid_curtain
        while (old := self._grid_tween) is not None:
            self._grid_tween = None
            if self.grid_stack.is_dark and old.is_running():
                old.custom_step(self.fade_time + 1)  # Whoever waits for the dark must go on.
            old.kill()
        self.grid_stack.is_dark = alpha == 1
        tween = self._grid_tween = curtain.create_tween()
        seconds = self.fade_time * abs(alpha - curtain.modulate.a)
        tween.tween_property(curtain, "modulate:a", alpha, seconds)
        return tween
