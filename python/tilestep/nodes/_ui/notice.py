"""A line of text in a corner of the screen, such as "Saved"."""

from godot import CanvasLayer, Label, Node, Timer, Vector2

from .widgets import GOLD, INK, add, flat_box, text_size

_SECONDS = 2.0


class Notice(CanvasLayer):
    """Lies over the game, and takes no input."""

    def __init__(self) -> None:
        super().__init__()
        self.layer, self.visible = 100, False
        # No container: Debian's release template would log errors at the end of every game.
        self.label = add(self, Label())
        self.label.add_theme_color_override("font_color", GOLD)
        self._timer = add(self, Timer(), one_shot=True, process_mode=Node.PROCESS_MODE_ALWAYS)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, *, lasting: bool = False) -> None:
        """Show a text for a moment, or until the next one."""
        if not self.is_inside_tree():
            return
        label, size = self.label, text_size(self)
        label.add_theme_font_size_override("font_size", size)
        label.add_theme_stylebox_override("normal", flat_box(INK, size, size / 4))
        label.text, self.visible = text, True
        label.size = Vector2()
        # Clear of a bar of stats and of the pause button.
        label.position = Vector2(label.get_viewport_rect().size.x - label.size.x, size * 3.5)
        self._timer.stop() if lasting else self._timer.start(_SECONDS)
