"""Those who trail the hero."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import index
from typing import Any

from ..._unpromised import internal
from ...grid import Cell, FaceDirection
from ...grid._internal import BY_OFFSET
from ...world import HookController, World
from .._movers.steps import DIRS, Face, Jump, ObjectMoveStep, Speed
from .._movers.tiles import DynamicTile
from .occupancy import Membership, Occupancy, Occupant
from .turns import Turns


class Party:
    """Tiles that walk in a line behind the hero, and block nobody. It is `realm.party`.

    A member takes the cell of the one before it, in step with the hero. It needs no turns, and
    sets nothing off.
    """

    @internal
    def __init__(self, world: World, turns: Turns, enrol: Callable[[DynamicTile], object]) -> None:
        self._world, self._turns, self._enrol = world, turns, enrol
        self._tiles: list[DynamicTile] = []
        # Where the hero's last step was to end. If he is elsewhere, something has put him there.
        self._expected: tuple[Occupancy, Cell] | None = None
        self._watch: HookController | None = None

    @property
    def members(self) -> tuple[DynamicTile, ...]:
        """Their tiles, from the one behind the hero to the last."""
        return tuple(it for it in self._tiles if not it.deleted)

    def add(self, tile: DynamicTile) -> None:
        """Put a tile at the end of the line. Unless it stands beside the last, it is moved there.

        One that is no walker becomes one, and any run of its own ends.
        """
        if tile in self.members:
            return
        if not isinstance(tile, DynamicTile):
            raise TypeError(f"a party takes a dynamic tile, such as walker.tile, not {tile!r}")
        if tile.deleted or tile.layer.map_layer.floor.world is not self._world:
            raise ValueError(f"{tile!r} was deleted or turned static, or is in another world")
        if (hero := self._turns.hero) is not None and hero.tile is tile:
            raise ValueError(f"{tile!r} is the hero, who leads the party and cannot join it")
        _halt(tile)
        if tile.walker is None:
            self._enrol(tile)
        walker, line = tile.walker, self.members
        assert walker is not None
        mover = walker.mover
        walker.membership = Membership(
            _membership(line[-1]).place + 1 if line else 0,
            tuple(sorted(walker.groups)),
            bool(walker.takes_turns),
            mover.get_config().ignore_terrain,
            float(mover.current_speed),
        )
        walker.regroup(())
        walker.takes_turns = False
        mover.config(ignore_terrain=True)
        self._take([*line, tile])
        self.line_up()

    def remove(self, tile: DynamicTile) -> None:
        """Leave a member where it is, as the walker that it was before. Others are left alone."""
        if tile not in self.members or (walker := tile.walker) is None:
            return
        was, walker.membership = _membership(tile), None
        _halt(tile)
        walker.regroup(was.groups)
        walker.takes_turns, walker.mover.stepper.speed = was.takes_turns, was.speed
        walker.mover.config(ignore_terrain=was.ignore_terrain)
        self._take(it for it in self.members if it is not tile)

    @internal
    def follow_step(self, hero: Occupant, duration: int) -> None:
        """The hero has begun a step to another cell."""
        if not self._tiles:
            return
        ahead = hero.tile.x, hero.tile.y
        if self._expected != (hero.occupancy, ahead):
            self._line_up_behind(hero, ahead)
        if (
            not duration and _distance(hero.tile, ahead, hero.destination) > 1
        ):  # They come once he is there.
            self._expected = None
            return
        self._expected, floor = (hero.occupancy, hero.destination), hero.occupancy.map.floor
        for tile in self.members:
            if tile.mover.moving:  # A script has it for now.
                continue
            if tile.layer.map_layer.floor is not floor:
                _put(tile, hero, ahead)
            ahead, goal = (tile.x, tile.y), ahead
            _walk(tile, goal, duration)

    @internal
    def line_up(self) -> None:
        """Bring those who are not beside the one before them to a cell that is."""
        if self._tiles and (hero := self._turns.hero) is not None:
            self._expected = hero.occupancy, hero.destination
            self._line_up_behind(hero, hero.destination)

    @internal
    def restore(self, walkers: Iterable[Occupant]) -> None:
        """Find the members among the walkers of a restore."""
        tiles = (walker.tile for walker in walkers if walker.membership is not None)
        self._take(sorted(tiles, key=lambda tile: _membership(tile).place))
        hero = self._turns.hero
        self._expected = None if hero is None else (hero.occupancy, hero.destination)

    def _take(self, tiles: Iterable[DynamicTile]) -> None:
        self._tiles = list(tiles)
        if self._tiles and self._watch is None:
            self._watch = self._world.add_hook(on_tick_end=self._keep_up)

    def _keep_up(self, world: World) -> None:
        hero = self._turns.hero
        if hero is not None and self._expected != (hero.occupancy, hero.destination):
            self.line_up()

    def _line_up_behind(self, hero: Occupant, ahead: Cell) -> None:
        taken = {ahead}
        for tile in self.members:
            is_here = tile.layer.map_layer.floor is hero.occupancy.map.floor
            cell = tile.x, tile.y
            if is_here and tile.walker is not None and tile.mover.moving:
                cell = tile.walker.destination
            if not is_here or _distance(hero.tile, cell, ahead) > 1:
                _put(tile, hero, cell := _room_beside(hero, ahead, taken))
            taken.add(ahead := cell)


def read_membership(data: Mapping[str, Any] | None) -> Membership | None:
    """From the row of a walker in a snapshot."""
    if data is None:
        return None
    flags = bool(data["takes_turns"]), bool(data["ignore_terrain"])
    groups, speed = tuple(map(str, data["groups"])), float(Speed(data["speed"]).value)
    return Membership(index(data["place"]), groups, *flags, speed)


def _membership(tile: DynamicTile) -> Membership:
    assert tile.walker is not None and tile.walker.membership is not None
    return tile.walker.membership


def _distance(tile: DynamicTile, one: Cell, other: Cell) -> int:
    return tile.layer.map_layer.floor.board.distance(one, other, diagonal=True)


def _halt(tile: DynamicTile) -> None:
    if tile.mover.controller is not None:
        tile.mover.controller.cancel()


def _walk(tile: DynamicTile, goal: Cell, duration: int) -> None:
    """Go to a cell in one step. Only after a leap of the one before is that not a neighbour."""
    if not (cells := _distance(tile, (tile.x, tile.y), goal)):
        return
    board, own = tile.layer.map_layer.floor.board, (tile.x, tile.y)
    if board.has_six_sides:
        way = board.side_towards(own, goal)
    else:
        (a, b), (to_a, to_b) = board.to_axes(own), board.to_axes(goal)
        way = BY_OFFSET[(to_a > a) - (to_a < a), (to_b > b) - (to_b < b)]
    if duration <= cells:
        tile.set_face_direction(way)
        tile.set_pos(*goal)
        return
    # It lands a microsecond before the hero, so whatever his landing sets off finds it at rest.
    steps: list[ObjectMoveStep] = [Speed((duration - 1) // cells / 1000)]
    steps += [DIRS[way]] if cells == 1 else [Face(way), Jump(*goal)]
    tile.mover.clear().push(steps).start()


def _put(tile: DynamicTile, hero: Occupant, cell: Cell) -> None:
    _halt(tile)
    layer = hero.occupancy.map.floor.get_layer(tile.layer.map_layer.name)
    (hero.tile.layer if layer is None else layer.dynamic_layer).adopt(tile, *cell)
    tile.set_face_direction(hero.tile.face_direction)
    if tile.walker is not None and hero.occupancy.map.top:
        tile.walker.put_on_storey(hero.storey_at(cell))


def _room_beside(hero: Occupant, cell: Cell, taken: set[Cell]) -> Cell:
    """A free neighbour of a cell, best of all behind the hero's back; failing that, the cell."""
    ground, storey = hero.occupancy.map, hero.storey_at(cell)
    board = ground.board

    def forwardness(side: FaceDirection) -> int:
        return board.ahead(cell, hero.tile.face_direction, board.neighbour(cell, side))

    for side in sorted(board.sides, key=forwardness):
        near = board.neighbour(cell, side)
        is_free = near not in taken and near not in hero.cells and not hero.held_among([near])
        if (
            is_free
            and ground.in_bounds(*near)
            and ground.can_step(cell, side, (1, 1), storey=storey)
        ):
            return near
    return cell
