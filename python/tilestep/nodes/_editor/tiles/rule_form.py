"""The controls for one rule."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from godot import (
    Button,
    CheckBox,
    Control,
    GridContainer,
    HBoxContainer,
    HFlowContainer,
    LineEdit,
    OptionButton,
    SpinBox,
    VBoxContainer,
    Vector2,
)

from ....grid import FaceDirection
from ....motion import TileRule
from ....motion._internal import FLAGS, MAX_COST, TRIGGERS, read_rule
from ....paths._internal import MAX_STOREY
from ..rule_words import rule_data, word_of
from ..widgets import box, button, label, scaled

_TIPS = {
    "solid": "Nobody can enter it.",
    "opaque": "Nobody can see through it.",
    "pushable": "The hero pushes it, as a box.",
    "slippery": "Who steps on it slides on, as on ice.",
    "ramp": "It leads from its own storey to the next.",
    "cost": "How much routes avoid it. A plain cell costs 1.",
    "storey": "The storey on which it lies, as a bridge does. 0 is the ground.",
    "one_way": "Nobody can cross it against this direction.",
    "no_enter": "Nobody can enter it while walking",
    "no_leave": "Nobody can leave it by walking",
    "on_enter": "The trigger or story for stepping onto it.",
    "on_leave": "The trigger or story for stepping off it.",
    "on_hit": "The trigger or story for walking into it.",
    "on_interact": "The trigger or story for using it.",
    "stairs": 'The floor that it leads to: a name, "next" or "previous".',
    "to": "The cell on which the hero arrives, as in 3, 4.",
    "face": "The way that the hero faces on arrival.",
}
_ARROWS = dict(zip(["left", "up", "right", "down"], "←↑→↓", strict=True))
_ARROWS |= dict(zip(["left_up", "right_up", "right_down", "left_down"], "↖↗↘↙", strict=True))


def text_field(hint: str, tip: str, done: Callable[[], None]) -> LineEdit:
    """`done` is called when it is left, which Enter does too, so that Ctrl+Z is the editor's."""
    field = LineEdit()
    field.placeholder_text, field.tooltip_text = hint, tip
    field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
    field.text_submitted.connect(lambda _: field.release_focus())
    field.focus_exited.connect(done)
    return field


