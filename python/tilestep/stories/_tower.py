"""What is particular to tower games: fights that are sums, cells that hurt, and flying."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from .._data.words import unknown
from .._dataclass import dataclass
from ..grid import TILE_MASK, Cell
from ..motion import DefaultHeroMoveTopImpl, HeroMoveTopHandler, Realm
from ..world import World
from ._script import StoryScript
from ._stories import Stories
from ._story import Place, story

_OPPOSITE_SIDES = (((-1, 0), (1, 0)), ((0, -1), (0, 1)))


@dataclass(frozen=True, slots=True)
class TowerMonster:
    """The figures of one kind. With `first_strike` it gets that many blows in before the hero.

    The item `weak_to` doubles the hero's attack. `zone_damage` is lost on each cell beside it, and
    two of one kind with `pincer` halve the hit points of a hero who steps between them.
    """

    hp: int
    attack: int
    defence: int
    gold: int = 0
    first_strike: int = 0
    weak_to: str = ""
    zone_damage: int = 0
    pincer: bool = False


_FIGURES = [it.name for it in fields(TowerMonster)]


class Tower:
    """Plays a realm's hero by the stats `hp`, `attack`, `defence` and `gold` of its stories.

    `monsters` go by the names of their tiles. `landings` has, for each floor that can be flown to
    and from the lowest up, the cells of arrival from below and from above. Flying needs the item
    `wings`, the item `luck` doubles gold, and the flag `immunity` ends all hazards.

    It adds the stories `attack`, `fight(monster="", instant=False)`, `set_monster(monster, ...)`
    and `fly(floor)`, which set off the events `defeat` and `lose`. If no story is on `lose`, the
    event `lost` follows, for an `EndScreen`. An `attack` that the hero would not live through sets
    off `outmatched` in place of the fight. `DamageLabels` and `ManualScreen` show its monsters.
    """

    def __init__(
        self,
        realm: Realm,
        monsters: Mapping[str, TowerMonster],
        *,
        landings: Mapping[str, tuple[Cell, Cell]] | None = None,
        no_flying: Collection[str] = (),
        wings: str = "wings",
        luck: str = "lucky_coin",
        immunity: str = "immune",
    ) -> None:
        if realm.hero is None:
            raise ValueError("a tower needs a hero; call realm.add_hero(tile) first")
        self._realm, self._hero, self._monsters = realm, realm.hero, dict(monsters)
        self._landings, self._no_flying = dict(landings or {}), no_flying
        self._wings, self._luck, self._immunity = wings, luck, immunity
        stories = self._stories = Stories.of(realm.world)
        for method in (self._attack, self._fight, self._set_monster, self._fly, self._game_over):
            stories.add(story(method, name=method.__name__.removeprefix("_")))
        stories.functions["monster"] = self._figure
        realm.hero.mover.use_top_implementation(_Hazards(realm, self))
        realm.world.attach_part(Tower, self)

    @staticmethod
    def of(world: World) -> Tower | None:
        """The tower of a world, if one has been made."""
        return world.part(Tower)

    def monsters_here(self) -> dict[Cell, str]:
        """The name of each monster that is painted on the hero's floor, by its cell."""
        found: dict[Cell, str] = {}
        tiles = self._stories.tiles
        for layer in self._hero.terrain.floor.layers:
            (left, top), cells = layer.origin, layer.cells & TILE_MASK
            for name in (it for it in self._monsters if it in tiles):
                for y, x in np.argwhere(np.isin(cells, tiles[name])).tolist():
                    found[left + x, top + y] = name
        return found

    def monster(self, name: str) -> TowerMonster:
        """A kind's figures, with all that `set_monster` has changed."""
        if name not in self._monsters:
            raise LookupError(unknown("monster", name, self._monsters))
        flags = self._stories.flags
        if not flags[f"monster.{name}"]:
            return self._monsters[name]
        keys = {it: f"monster.{name}.{it}" for it in _FIGURES}
        changes = {it: flags[key] for it, key in keys.items() if key in flags}
        return replace(self._monsters[name], **changes)

    def damage(self, name: str) -> int | None:
        """The hit points that a fight would cost now. None if the hero cannot hurt it."""
        it, stats = self.monster(name), self._stories.stats
        blow = stats.attack * (2 if it.weak_to in self._stories.bag else 1) - it.defence
        if blow <= 0:
            return None
        rounds = -(-it.hp // blow)
        return int((rounds - 1 + it.first_strike) * max(0, it.attack - stats.defence))

    def can_win(self, name: str) -> bool:
        """Whether the hero would live through a fight."""
        damage = self.damage(name)
        return damage is not None and damage < self._stories.stats.hp

    def hazard(self, x: int, y: int) -> int:
        """The hit points that a step onto a cell of the hero's floor would cost."""
        stories, floor = self._stories, self._hero.terrain.floor.name
        if stories.flags[self._immunity]:
            return 0
        pairs = [
            [stories.tile_at(Place(floor, x + dx, y + dy)) for dx, dy in sides]
            for sides in _OPPOSITE_SIDES
        ]
        near = {it: self.monster(it) for pair in pairs for it in pair if it in self._monsters}
        lost = sum(near[it].zone_damage for pair in pairs for it in pair if it in near)
        if any(one == other and one in near and near[one].pincer for one, other in pairs):
            lost += max(0, stories.stats.hp - lost) // 2
        return lost

    def can_fly(self, floor: str) -> bool:
        """Whether the hero can fly from here to a floor."""
        stories, here = self._stories, self._hero.terrain.floor.name
        is_open = floor in self._landings and stories.visited(floor)
        return is_open and self._wings in stories.bag and here not in self._no_flying

    def _figure(self, name: str, figure: str) -> Any:
        return getattr(self.monster(name), _checked(figure)) if name in self._monsters else 0

    def _landing(self, floor: str) -> Cell | None:
        if not self.can_fly(floor):
            return None
        order = self._realm.floor_order or list(self._landings)
        here = self._hero.terrain.floor.name
        is_from_above = here in order and order.index(here) > order.index(floor)
        return self._landings[floor][is_from_above]

    async def _attack(self, s: StoryScript) -> None:
        if s.do(self.can_win, s.tile):
            await s.teleport(s.here.x, s.here.y)
            await self._fight(s)
        else:
            await s.event("outmatched", s.tile)

    async def _fight(self, s: StoryScript, monster: str = "", instant: bool = False) -> None:
        name = monster or s.tile
        gold = s.do(lambda: self.monster(name).gold)
        if not instant:
            if not s.do(self.can_win, name):
                s.stats.hp = 0
                s.goto("game_over")
            s.stats.hp -= s.do(self.damage, name)
        s.stats.gold += gold * (2 if not instant and self._luck in s.bag else 1)
        if not monster:
            s.remove_tile()
            await s.event("defeat", name)

    async def _set_monster(self, s: StoryScript, monster: str, **figures: Any) -> None:
        if monster not in self._monsters:
            raise LookupError(unknown("monster", monster, self._monsters))
        s.flags[f"monster.{monster}"] = True
        for figure, value in figures.items():
            s.flags[f"monster.{monster}.{_checked(figure)}"] = value

    async def _fly(self, s: StoryScript, floor: str) -> None:
        if (cell := s.do(self._landing, str(floor))) is not None:
            await s.teleport(cell[0], cell[1], str(floor))

    async def _game_over(self, s: StoryScript) -> None:
        if not await s.event("lose"):
            await s.event("lost")


def _checked(figure: str) -> str:
    if figure not in _FIGURES:
        raise LookupError(unknown("figure of a monster", figure, _FIGURES))
    return figure


class _Hazards(DefaultHeroMoveTopImpl):
    """The hero makes no step that would kill him, and pays for the others as he lands."""

    def __init__(self, realm: Realm, tower: Tower) -> None:
        super().__init__(realm)
        self._tower, self._stats = tower, Stories.of(realm.world).stats

    def can_pass(self, handler: HeroMoveTopHandler) -> bool:
        return self._tower.hazard(*handler.next_loc) < self._stats.hp and super().can_pass(handler)

    async def leave(self, handler: HeroMoveTopHandler) -> None:
        self._stats.hp -= self._tower.hazard(*handler.next_loc)
        await super().leave(handler)
