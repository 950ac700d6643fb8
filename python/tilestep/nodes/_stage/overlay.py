"""What is drawn on a stage beside its layers: the debug overlay, and actors with no picture."""

from __future__ import annotations

from godot import CanvasItem, Color, Rect2, ThemeDB, Vector2

from ...actors import Damageable
from ...levels import BattleState, LevelDefinition, RunnerSpec, StagePlay
from ...levels._internal import Box, Prowler

_SOLID, _BOUNDS, _START = Color(0.2, 1, 0.3), Color(0.3, 0.7, 1), Color(0.3, 1, 1)
_ENEMY, _HERO, _DARK = Color(0.9, 0.25, 0.3), Color(1, 0.85, 0.4), Color(0.08, 0.07, 0.12)
_ZONES = {
    BattleState.WAITING: Color(1, 0.8, 0.2),
    BattleState.FIGHTING: Color(1, 0.3, 0.2),
    BattleState.INTERRUPTED: Color(1, 0.5, 0.9),
    BattleState.WON: Color(0.6, 0.6, 0.6),
}


def draw_overlay(item: CanvasItem, stage: LevelDefinition, play: StagePlay | None) -> None:
    """Collisions, camera bounds, zones in the colour of their state, and spawns."""
    unit = RunnerSpec.fitting(stage).width / 16

    def area(rect: Rect2, color: Color, fill: float) -> None:
        item.draw_rect(rect, Color(color, fill))
        item.draw_rect(rect, color, False, unit)

    def label(at: Vector2, text: str, color: Color) -> None:
        item.draw_set_transform(at, 0, Vector2(unit, unit) / 2)
        item.draw_string(ThemeDB.fallback_font, Vector2(), text, font_size=18, modulate=color)
        item.draw_set_transform(Vector2())

    def mark(at: Vector2, text: str, color: Color) -> None:
        item.draw_circle(at, 3 * unit, color)
        label(at + Vector2(4, -4) * unit, text, color)

    area(Rect2(*stage.camera), _BOUNDS, 0)
    for rect in stage.collisions:
        area(Rect2(*rect), _SOLID, 0.25)
    for zone in stage.battle_zones:
        state = BattleState.WAITING if play is None else play.state_of(zone.id)
        color, trigger = _ZONES[state], Rect2(*zone.trigger)
        area(Rect2(*zone.camera).grow(-2 * unit), _BOUNDS, 0)
        area(trigger, color, 0.15)
        label(trigger.position + Vector2(4, 14) * unit, f"{zone.id}: {state}", color)
        for spawn in zone.spawns:
            mark(Vector2(spawn.x, spawn.y), spawn.id, _ENEMY)
    mark(Vector2(*stage.player_spawn), "player", _START)


def draw_figures(item: CanvasItem, play: StagePlay) -> None:
    """The runner, and the enemies that nothing else shows, as boxes with their hit points."""

    def pixels(box: Box) -> Rect2:
        corner, size = Vector2(*box[:2]), Vector2(box.right - box.left, box.bottom - box.top)
        return Rect2(corner * play.cell_size, size * play.cell_size)

    def figure(rect: Rect2, color: Color, facing: float, actor: object) -> None:
        item.draw_rect(rect, color)
        unit, middle = rect.size.x / 8, rect.get_center().x
        for side in (-2, 1):
            eye = Vector2(middle + (side + facing) * unit, rect.position.y + 2 * unit)
            item.draw_rect(Rect2(eye, Vector2(unit, 2 * unit)), _DARK)
        if isinstance(actor, Damageable):
            bar = Rect2(rect.position - Vector2(0, 2 * unit), Vector2(rect.size.x, unit))
            item.draw_rect(bar, _DARK)
            left = bar.size * Vector2(actor.hp / actor.max_hp, 1)
            item.draw_rect(Rect2(bar.position, left), _SOLID)

    for zone in play.definition.battle_zones:
        for enemy in play.enemies_of(zone.id):
            if not enemy.tile.num if enemy.tile else isinstance(enemy.actor, Prowler):
                way = (enemy.velocity[0] > 0) - (enemy.velocity[0] < 0)
                figure(pixels(Box.of(enemy)), _ENEMY, way, enemy.actor)
    if (runner := play.runner) is not None:
        color = Color(_HERO, 0.5 if runner.invulnerable else 1)
        figure(pixels(Box.of(runner.body.entity)), color, runner.facing, runner)
        if runner.striking:
            blade = pixels(runner.blade_box())
            thin = -0.42 * blade.size.y
            item.draw_rect(blade.grow_individual(0, thin, 0, thin), Color(1, 1, 1))