class RuleForm:
    """Two pages. `changed` is called after each edit, and then `rule` reads them."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._shown: dict[str, Any] = {}
        self._is_showing = False
        self._flags = {flag: self._check_box(flag) for flag in FLAGS}
        self._cost = self._number("cost", 0.001, MAX_COST, 0.001)
        self._storey = self._number("storey", 0, MAX_STOREY, 1)
        self._one_way, self._face = self._menu("one_way"), self._menu("face")
        self._edges = {
            key: {word: self._arrow(key, word) for word in _ARROWS}
            for key in ("no_enter", "no_leave")
        }
        self._texts = {key: self._field(key, "") for key in TRIGGERS}
        self._stairs, self._to = self._field("stairs", "floor"), self._field("to", "x, y")
        numbers = {"Cost": self._cost, "Storey": self._storey, "One way": self._one_way}
        edges: dict[str, Control] = {
            title: box(HBoxContainer, *self._edges[key].values())
            for title, key in (("No entry", "no_enter"), ("No exit", "no_leave"))
        }
        flags = box(HFlowContainer, *self._flags.values())
        self.walking = box(VBoxContainer, flags, _row(numbers), _row(edges))
        rows: dict[str, Control] = {
            key.replace("_", " ").capitalize(): it for key, it in self._texts.items()
        }
        rows |= {"Stairs to": self._stairs, "Arrive at": box(HBoxContainer, self._to, self._face)}
        self.events = _table(rows)

    def show(self, rule: TileRule, sides: Sequence[FaceDirection]) -> None:
        """Show a rule, with the directions of a board."""
        data, self._is_showing = rule_data(rule), True
        stairs = data.get("stairs", "")
        stairs = stairs if isinstance(stairs, dict) else {"floor": stairs}
        for flag, check_box in self._flags.items():
            check_box.button_pressed = flag in data
        self._cost.value, self._storey.value = data.get("cost", 1), rule.storey
        usual = [word_of(side) for side in sides]
        for key, arrows in self._edges.items():
            for word, arrow in arrows.items():
                arrow.button_pressed = word in data.get(key, ())
                arrow.visible = word in usual or arrow.button_pressed
        for key, field in self._texts.items():
            field.text = "; ".join(getattr(rule, key))
        self._stairs.text, self._to.text = (
            stairs["floor"],
            ", ".join(map(str, stairs.get("to", ()))),
        )
        self._to.editable = bool(stairs["floor"])
        self._face.disabled = not stairs["floor"]
        _offer(self._one_way, "no", usual, data.get("one_way"))
        _offer(self._face, "any facing", usual, stairs.get("face"))
        self._shown, self._is_showing = self._data(), False

    def rule(self) -> TileRule:
        """What it shows now. Raises `DataError`."""
        return read_rule(self._data())

    def _data(self) -> dict[str, Any]:
        data: dict[str, Any] = {flag: it.button_pressed for flag, it in self._flags.items()}
        cost = round(self._cost.value, 3)
        data |= {"cost": cost != 1 and cost, "storey": round(self._storey.value)}
        data["one_way"] = self._one_way.get_selected_metadata()
        for key, arrows in self._edges.items():
            data[key] = [word for word, arrow in arrows.items() if arrow.button_pressed]
        for key, field in self._texts.items():
            data[key] = [name.strip() for name in field.text.split(";") if name.strip()]
        if floor := self._stairs.text.strip():
            cell = self._to.text.strip("()[] ").replace(",", " ").split()
            stairs = {"floor": floor, "to": cell, "face": self._face.get_selected_metadata()}
            data["stairs"] = {key: value for key, value in stairs.items() if value}
        return data

    def _edited(self, *_: object) -> None:
        if not self._is_showing and self._data() != self._shown:
            self._changed()

    def _check_box(self, flag: str) -> CheckBox:
        made = CheckBox()
        made.name, made.text, made.tooltip_text = flag, flag.capitalize(), _TIPS[flag]
        made.toggled.connect(self._edited)
        return made

    def _number(self, key: str, low: float, high: float, step: float) -> SpinBox:
        made = SpinBox()
        made.name, made.tooltip_text, made.custom_arrow_step = key, _TIPS[key], 1
        made.min_value, made.max_value, made.step = low, high, step
        made.select_all_on_focus, made.size_flags_horizontal = True, Control.SIZE_EXPAND_FILL
        made.value_changed.connect(self._edited)
        return made

    def _menu(self, key: str) -> OptionButton:
        made = OptionButton()
        made.name, made.tooltip_text = key, _TIPS[key]
        made.item_selected.connect(self._edited)
        return made

    def _arrow(self, key: str, word: str) -> Button:
        tip = f"{_TIPS[key]} {word.replace('_', ' ')}."
        made = button(_ARROWS[word], tip, self._edited, toggles=True)
        made.name = f"{key}_{word}"
        return made

    def _field(self, key: str, hint: str) -> LineEdit:
        several = "\nPut ; between several." if key in TRIGGERS else ""
        made = text_field(hint, _TIPS[key] + several, self._edited)
        made.name, made.custom_minimum_size = key, Vector2(scaled(60), 0)
        return made


def _offer(menu: OptionButton, none: str, words: list[str], chosen: str | None) -> None:
    menu.clear()
    for index, word in enumerate(dict.fromkeys((None, *words, chosen))):
        menu.add_item(none if word is None else f"{_ARROWS[word]} {word.replace('_', ' ')}")
        menu.set_item_metadata(index, word)
        if word == chosen:
            menu.select(index)


def _row(controls: dict[str, Control]) -> HFlowContainer:
    row = box(HFlowContainer, *(box(HBoxContainer, label(k), it) for k, it in controls.items()))
    row.add_theme_constant_override("h_separation", round(scaled(14)))
    return row


def _table(rows: dict[str, Control]) -> GridContainer:
    table = GridContainer()
    table.columns = 4
    for text, control in rows.items():
        table.add_child(label(text))
        table.add_child(control)
        control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
    return table
