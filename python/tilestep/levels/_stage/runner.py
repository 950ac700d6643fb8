"""The hero of a stage seen from the side."""

from __future__ import annotations

import math
from dataclasses import asdict
from typing import Any

from ..._dataclass import dataclass
from ..._unpromised import internal
from ...actors import BasePlayer, Damageable, Entity
from .battle import Battles
from .definition import LevelDefinition
from .ground import Box

USUAL_HEIGHT = 720
"""The pixels of a stage's height for which the default numbers are made."""

_GRACE = 0.1
"""The seconds by which a jump may come after leaving a ledge, or before landing."""
_SWING, _BETWEEN_SWINGS, _SAFE = 0.12, 0.3, 1.0


@dataclass(frozen=True, slots=True)
class RunnerSpec:
    """A runner's numbers, in pixels and seconds.

    A runner that is added with no spec has `RunnerSpec.fitting` for its stage.
    """

    width: float = 32
    height: float = 56
    speed: float = 340
    jump_height: float = 200
    gravity: float = 2200
    reach: float = 56
    max_hp: int = 5
    """Its hit points at the start, and at most."""
    damage: int = 1
    """The hit points that one attack takes."""

    def __post_init__(self) -> None:
        for name in ("width", "height", "speed", "jump_height", "gravity", "reach"):
            if not 0 < getattr(self, name) < math.inf:
                raise ValueError(f"{name} must be above 0, not {getattr(self, name)}")

    @staticmethod
    def fitting(stage: LevelDefinition) -> RunnerSpec:
        """The defaults, shrunk in proportion for a stage that is less than 720 pixels high."""
        usual, scale = RunnerSpec(), min(1.0, max(stage.height, 1) / USUAL_HEIGHT)
        lengths = usual.width, usual.height, usual.speed, usual.jump_height, usual.gravity
        width, height, speed, jump_height, gravity = (length * scale for length in lengths)
        return RunnerSpec(width, height, speed, jump_height, gravity, usual.reach * scale)


