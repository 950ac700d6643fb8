"""A line of text in a corner of the screen, such as "Saved"."""

from godot import CanvasLayer, Control, Label, Node, PanelContainer, Timer, Vector2

from ._widgets import GOLD, add, plain_theme, text_size

_SECONDS = 2.0


class Notice(CanvasLayer):
    """Lies over the game, and takes no input."""

    def __init__(self) -> None:
        super().__init__()
        self.layer, self.visible = 100, False
        self._panel = add(self, PanelContainer(), mouse_filter=Control.MOUSE_FILTER_IGNORE)
        self.label = add(self._panel, Label())
        self.label.add_theme_color_override("font_color", GOLD)
        self._timer = add(self, Timer(), one_shot=True, process_mode=Node.PROCESS_MODE_ALWAYS)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, *, lasting: bool = False) -> None:
        """Show a text for a moment, or until the next one."""
        if not self.is_inside_tree():
            return
        self._panel.theme, self.label.text = plain_theme(text_size(self)), text
        self._panel.size, self.visible = Vector2(), True
        self._timer.stop() if lasting else self._timer.start(_SECONDS)
