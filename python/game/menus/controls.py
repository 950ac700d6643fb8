"""The screen on which keys and buttons are changed."""

from godot import InputEvent, InputEventMouseButton, Label, Timer, exposed, signal

from ..view.control_names import event_name
from .bindings import bind, control_of, event_of, usual_controls
from .preferences import Bindings, is_key, of_kind, rebound
from .screen import Screen
from .texts import TEXTS

_COLUMNS = {"key": (True, 0), "other": (True, 1), "pad": (False, 0)}
"""Whether each column shows a key, and which of the action's."""


@exposed
class Controls(Screen):
    """Its table has a label named for each action, and buttons such as `undo-key` beside it."""

    changed = signal()

    bindings: Bindings
    _asked = ""
    """The button for which a key is awaited."""

    def _ready(self) -> None:
        labels = [it for it in self.get_node("%Table").get_children() if isinstance(it, Label)]
        self._titles = {str(label.name): label.text for label in labels}
        self.usual: Bindings = {action: usual_controls(action) for action in self._titles}
        self._patience = self.child("Patience", Timer)
        self._patience.timeout.connect(self._show)
        self.visibility_changed.connect(self._show)
        self.bindings = self.usual

    def use(self, bindings: Bindings) -> None:
        """Make these the controls, and the usual ones those of all other actions."""
        bindings = {action: bindings.get(action, usual) for action, usual in self.usual.items()}
        bind(bindings)
        self.bindings = bindings
        self._show()

    def press(self, name: str) -> None:
        if name == "Back":
            super().press(name)
        elif name == "Reset":
            self.use({})
            self.changed.emit()
        else:
            action, _, column = name.partition("-")
            self._asked, self.button(name).text = name, "…"
            text = TEXTS.press_button if column == "pad" else TEXTS.press_key
            self.write(Help=text.format(action=self._titles[action]))
            self._patience.start()

    def _input(self, event: InputEvent) -> None:
        if not self._asked:
            return super()._input(event)
        self.get_viewport().set_input_as_handled()
        if not event.is_pressed() or event.is_echo():
            return None
        action, _, column = self._asked.partition("-")
        control = control_of(event)
        if event.is_action("ui_cancel") and action != "pause" and control == "key Escape":
            self._show()
        elif control and is_key(control) == _COLUMNS[column][0]:
            self._rebind(action, self._control_at(action, column), control)
        elif control or isinstance(event, InputEventMouseButton):
            self._show()
        return None

    def _rebind(self, action: str, old: str | None, new: str) -> None:
        name = event_name(event_of(new))
        others = [it for it, has in self.bindings.items() if new in has and it != action]
        try:
            self.use(rebound(self.bindings, action, old, new))
        except LookupError as error:
            self._show(
                TEXTS.control_needed.format(action=self._titles[error.args[0]], control=name)
            )
            return
        if others:
            text = TEXTS.control_swapped if old else TEXTS.control_lost
            instead = event_name(event_of(old)) if old else ""
            self._show(text.format(action=self._titles[others[0]], control=name, instead=instead))
        self.changed.emit()

    def _control_at(self, action: str, column: str) -> str | None:
        keys, index = _COLUMNS[column]
        controls = of_kind(self.bindings[action], keys)
        return controls[index] if index < len(controls) else None

    def _show(self, note: str = TEXTS.choose_control) -> None:
        self._asked = ""
        self._patience.stop()
        self.write(Help=note)
        for action in self.bindings:
            for column in _COLUMNS:
                control = self._control_at(action, column)
                name = event_name(event_of(control)) if control else "-"
                self.button(f"{action}-{column}").text = name
