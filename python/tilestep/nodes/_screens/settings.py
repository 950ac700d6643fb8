"""The screen of settings, which also reads and writes their file."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from godot import AudioServer, Engine, InputEvent, InputMap, Node, Window, export, push_warning

from ..._data.words import unknown
from ..._unpromised import internal
from ...actors._internal import fill
from ...world import DataError
from .bindings import bind, event_name, event_of, usual_controls
from .controls import ControlsScreen
from .game import in_words
from .preferences import (
    LOUDEST,
    Bindings,
    Preferences,
    load_preferences,
    save_preferences,
    without_clashes,
)
from .screen import LISTS, ON_PAUSE, ON_TITLE, MenuScreen

_FIXED = ("ui_", "replay_", "leave_dialogue")
"""How the names begin of the actions that share their controls with others on purpose."""
_FIRST = ("move_up", "move_down", "move_left", "move_right", "interact")
_FULL = Window.MODE_FULLSCREEN, Window.MODE_EXCLUSIVE_FULLSCREEN

_bus_gains: dict[str, float] = {}
"""What the bus layout gives each bus. Like the buses, it outlasts all scenes."""


class SettingsScreen(MenuScreen):
    """The volumes, full screen, and the keys and buttons. Each change holds and is kept at once.

    It puts its file in force when the game starts. If that is wrong, the screen says why and the
    usual settings hold; the next change keeps the wrong file, with ".old" after its name.

    An action can be given two keys and a button or trigger. A control that another action has is
    swapped, and no action is left without a key or button that it had. The mouse, the sticks and
    the keys that work the menus cannot be changed.

    If a later version of the game gives an action a control that the player has chosen for another,
    the player's choice holds. That action gets the control that the player gave up, or none if
    there is no such control free.
    """

    heading = export(str, default="Settings")
    """Its first line, and the text of its entry on other screens."""
    file = export(str, default="user://settings.yaml")
    """Where the settings are kept."""
    volumes = export(dict[str, int])
    """The audio buses that have a slider, each with its first level from 0 to 10. Empty for all.

    At 10 a bus has the volume that the project gives it.
    """
    actions = export(dict[str, str])
    """The input actions that can be changed, each with its text. Empty for all of the game's."""
    listed_on = export(int, default=ON_TITLE | ON_PAUSE, flags=LISTS)
    """The screens that have an entry for it."""

    grid_role = "settings"
    _grid_preferences = Preferences()
    _grid_problem = ""
    _grid_is_file_wrong = False

    @staticmethod
    def name_of(event: InputEvent) -> str:
        """What it calls a key, a button or a click, such as "W" or "LB", for a game's own hints."""
        return event_name(event)

    @internal
    def grid_read(self) -> None:
        """Put the file's settings in force."""
        if not self.is_inside_tree() or not self.grid_stack.uses(self):
            return
        self._grid_preferences, self._grid_problem = Preferences(), ""
        try:
            self._grid_preferences = load_preferences(self.file)
            for controls in self._grid_preferences.controls.values():
                for control in controls:
                    event_of(control)
        except ValueError as error:
            fault = error.faults[0] if isinstance(error, DataError) else None
            cause = f"line {fault.line}: {fault.cause}" if fault else error
            self._grid_preferences = replace(self._grid_preferences, controls={})
            self._grid_complain("The settings file is wrong: {cause}", cause)
        self._grid_is_file_wrong = bool(self._grid_problem)
        settled = without_clashes(self._grid_preferences.controls, self._grid_usual())
        self._grid_preferences = replace(self._grid_preferences, controls=settled)
        for cause in self._grid_warnings():
            push_warning(f"{self.name}: {cause}")
        self._grid_apply()
        if (is_full := self._grid_preferences.full_screen) is not None:
            self._grid_set_full(is_full)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
            # After the other nodes have added their actions.
            self.call_deferred("call_deferred", "grid_read")

    def _grid_fill(self) -> None:
        panel = self._grid_panel
        for bus, level in self._grid_levels().items():
            title = "Volume" if bus == "Master" else bus
            panel.add_slider(title, level, LOUDEST, partial(self._grid_set_level, bus))
        is_full = self.get_window().mode in _FULL
        toggle = partial(self._grid_choose_full, not is_full)
        self.add_row("Full screen", toggle, note="On" if is_full else "Off")
        self.add_row("Keys and buttons", self._grid_open_controls)
        panel.place_own()
        self.fill()
        if self._grid_problem:
            panel.add_text(self._grid_problem, "ScreenWarning")

    def _grid_levels(self) -> dict[str, int]:
        first = dict(self.volumes) or dict.fromkeys(_buses(), LOUDEST)
        chosen = self._grid_preferences.volumes
        return {bus: chosen.get(bus, first[bus]) for bus in _buses() if bus in first}

    def _grid_titles(self) -> dict[str, str]:
        # In the InputMap's order, since a scene file keeps none for a dictionary.
        names = [str(it) for it in InputMap.get_actions()]
        ordered = dict.fromkeys([*(it for it in _FIRST if it in names), *names])
        if self.actions:
            return {it: self.actions[it] or in_words(it) for it in ordered if it in self.actions}
        return {
            it: in_words(it) for it in ordered if not it.startswith(_FIXED) and usual_controls(it)
        }

    def _grid_usual(self) -> Bindings:
        return {action: usual_controls(action) for action in self._grid_titles()}

    def _grid_apply(self) -> None:
        for bus, level in self._grid_levels().items():
            index = AudioServer.get_bus_index(bus)
            gain = _bus_gains.setdefault(bus, AudioServer.get_bus_volume_linear(index))
            # Squared, since the ear hears ratios.
            AudioServer.set_bus_volume_linear(index, gain * (level / LOUDEST) ** 2)
        bind(self._grid_preferences.controls)

    def _grid_set_level(self, bus: str, level: int) -> None:
        problem = self._grid_problem
        self._grid_change(volumes={**self._grid_preferences.volumes, bus: level})
        self._grid_sound("select")
        if problem != self._grid_problem:
            self.call_deferred("refresh")

    def _grid_choose_full(self, is_full: bool) -> None:
        self._grid_set_full(is_full)
        self._grid_change(full_screen=is_full)

    def _grid_set_full(self, is_full: bool) -> None:
        if (self.get_window().mode in _FULL) != is_full:
            self.get_window().mode = Window.MODE_FULLSCREEN if is_full else Window.MODE_WINDOWED

    def _grid_open_controls(self) -> None:
        screen, chosen = ControlsScreen(), self._grid_preferences.controls
        screen.titles, screen.on_change = self._grid_titles(), self._grid_set_controls
        screen.usual = self._grid_usual()
        screen.bindings = {action: chosen.get(action, it) for action, it in screen.usual.items()}
        self._grid_pop_up(screen, "Keys and buttons", "")

    def _grid_set_controls(self, bindings: Bindings) -> str:
        bind(bindings)
        controls = {**self._grid_preferences.controls, **bindings}
        self._grid_change(controls={k: it for k, it in controls.items() if it != usual_controls(k)})
        return self._grid_problem

    def _grid_change(self, **changes: object) -> None:
        self._grid_preferences = replace(self._grid_preferences, **changes)  # type: ignore[arg-type]
        self._grid_apply()
        try:
            save_preferences(self.file, self._grid_preferences, keep_old=self._grid_is_file_wrong)
        except OSError as error:
            self._grid_complain("The settings cannot be kept: {cause}", error.strerror)
        else:
            self._grid_problem, self._grid_is_file_wrong = "", False

    def _grid_complain(self, text: str, cause: object) -> None:
        self._grid_problem = str(fill(self.tr(text), cause=cause))

    def _grid_warnings(self) -> list[str]:
        found = [unknown("audio bus", bus, _buses()) for bus in self.volumes if bus not in _buses()]
        if any(not 0 <= level <= LOUDEST for level in self.volumes.values()):
            found.append(f"Each of its Volumes must be from 0 to {LOUDEST}.")
        if self.file.startswith("res://"):
            found.append("An exported game cannot write its File. Begin that with user://.")
        if not Engine.is_editor_hint():  # The kit's nodes add their actions only in a game.
            known = [str(it) for it in InputMap.get_actions()]
            found += [unknown("input action", it, known) for it in self.actions if it not in known]
        return found


def _buses() -> list[str]:
    return [AudioServer.get_bus_name(index) for index in range(AudioServer.get_bus_count())]
