"""One screen of a menu. Its scene says what it looks like; `main.py` says what comes of it."""

from godot import (
    Button,
    Control,
    InputEvent,
    InputEventMouseMotion,
    Label,
    Slider,
    exposed,
    signal,
)

from ..view.sound import Sound


@exposed
class Screen(Control):
    """Tells which of its buttons is pressed, by that button's node name."""

    chosen = signal(choice=str)
    """The name of a button, or "Back" for Esc and B."""

    _focused: Control | None = None

    def _notification(self, what: int) -> None:
        if what == Control.NOTIFICATION_READY:
            self._stops = [
                it for it in self.find_children("*", "Control") if isinstance(it, Button | Slider)
            ]
            for control in self._stops:
                self._connect(control)

    def button(self, name: str) -> Button:
        """A button of the scene, which has it under a unique name."""
        return self.child(f"%{name}", Button)

    def write(self, **texts: object) -> None:
        """Set the text of labels, by their unique names. One with no text takes no room."""
        for name, text in texts.items():
            label = self.child(f"%{name}", Label)
            label.text, label.visible = str(text), text != ""

    def offer(self, **offered: bool) -> None:
        """Say which buttons can be pressed now. The keys skip the others."""
        for name, is_offered in offered.items():
            button = self.button(name)
            button.disabled = not is_offered
            button.focus_mode = Control.FOCUS_ALL if is_offered else Control.FOCUS_NONE

    def forget_focus(self) -> None:
        """Begin at the top next time."""
        self._focused = None

    def take_focus(self) -> None:
        """Mark the control that was marked last, or else the first. Up from it is the last."""
        stops = [
            it
            for it in self._stops
            if it.is_visible_in_tree() and it.focus_mode == Control.FOCUS_ALL
        ]
        for control in self._stops:
            control.focus_neighbor_top = control.focus_neighbor_bottom = ""
        if stops:
            stops[0].focus_neighbor_top = stops[0].get_path_to(stops[-1])
            stops[-1].focus_neighbor_bottom = stops[-1].get_path_to(stops[0])
            self._focused = self._focused if self._focused in stops else stops[0]
            self._focused.grab_focus()

    def press(self, name: str) -> None:
        """What a button does. A screen that deals with some by itself overrides this."""
        self.chosen.emit(name)

    def _input(self, event: InputEvent) -> None:
        if self.visible and event.is_action_pressed("ui_cancel"):
            self.get_viewport().set_input_as_handled()
            Sound.of(self).play("back")
            self.press("Back")

    def _connect(self, control: Control) -> None:
        def pointed_at(event: InputEvent) -> None:
            if isinstance(event, InputEventMouseMotion) and control.focus_mode == Control.FOCUS_ALL:
                control.grab_focus()

        def focused() -> None:
            if control is not self._focused:
                Sound.of(self).play("select")
            self._focused = control

        def pressed() -> None:
            Sound.of(self).play("back" if control.name == "Back" else "confirm")
            self.press(str(control.name))

        control.gui_input.connect(pointed_at)
        control.focus_entered.connect(focused)
        if isinstance(control, Button):
            control.pressed.connect(pressed)
