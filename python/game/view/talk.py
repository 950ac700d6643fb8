"""The kit's dialogue box, with text that types itself and a place that hides nobody."""

from godot import Control, Label, TextServer, Translation, TranslationServer, Tween, export, exposed

from game.view.sound import Sound
from tilestep import Prompt
from tilestep.nodes import DialogueBox, TileView

_LETTERS_A_SECOND = 140
_LOW = 112
"""With the hero below this line of the screen, the box goes to the top."""
_TOP, _BOTTOM = 0.1, 0.975


@exposed
class Talk(DialogueBox):
    """Its look is data/theme.tres."""

    wording = export(Translation)
    """The game's own words for the kit's shop lines."""

    hero: TileView | None = None
    _typing: Tween | None = None

    def _ready(self) -> None:
        self._line: Label = self.panel.find_child("Text", True, False)
        # The box has its full height from the first letter.
        self._line.visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING
        self.panel.anchor_left, self.panel.anchor_right = 0.05, 0.95
        self.conversations.add_hook(on_start=self._take_place, on_prompt=self._type)
        self.get_viewport().gui_focus_changed.connect(self._click)
        TranslationServer.add_translation(self.wording)

    def _click(self, choice: Control) -> None:
        if self.panel.is_ancestor_of(choice):
            Sound.of(self).play("select")

    def _take_place(self, _dialogue: object) -> None:
        low = self.hero is not None and self.hero.get_global_transform_with_canvas().origin.y > _LOW
        panel = self.panel
        panel.grow_vertical = Control.GROW_DIRECTION_END if low else Control.GROW_DIRECTION_BEGIN
        panel.anchor_top = panel.anchor_bottom = 0.0
        panel.offset_top = panel.offset_bottom = round(
            (_TOP if low else _BOTTOM) * panel.get_viewport_rect().size.y
        )

    def _type(self, prompt: Prompt) -> None:
        if self._typing is not None:
            self._typing.kill()
        self._line.visible_ratio = 1.0 if prompt.choices else 0.0
        self._typing = self.create_tween()
        seconds = len(prompt.text) / _LETTERS_A_SECOND
        self._typing.tween_property(self._line, "visible_ratio", 1.0, seconds)
