"""Who holds which cells of a floor: those under them, and those that their steps have claimed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from operator import index
from typing import Protocol

from ..._dataclass import dataclass
from ..._unpromised import Internal, internal
from ...grid import Cell, DynamicLayer, FaceDirection, MapLayer
from ...paths._internal import Spot, core
from .._movers.steps import Slide
from .._movers.tiles import DynamicTile, DynamicTileMover
from .footprints import Size, footprint
from .rule_map import Area, RuleMap, Source
from .top import Blocked, HeroMoveCode

# Whom a question is about, as in native/holdings.h.
WALKERS, CROWDS = 1, 2
ANY_STOREY = -1
NOWHERE = 0, 0, 0, 0
# The first of all equal names. `sys.intern` would refuse a member of an enum.
_GROUP_NAMES: dict[str, str] = {}


class Pushing(Enum):
    """What a walker can push."""

    NONE = "none"
    SINGLE = "single"
    """Boxes that it touches, with nothing behind them."""
    CHAIN = "chain"
    """Any number of boxes in a row."""


@dataclass(frozen=True, slots=True)
class Membership:
    """A walker's place in the party, and the settings that it gets back when it leaves."""

    place: int
    groups: tuple[str, ...]
    takes_turns: bool
    ignore_terrain: bool
    speed: float


class TurnKeeper(Protocol):
    """A `TurnOrder`, as the steps of its walkers know it."""

    def may_act(self, walker: Occupant) -> bool: ...

    def count_step(self, walker: Occupant, *, is_last: bool) -> None: ...