class Runner(BasePlayer, hooks=("on_respawn",)):
    """The hero of a stage, who runs, jumps, and hurts monsters by striking or landing on them.

    `StagePlay.add_runner` makes one. When it dies or falls out of the world, it calls `respawn()`,
    and then the hook `on_respawn(actor)`. The world's newest runner obeys these commands:

    - `runner.run(way)`: Runs at a share of its speed, from -1 for left to 1 for right. 0 stops it.
    - `runner.jump(held)`: Says whether the button is held. It jumps higher while it is.
    - `runner.strike()`: Hurts the monsters ahead, within its reach.
    """

    # All that `restore` and `join_stage` set, so that a snapshot need not note it as well.
    _attached = (
        "spec", "facing", "body", "_battles", "_world", "_run", "_held", "_rising", "_before",
        "_jump_asked", "_footing", "_swing", "_rest", "_safe",
    )  # fmt: skip

    def __init__(self, battles: Battles, spec: RunnerSpec) -> None:
        super().__init__(spec.max_hp)
        self.spec = spec
        """Its numbers."""
        self._battles, ground = battles, battles.ground
        self._world = ground.world
        self.facing = 1
        """1 if it looks to the right, and -1 if to the left."""
        space, cell = ground.space, ground.cell_size
        size = spec.width / cell, spec.height / cell
        entity = space.system.spawn("player", floor=ground.floor.name, size=size)
        self.body = space.add_body(entity, gravity=(0, spec.gravity / cell), solid=False)
        """What moves it, and stops it at walls."""
        self._run, self._rising = 0.0, False
        self._held = False
        # Each is the tick at which something ends.
        self._jump_asked = self._footing = self._swing = self._rest = self._safe = 0
        self._go_to_start()
        self.bind_entity(entity)
        space.system.add(self)
        self.join_stage(battles)

    @property
    def striking(self) -> bool:
        """Whether it is in the middle of a blow."""
        return self._world.tick_count < self._swing

    @property
    def invulnerable(self) -> bool:
        """Whether it was hurt so lately that the default enemies spare it."""
        return self._world.tick_count < self._safe

    def respawn(self) -> None:
        """Begin again at the stage's `player_spawn`, in full health. A battle waits."""
        self._battles.interrupt()
        self._go_to_start()
        if not self._revive():
            self.heal(self.max_hp)
        self._safe = self._after(_SAFE)
        self._notify("on_respawn")

    def on_tick(self) -> None:
        """Respawn if it is dead or has fallen out of the world; or else run, jump and stomp."""
        body, spec, ground, now = self.body, self.spec, self._battles.ground, self._world.tick_count
        box, cell = Box.of(body.entity), ground.cell_size
        if self.is_dead or box.top > ground.box.bottom:
            self.respawn()
            return
        leap, fall = math.sqrt(2 * spec.gravity * spec.jump_height) / cell, body.velocity[1]
        if body.on_ground:
            self._footing = self._after(_GRACE)
        if fall > 0 and (below := self._stomped(box)):
            self._hurt(below)
            fall, self._rising = -0.7 * leap, False
        elif now < self._jump_asked and now < self._footing:
            fall, self._rising, self._jump_asked, self._footing = -leap, True, 0, 0
        elif self._rising and (fall >= 0 or not self._held):
            fall, self._rising = max(fall, -leap / 2), False
        body.velocity = self._run * spec.speed / cell, min(fall, 1.5 * leap)
        self._before = box

    def on_damaged(self, amount: int) -> None:
        """Be `invulnerable` for a second."""
        self._safe = self._after(_SAFE)

    def snapshot(self) -> dict[str, Any]:
        """As on any player, with what is held and its timers."""
        return super().snapshot() | {
            "facing": self.facing,
            "held": [self._run, self._held, self._rising],
            "ends": [self._jump_asked, self._footing, self._swing, self._rest, self._safe],
            "before": self._before,
            "spec": _renamed(asdict(self.spec), "max_hp", "hp"),
        }

    def restore(self, data: dict[str, Any]) -> None:
        """As on any player. The keys that were held are let go."""
        super().restore(data)
        self.spec = RunnerSpec(**_renamed(data["spec"], "hp", "max_hp"))
        self.facing = 1 if data["facing"] > 0 else -1
        self._run, self._held, self._rising = 0.0, False, bool(data["held"][2])
        self._jump_asked, self._footing, self._swing, self._rest, self._safe = map(
            int, data["ends"]
        )
        self._before = Box(*data["before"])

    @internal
    def join_stage(self, battles: Battles) -> None:
        """Take its body and the commands. After a restore, the stage calls this."""
        self._battles, ground = battles, battles.ground
        self._world, self.body = ground.world, ground.body_of(self)
        self._world.on_command("runner.run", self._on_run)
        self._world.on_command("runner.jump", self._on_jump)
        self._world.on_command("runner.strike", self._on_strike)

    @internal
    def previous_box(self) -> Box:
        """Where it was before its body last moved."""
        return self._before

    @internal
    def blade_box(self) -> Box:
        """What a blow would hit now."""
        box, reach = Box.of(self.body.entity), self.spec.reach / self._battles.ground.cell_size
        middle = (box.left + box.right) / 2
        if self.facing > 0:
            return box._replace(left=middle, right=box.right + reach)
        return box._replace(left=box.left - reach, right=middle)

    def _after(self, seconds: float) -> int:
        return self._world.tick_count + max(1, round(seconds * self._world.tick_rate))

    def _go_to_start(self) -> None:
        entity, ground = self.body.entity, self._battles.ground
        box = ground.standing_box(*ground.start, entity.size)
        entity.move_to((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        self.body.velocity, self._before, self._rising = (0, 0), box, False

    def _monsters_in(self, box: Box) -> list[Entity]:
        interest = self._battles.ground.space.system.interest
        return interest.in_box(self.body.entity.floor, *box, kind="monster")

    def _stomped(self, box: Box) -> list[Entity]:
        met = self._monsters_in(box.merged(self._before))
        return [entity for entity in met if self._before.bottom <= entity.position[1]]

    def _hurt(self, entities: list[Entity]) -> None:
        for entity in entities:
            if isinstance(victim := entity.actor, Damageable) and not victim.is_dead:
                self._notify("on_attack", victim)
                victim.take_damage(self.spec.damage)

    def _on_run(self, way: float) -> None:
        self._run = float(min(1, max(-1, way)))
        if self._run:
            self.facing = 1 if self._run > 0 else -1

    def _on_jump(self, held: bool = True) -> None:
        self._held = bool(held)
        if held:
            self._jump_asked = self._after(_GRACE)

    def _on_strike(self) -> None:
        if self.system is not None and not self.is_dead and self._world.tick_count >= self._rest:
            self._swing, self._rest = self._after(_SWING), self._after(_BETWEEN_SWINGS)
            self._hurt(self._monsters_in(self.blade_box()))


def _renamed(data: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if key == old else key: value for key, value in data.items()}
