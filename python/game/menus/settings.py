"""The screen of settings, which also reads and writes their file."""

from dataclasses import replace
from functools import partial

from godot import AudioServer, ProjectSettings, Slider, Window, export, exposed

from tilestep import DataError

from ..view.sound import Sound
from .controls import Controls
from .preferences import Preferences, load_preferences, save_preferences
from .screen import Screen
from .texts import TEXTS


@exposed
class Settings(Screen):
    """Each change holds at once, and is kept at once."""

    file = export(str, default="user://settings.yaml")
    controls = export(Controls)

    preferences = Preferences()
    _is_full = False

    def read(self) -> None:
        """Put the file's settings in force. If it is wrong, say why and use the usual ones."""
        try:
            self.preferences = load_preferences(ProjectSettings.globalize_path(self.file))
            self.controls.use(self.preferences.controls)
        except ValueError as error:
            cause = error.faults[0].cause if isinstance(error, DataError) else error
            self.preferences = replace(self.preferences, controls={})
            self.write(Problem=TEXTS.settings_wrong.format(cause=cause))
        self._apply()
        self.controls.changed.connect(self._keep_controls)
        for bus in ("Music", "Effects"):
            self.child(f"%{bus}", Slider).value_changed.connect(partial(self._slid, bus))

    def press(self, name: str) -> None:
        if name == "FullScreen":
            self._change(replace(self.preferences, full_screen=not self.preferences.full_screen))
        else:
            super().press(name)

    def _slid(self, bus: str, level: float) -> None:
        if bus == "Music":
            self._change(replace(self.preferences, music=round(level)))
        else:
            self._change(replace(self.preferences, effects=round(level)))
            Sound.of(self).play("coin")

    def _keep_controls(self) -> None:
        usual, bindings = self.controls.usual, self.controls.bindings
        changed = {action: it for action, it in bindings.items() if it != usual[action]}
        self._change(replace(self.preferences, controls=changed))

    def _change(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._apply()
        try:
            save_preferences(ProjectSettings.globalize_path(self.file), preferences)
        except OSError as error:
            self.write(Problem=TEXTS.settings_not_kept.format(cause=error.strerror))
        else:
            self.write(Problem="")

    def _apply(self) -> None:
        preferences, window = self.preferences, self.get_window()
        for bus, level in (("Music", preferences.music), ("Effects", preferences.effects)):
            # Squared, since the ear hears ratios.
            AudioServer.set_bus_volume_linear(AudioServer.get_bus_index(bus), (level / 10) ** 2)
            self.child(f"%{bus}", Slider).set_value_no_signal(level)
            self.write(**{f"{bus}Level": level})
        self.write(Mode=TEXTS.full_screen_on if preferences.full_screen else TEXTS.full_screen_off)
        if preferences.full_screen != self._is_full:
            self._is_full = preferences.full_screen
            window.mode = Window.MODE_FULLSCREEN if self._is_full else Window.MODE_WINDOWED
