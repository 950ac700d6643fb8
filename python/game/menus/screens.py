"""Shows one screen at a time, and waits for the player's choice."""

from godot import CanvasLayer, exposed, onready

from .screen import Screen

_FADE = 0.12


@exposed
class Screens(CanvasLayer):
    """Its children are the screens, so that a menu is written as a loop round `await choose`."""

    question = onready(Screen, "Question")
    message = onready(Screen, "Message")

    current: Screen | None = None

    async def choose(self, screen: Screen) -> str:
        """Fade a screen in, and give the name of the button that is pressed. It stays in view."""
        if screen is not self.current:
            self.clear()
            self.current = screen
            screen.show()
            screen.create_tween().tween_property(screen, "modulate:a", 1.0, _FADE).from_(0.0)
        screen.take_focus()
        return str(await screen.chosen)

    def clear(self) -> None:
        """Show no screen."""
        if self.current is not None:
            self.current.hide()
        self.current = None

    async def confirm(self, question: str, yes: str) -> bool:
        """Ask before something is lost. The harmless answer is the one that is marked."""
        self.question.write(Text=question)
        self.question.button("Yes").text = yes
        self.question.forget_focus()
        return await self.choose(self.question) == "Yes"

    async def tell(self, heading: str, text: str) -> None:
        """Show plain text until the player has read it."""
        self.message.write(Heading=heading, Text=text)
        await self.choose(self.message)
