"""The room's node. Its Input and History take the keys; the rules are in `room.py`."""

from godot import exposed

from tilestep.nodes import GridLevel


@exposed
class RoomScene(GridLevel):
    def _ready(self) -> None:
        self.hint = self.get_node("Overlay/Hint")
        self.task = self.hint.text
        self.rules.things.add_hook(on_update_block=self.update_hint)
        self.world.add_hook(on_restore=self.update_hint)
        self.get_node("Dialogue").opened.connect(lambda _: self.hint.hide())
        self.get_node("Dialogue").closed.connect(lambda _: self.hint.show())

    def update_hint(self, *_: object) -> None:
        self.hint.text = "Well done! Press R to play again." if self.rules.solved else self.task
