"""The darkness between two scenes."""

from godot import ColorRect, InputEvent, Tween, export, exposed


@exposed
class Fade(ColorRect):
    """Takes all input while it covers the screen, so that nothing is chosen twice."""

    seconds = export(float, default=0.25)

    covering = True
    _tween: Tween | None = None

    async def cover(self) -> None:
        """Darken the screen, if it is not dark already."""
        self.covering = True
        await self._fade_to(1.0).finished

    def reveal(self) -> None:
        """Begin to show what lies behind."""
        self.covering = False
        self._fade_to(0.0)

    def _fade_to(self, alpha: float) -> Tween:
        if self._tween is not None:
            self._tween.kill()
        self._tween = self.create_tween()
        seconds = self.seconds * abs(alpha - self.modulate.a)
        self._tween.tween_property(self, "modulate:a", alpha, seconds)
        return self._tween

    def _input(self, event: InputEvent) -> None:
        if self.covering:
            self.get_viewport().set_input_as_handled()
