"""The game's own actions. Like the kit's, they only send commands, so that play replays."""

from godot import InputEvent, InputEventMouse, Node, exposed

from tilestep import FaceDirection
from tilestep.nodes import TileView

from ..rules.dungeon import Dungeon


@exposed
class Actions(Node):
    """Sends `throw` and `potion`. A throw with a mouse button goes towards the pointer."""

    dungeon: Dungeon | None = None
    hero: TileView

    def _unhandled_input(self, event: InputEvent) -> None:
        if self.dungeon is None:
            return
        if event.is_action_pressed("throw"):
            aim = [self._towards(event)] if isinstance(event, InputEventMouse) else []
            self.dungeon.world.send("game.throw", *aim)
        elif event.is_action_pressed("potion"):
            self.dungeon.world.send("game.drink")

    def _towards(self, click: InputEventMouse) -> FaceDirection:
        way = click.position - self.hero.get_global_transform_with_canvas().origin
        if abs(way.x) > abs(way.y):
            return FaceDirection.RIGHT if way.x > 0 else FaceDirection.LEFT
        return FaceDirection.DOWN if way.y > 0 else FaceDirection.UP