class Occupant:
    """A walker as the rules know it. `Walker` adds its realm and terrain, which hold the rules."""

    # The C of plain steps reads these, by name.
    __slots__ = (
        "__dict__", "__weakref__", "_size", "claim", "holder", "last_turn", "lifted", "occupancy",
        "pushing", "takes_turns", "tile", "turn_keeper", "waits",
    )  # fmt: skip

    tile: DynamicTile
    """The tile that it is."""
    mover: DynamicTileMover
    occupancy: Internal[Occupancy]
    _size: Size
    _groups: frozenset[str]

    def __init__(self) -> None:
        self.pushing = Pushing.NONE
        """What it can push."""
        self.pushable = False
        """Whether it gives way to a push."""
        self.waits = False
        """Whether it stands until another has left its way, where otherwise its run would end."""
        self.takes_turns = True
        """Whether it moves by turns when its realm does."""
        self.claim: Internal[Claim | None] = None
        self.holder: Internal[core.Holder] = core.Holder(self, False)
        # A static tile on loan: it blocks every group, and turns static again when it can.
        self.lifted: Internal[bool] = False
        # One that could not do so where it came to rest.
        self.stranded: Internal[bool] = False
        self.last_turn: Internal[int] = 0
        self.turn_keeper: Internal[TurnKeeper | None] = None
        # What it does by itself when its keeper gives it a turn. A monster sets it.
        self.turn_handler: Internal[Callable[[], object] | None] = None
        self._storey = 0
        # That of the cell that it came from, for the triggers of leaving that.
        self.storey_left: Internal[int] = 0
        self.membership: Internal[Membership | None] = None

    @property
    def size(self) -> Size:
        """Its width and height in cells. The tile's cell is the top left."""
        return self._size

    @property
    def groups(self) -> frozenset[str]:
        """Its collision groups."""
        return self._groups

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that it stands on."""
        return footprint((self.tile.x, self.tile.y), self._size)

    @property
    def storey(self) -> int:
        """The storey that it stands on; 0 is the ground. Set it to put it on a bridge, or under."""
        return self._storey

    @storey.setter
    def storey(self, storey: int) -> None:
        if not self.occupancy.map.has_surface((self.tile.x, self.tile.y), index(storey)):
            raise ValueError(f"storey {storey} has nothing to stand on under {self.tile!r}")
        if self.reserved is not None:
            raise RuntimeError(f"{self.tile!r} is in mid-step, and cannot change its storey")
        self.put_on_storey(index(storey))

    @property
    def destination(self) -> Cell:
        """The target of the step in progress; at rest, its cell."""
        return (self.claim and self.claim.target) or (self.tile.x, self.tile.y)

    @property
    def sliding(self) -> bool:
        """Whether the step in progress is a slide."""
        return self.claim is not None and self.claim.sliding

    def collides_with(self, other: Occupant) -> bool:
        """Whether the two block each other: they do if they share a group."""
        return self.holder.collides_with(other.holder)

    def obstacles(self) -> set[Cell]:
        """The cells that others hold against it, for a path's `obstacles`."""
        return self.occupancy.against(self)

    @property
    @internal
    def reserved(self) -> Cell | None:
        """The target of its step in progress."""
        return None if self.claim is None else self.claim.target

    @property
    @internal
    def pushed_boxes(self) -> Sequence[Occupant]:
        """Those that its step in progress pushes."""
        return () if self.claim is None else self.claim.boxes

    @property
    @internal
    def pushed_by(self) -> Occupant | None:
        """The one on whose step it travels."""
        carrier = None if self.claim is None else self.claim.carrier
        return None if carrier is None else carrier.walker

    @property
    @internal
    def spot(self) -> Spot:
        """Its `destination`, and its storey there."""
        return (cell := self.destination), self.storey_held(cell)

    @internal
    def storey_held(self, cell: Cell) -> int:
        """The storey on which it holds one of its cells."""
        claim = self.claim
        return claim.storey if claim is not None and claim.target == cell else self._storey

    @internal
    def storey_at(self, cell: Cell) -> int:
        """The storey on which it would be after a step from its destination to a cell."""
        if not (ground := self.occupancy.map).top:
            return 0
        spot = self.spot
        return spot[1] if cell == spot[0] else ground.storey_after(spot, cell, self._size)

    @internal
    def put_on_storey(self, storey: int) -> None:
        """Be on a storey; if that has nothing on its cell, on one that has."""
        tile, ground = self.tile, self.occupancy.map
        if not ground.has_surface((tile.x, tile.y), storey):
            storey = ground.storey_for((tile.x, tile.y), 0)
        if storey != self._storey:
            self._storey = storey
            if self in self.occupancy:
                self.occupancy.hold(self)
            tile.layer.tell_hooks("on_update_tile", tile)

    @internal
    def held_among(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of some cells that other walkers or crowds hold against it."""
        return self.occupancy.among(cells, self)

    @internal
    def regroup(self, groups: Iterable[str]) -> None:
        """Take other collision groups."""
        self._groups = frozenset(groups)
        self.holder.set_groups(interned_groups(self._groups))

    @internal
    def end_step(self) -> bool:
        """Free what its step took, whether that landed or not. Tells whether it was a push."""
        pushed = self.claim is not None and self.claim.release()
        self.occupancy.on_step_end()
        return pushed

    @internal
    def lift_box(self, layer: MapLayer[DynamicTile], cell: Cell) -> Occupant | None:
        """Make a walker of a static box that it is about to push."""
        raise NotImplementedError

    @internal
    def put_down(self, speed: float | None) -> None:
        """A push of it is over: it has arrived at this speed, or with None it has not."""
        raise NotImplementedError


Box = Occupant | tuple[MapLayer[DynamicTile], Cell]
"""What is to be pushed: a walker, or a static tile."""


@dataclass(slots=True)
class Verdict:
    """A step as it was asked for, and the one answer to it."""

    origin: Cell
    target: Cell
    direction: FaceDirection
    face: FaceDirection
    layer: DynamicLayer[DynamicTile]
    sliding: bool
    ignores_terrain: bool
    code: HeroMoveCode = HeroMoveCode.STEP
    blocked: Blocked | None = None
    swept: tuple[Cell, ...] = ()
    """The corners that it passes between, and holds beside its target."""
    boxes: Sequence[Box] = ()
    """What it pushes, nearest first."""
    storey: int = 0
    """The one on which it ends."""


class Claim:
    """A step in progress, from its verdict until `release`. A pushed box has one of its own."""

    __slots__ = (
        "_pushes",
        "boxes",
        "carrier",
        "landing",
        "sliding",
        "storey",
        "swept",
        "target",
        "walker",
    )

    def __init__(
        self,
        walker: Occupant,
        target: Cell,
        storey: int,
        swept: tuple[Cell, ...] = (),
        sliding: bool = False,
    ) -> None:
        self.walker, self.storey, self.swept, self.sliding = walker, storey, swept, sliding
        self.target: Cell | None = target
        """None once the walker has been put anywhere."""
        self.landing = self._pushes = False
        self.boxes: tuple[Occupant, ...] = ()
        self.carrier: Claim | None = None
        """For a box: the claim of its pusher."""

    def lift(self, boxes: Sequence[Box], direction: FaceDirection) -> None:
        """Make static boxes dynamic, and claim every box's next cell."""
        self._pushes, board = True, self.walker.occupancy.map.board
        for entry in boxes:
            box = self.walker.lift_box(*entry) if isinstance(entry, tuple) else entry
            if box is None or box.tile.deleted:
                continue
            box.claim = Claim(box, board.neighbour((box.tile.x, box.tile.y), direction), box.storey)
            box.claim.carrier, box.mover.stepper.move, box.stranded = self, direction, False
            box.occupancy.hold(box)
            # A hook on the box's creation may have ended the step, and the box must still be freed.
            self.walker.claim, self.boxes = self, (*self.boxes, box)

    def show_boxes(self, start: int, duration: int) -> None:
        """Have the boxes be seen to move for as long as their pusher does."""
        for box in self.boxes:
            if box.pushed_by is not None:
                it = box.mover.stepper
                it.timing = 0, Slide(it.move, it.face), start, duration
                it.show()

    def land(self) -> None:
        """Put the boxes on their targets, the farthest first. The walker's own cell comes next."""
        for box in self.boxes[::-1]:
            if box.claim is not None and box.claim.carrier is self:
                box.claim.landing = True
                box.tile.set_pos(*box.destination)
        self.landing = True

    def leave_push(self) -> None:
        """For a box: travel on its pusher's step no longer."""
        if (carrier := self.carrier) is not None:
            carrier.boxes = tuple(box for box in carrier.boxes if box is not self.walker)
            self.carrier = None

    def release(self) -> bool:
        """Free its cells and put down its boxes. Tells whether it was a push."""
        walker, pushed = self.walker, self._pushes
        self.landing = self.sliding = self._pushes = False
        if self.target is not None:
            self.target, self.swept = None, ()
            if not walker.tile.deleted:
                walker.occupancy.hold(walker)
        # Putting one down calls hooks, which may take others out of the push.
        while self.boxes:
            box, self.boxes = self.boxes[-1], self.boxes[:-1]
            arrived = box.claim is not None and box.claim.landing
            box.end_step()
            box.mover.stepper.end_motion()
            box.put_down(walker.mover.current_speed if arrived else None)
        if walker.claim is self:
            walker.claim = None
        return pushed


class Throng(Protocol):
    """A crowd as its floor knows it."""

    holder: core.Holder
    takes_turns: bool

    def see_edit(self, area: Area | None) -> None: ...

    def busy_until(self) -> int: ...

    def release(self) -> None: ...


class Occupancy:
    """One floor's walkers and crowds, over the `map` of its rules. `holdings` has their cells."""

    # The C of plain steps reads these, by name.
    __slots__ = ("__dict__", "holdings", "map")

    def __init__(self, rule_map: RuleMap, on_step_end: Callable[[], object]) -> None:
        self.map, self.on_step_end = rule_map, on_step_end
        self.crowds: tuple[Throng, ...] = ()
        self._had_storeys = bool(rule_map.top)
        self.edits = 0
        """Grows with each edit of the floor's rules."""
        self.holdings = core.Holdings()
        self._walkers: set[Occupant] = set()
        rule_map.on_edit = self._tell_of_edit

    def __contains__(self, walker: Occupant) -> bool:
        return walker in self._walkers

    def claim(self, walker: Occupant, verdict: Verdict) -> Claim:
        """Begin a step that a verdict allows: hold its cells, and lift what it pushes."""
        if walker.claim is not None:  # A subclass's `on_step_settled` has not passed the call on.
            walker.claim.release()
        target = verdict.target
        claim = walker.claim = Claim(walker, target, verdict.storey, verdict.swept, verdict.sliding)
        self.hold(walker)
        if verdict.boxes:
            claim.lift(verdict.boxes, verdict.direction)
        return claim

    def hold(self, walker: Occupant) -> None:
        """From now on, a walker holds the cells under it, those of its claim, and no others."""
        held, claim = walker.cells, walker.claim
        if claim is not None and claim.target is not None:
            held = tuple(dict.fromkeys(held + footprint(claim.target, walker.size) + claim.swept))
        self._walkers.add(walker)
        storeys = tuple(map(walker.storey_held, held)) if self.map.top else ()
        self.holdings.hold(walker.holder, held, storeys)

    def arrive(self, walker: Occupant) -> None:
        """A walker has been put on another cell, so its claim has no target any more."""
        if walker.claim is not None:
            walker.claim.target = None
        self.hold(walker)

    def forget(self, walker: Occupant) -> None:
        """A walker holds nothing."""
        self._walkers.discard(walker)
        self.holdings.forget(walker.holder)

    def clear(self) -> None:
        """Forget all walkers."""
        while self._walkers:
            self.holdings.forget(self._walkers.pop().holder)

    def add_crowd(self, crowd: Throng) -> None:
        """From now on its members hold their cells against the others here."""
        self.crowds += (crowd,)
        self.holdings.admit(crowd.holder)

    def remove_crowd(self, crowd: Throng) -> None:
        """Its members are in nobody's way any more."""
        self.crowds = tuple(it for it in self.crowds if it is not crowd)
        self.holdings.forget(crowd.holder)

    def walkers(self) -> tuple[Occupant, ...]:
        """All, oldest tile first."""
        return tuple(sorted(self._walkers, key=_age))

    def at(self, cell: Cell) -> tuple[Occupant, ...]:
        """Those that hold a cell, oldest tile first."""
        holders = self.holdings.walkers_at(cell)
        return tuple(sorted(holders, key=_age) if len(holders) > 1 else holders)

    def on_storey(self, cell: Cell, storey: int) -> tuple[Occupant, ...]:
        """Those of them that hold it on one storey."""
        there = self.at(cell)
        return (
            tuple(it for it in there if it.storey_held(cell) == storey) if self.map.top else there
        )

    def sources(self, x: int, y: int, storey: int = 0) -> list[Source]:
        """Each rule on a storey of a cell, with those of walkers who only reach into it."""
        every = self.map.sources(x, y, [walker.tile for walker in self.holdings.walkers_at((x, y))])
        return [it for it in every if _storey_of(it, (x, y)) == storey] if self.map.top else every

    def is_crowded(self, cell: Cell, walker: Occupant | None = None) -> bool:
        """Whether a crowd's member holds a cell against a walker, or else against a static box."""
        if walker is None:
            return self.holdings.is_held(None, CROWDS, 0, cell)
        return self.holdings.is_held(walker.holder, CROWDS, walker.storey_at(cell), cell)

    def among(self, cells: Iterable[Cell], walker: Occupant) -> list[Cell]:
        """Those of some cells that are held by anyone whom a walker collides with."""
        is_held, holder, storey_at = self.holdings.is_held, walker.holder, walker.storey_at
        if self.map.top:
            return [it for it in cells if is_held(holder, WALKERS | CROWDS, storey_at(it), it)]
        return [it for it in cells if is_held(holder, WALKERS | CROWDS, 0, it)]

    def against(self, walker: Occupant) -> set[Cell]:
        """All such cells of the floor."""
        taken = self.on_any_storey(walker)
        return set(self.among(taken, walker)) if self.map.top else taken

    def on_any_storey(self, walker: Occupant) -> set[Cell]:
        """The cells that others hold against a walker, were it on their storey."""
        box = self.map.box if self.crowds else NOWHERE
        return self.holdings.held_cells(walker.holder, WALKERS | CROWDS, ANY_STOREY, box)

    def _tell_of_edit(self, area: Area | None) -> None:
        self.edits += 1
        for crowd in self.crowds:
            crowd.see_edit(area)
        if self._had_storeys or self.map.top:  # Those on a bridge that is gone fall.
            if self._had_storeys != bool(self.map.top):
                self._had_storeys = bool(self.map.top)
                for walker in self._walkers:
                    self.hold(walker)
            for walker in self.walkers():
                walker.put_on_storey(walker.storey)


@lru_cache(maxsize=256)
def interned_groups(groups: frozenset[str]) -> tuple[object, ...]:
    """Groups as a `Holder` takes them."""
    return tuple(_GROUP_NAMES.setdefault(name, name) for name in groups)


def _storey_of(source: Source, cell: Cell) -> int:
    rule, _, _, tile = source
    return rule.storey if tile is None or tile.walker is None else tile.walker.storey_held(cell)


def _age(walker: Occupant) -> int:
    return walker.tile.id
