"""What passes in a moment: sparks, puffs, flashes and the things that the hero picks up."""

from godot import Color, Node2D, Sprite2D, Texture2D, Tween, Vector2, export, exposed

from tilestep import ActorSystem, Cell
from tilestep.nodes import GridLevel, TileView

from ..rules.dungeon import Dungeon
from ..rules.events import Event
from .places import CELL, middle_of, view_of

_ROWS = {"spark": 0, "puff": 1, "sparkle": 2, "alert": 4}
"""The rows of effects.png."""
_FRAMES = 4
_PRIZES: dict[str, int] = {
    Event.KEY: 0,
    Event.COIN: 1,
    Event.HEART: 2,
    Event.DRINK: 3,
    Event.WON: 4,
}
"""The column of items.png that rises over the hero, by event."""
_MOST = 24
"""More bursts than this at once, as in a fast replay, are left out."""
_WHITE, _RED = Color(6, 6, 6), Color(4, 0.8, 0.8)
_DEAD, _FAINT = Color(0.6, 0.5, 0.7, 0.6), Color(1, 1, 1, 0.35)


@exposed
class Effects(Node2D):
    """Each effect is a sprite with a tween, so it costs the scripts nothing once it has begun."""

    sheet = export(Texture2D)
    items = export(Texture2D)
    bursts = export(dict[str, str])
    """By event: spark, puff, sparkle or alert."""
    shakes = export(dict[str, float])
    """By event: the pixels by which the camera trembles."""

    dungeon: Dungeon
    _tint = Color.WHITE

    def __init__(self) -> None:
        super().__init__()
        self._flashes: list[Tween] = []

    def enter(self, level: GridLevel) -> None:
        """Go to another floor."""
        self._level = level
        self.clear()

    def clear(self) -> None:
        """End every effect."""
        for child in self.get_children():
            child.free()
        for flash in self._flashes:
            if flash.is_valid():
                flash.custom_step(1.0)
        self._flashes.clear()

    def follow(self, hero: TileView) -> None:
        """Let the hero blink while nothing can hurt her, and fade when she is dead."""
        dungeon, tint = self.dungeon, Color.WHITE
        if dungeon.player.is_dead:
            tint = _DEAD
        elif dungeon.combat.safe and dungeon.world.tick_count // 5 % 2:
            tint = _FAINT
        if tint != self._tint:
            self._tint = hero.modulate = tint

    def play(self, event: str, cell: Cell) -> None:
        """Show one of the rules' events."""
        if self.get_child_count() >= _MOST:
            return
        burst = self.bursts.get(event)
        if burst == "alert":
            self._burst(burst, middle_of(cell) - Vector2(0, 1.4 * CELL), 0.2, stay=0.5)
        elif burst:
            self._burst(burst, middle_of(cell) - Vector2(0, 2), 0.2 if burst == "spark" else 0.36)
        if event in _PRIZES:
            self._raise(_PRIZES[event], middle_of(cell))
        elif event == Event.HURT:
            self._flash(view_of(self._level, self.dungeon.hero.tile), _RED)
        elif event == Event.HIT:
            self._flash(self._monster_at(cell), _WHITE)

    def _monster_at(self, cell: Cell) -> TileView | None:
        near = ActorSystem.of(self.dungeon.world).interest.query(
            (cell[0] + 0.5, cell[1] + 0.5), 1.5, kind="monster", floor=self.dungeon.floor
        )
        return view_of(self._level, near[0].tile) if near else None

    def _flash(self, view: TileView | None, color: Color) -> None:
        if view is not None:
            view.picture.set("modulate", color)
            flash = view.picture.create_tween()
            flash.tween_property(view.picture, "modulate", Color.WHITE, 0.12).set_delay(0.08)
            self._flashes = [*(old for old in self._flashes if old.is_valid()), flash]

    def _burst(self, name: str, at: Vector2, seconds: float, stay: float = 0.0) -> None:
        first = _ROWS[name] * _FRAMES
        sprite = self._sprite(self.sheet, first, at)
        tween = sprite.create_tween()
        tween.tween_property(sprite, "frame", first + _FRAMES - 1, seconds * 0.8)
        tween.tween_callback(sprite.queue_free).set_delay(seconds * 0.2 + stay)

    def _raise(self, column: int, at: Vector2) -> None:
        sprite = self._sprite(self.items, column, at - Vector2(0, 12))
        tween = sprite.create_tween()
        rise = tween.tween_property(sprite, "position:y", at.y - 26, 0.3)
        rise.set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
        tween.tween_property(sprite, "modulate:a", 0.0, 0.2).set_delay(0.1)
        tween.tween_callback(sprite.queue_free)

    def _sprite(self, sheet: Texture2D, frame: int, at: Vector2) -> Sprite2D:
        sprite = Sprite2D()
        sprite.texture, sprite.position = sheet, at
        sprite.hframes, sprite.vframes = sheet.get_width() // CELL, sheet.get_height() // CELL
        sprite.frame = frame
        self.add_child(sprite)
        return sprite
