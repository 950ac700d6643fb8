"""The kit's dialogue box, with text that types itself and a place that hides nobody."""

from godot import Control, Label, TextServer, Translation, TranslationServer, Tween, export, exposed

from tilestep import Prompt
from tilestep.nodes import DialogueBox, GridHistory, GridLevel

from ..rules.dungeon import Dungeon
from .places import view_of
from .sound import Sound

_LETTERS_A_SECOND = 140
_LOW = 112
"""With the speakers below this line of the screen, the box goes to the top."""
_TOP, _BOTTOM, _ABOVE_REPLAY_BAR = 0.1, 0.975, 0.905
_MORE = -2, -7
"""Where the sign that a line waits for the player is, from the text's bottom right corner."""


@exposed
class Talk(DialogueBox):
    """Its look is data/theme.tres."""

    wording = export(Translation)
    """The game's own words for the kit's shop lines."""

    dungeon: Dungeon
    history: GridHistory | None = None
    level: GridLevel | None = None
    _typing: Tween | None = None

    def _ready(self) -> None:
        self._line: Label = self.panel.find_child("Text", True, False)
        # The box has its full height from the first letter.
        self._line.visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING
        self.panel.anchor_left, self.panel.anchor_right = 0.05, 0.95
        self._more = Label()
        self._more.text, self._more.theme_type_variation = "▼", "DialogueSpeaker"
        self._line.add_child(self._more)
        self._more.set_anchors_preset(Control.PRESET_BOTTOM_RIGHT)
        self._more.offset_left, self._more.offset_top = _MORE
        self.conversations.add_hook(on_start=self._take_place, on_prompt=self._type)
        self.get_viewport().gui_focus_changed.connect(self._click)
        TranslationServer.add_translation(self.wording)

    def _click(self, choice: Control) -> None:
        if self.panel.is_ancestor_of(choice):
            Sound.of(self).play("select")

    def _take_place(self, _dialogue: object) -> None:
        panel, low = self.panel, self._speakers_are_low()
        panel.grow_vertical = Control.GROW_DIRECTION_END if low else Control.GROW_DIRECTION_BEGIN
        watching = self.history is not None and self.history.playback is not None
        bottom = _ABOVE_REPLAY_BAR if watching else _BOTTOM
        panel.anchor_top = panel.anchor_bottom = 0.0
        panel.offset_top = panel.offset_bottom = round(
            (_TOP if low else bottom) * panel.get_viewport_rect().size.y
        )

    def _speakers_are_low(self) -> bool:
        if self.level is None:
            return False
        views = (view_of(self.level, it) for it in (self.dungeon.hero.tile, self.dungeon.focus))
        lines = [view.get_global_transform_with_canvas().origin.y for view in views if view]
        return sum(lines) > _LOW * len(lines)

    def _type(self, prompt: Prompt) -> None:
        if self._typing is not None:
            self._typing.kill()
        self._line.visible_ratio = 1.0 if prompt.choices else 0.0
        self._typing = self.create_tween()
        seconds = len(prompt.text) / _LETTERS_A_SECOND
        self._typing.tween_property(self._line, "visible_ratio", 1.0, seconds)
        self._more.hide()
        if not prompt.choices:
            self._typing.tween_callback(self._more.show)
