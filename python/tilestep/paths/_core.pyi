from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..grid import Cell

_Cells = tuple[Cell, ...]
_Pair = tuple[float, float]
_Box = tuple[float, float, float, float]
_T = TypeVar("_T")

def create(
    width: int, height: int, origin: Cell, shaped: bool, six: bool, vertical: bool, layout: int, /
) -> object: ...
def get_cell(map: object, cell: Cell, /) -> tuple[float, int]: ...
def set_cell(map: object, x: int, y: int, cost: float, mask: int, flags: int, /) -> None: ...
def set_area(
    map: object,
    x: int,
    y: int,
    width: int,
    height: int,
    costs: NDArray[np.float64],
    mask: int,
    flags: NDArray[np.uint32],
    /,
) -> None: ...
def fits(map: object, cell: Cell, size: Cell, obstacles: _Cells, /) -> bool: ...
def can_step(
    map: object, cell: Cell, direction: int, diagonals: int, size: Cell, obstacles: _Cells, /
) -> bool: ...
def find(
    map: object,
    start: Cell,
    goal: Cell,
    diagonals: int,
    arrive: int,
    size: Cell,
    goal_size: Cell,
    obstacles: _Cells,
    budget: int,
    fast: bool,
    /,
) -> tuple[int, _Cells, float]: ...
def fill_field(
    map: object,
    goals: _Cells,
    diagonals: int,
    size: Cell,
    obstacles: _Cells,
    limit: float,
    costs: NDArray[np.float64],
    directions: NDArray[np.uint8],
    /,
) -> None: ...
def line_of_sight(map: object, one: Cell, other: Cell, /) -> bool: ...
def field_of_view(map: object, cell: Cell, radius: float, /) -> _Cells: ...
def solid_cells(map: object, /) -> bytes: ...
def storey_after(maps: tuple[object, ...], cell: Cell, storey: int, target: Cell, /) -> int: ...
def step_across(
    maps: tuple[object, ...],
    cell: Cell,
    storey: int,
    direction: int,
    diagonals: int,
    obstacles: tuple[_Cells, ...],
    /,
) -> bool: ...
def search_across(
    maps: tuple[object, ...],
    start: Cell,
    start_storey: int,
    goal: Cell,
    goal_storey: int,
    diagonals: int,
    arrive: int,
    size: Cell,
    goal_size: Cell,
    obstacles: tuple[_Cells, ...],
    budget: int,
    limit: float,
    /,
) -> tuple[int, list[tuple[Cell, float, int]]]: ...
def create_agenda(now: int, /) -> object: ...
def add_dates(
    agenda: object, minds: NDArray[np.void], rows: NDArray[np.int64], count: int, /
) -> None: ...
def write_minds(agenda: object, poses: NDArray[np.void], minds: NDArray[np.void], /) -> None: ...
def recall(
    agenda: object, minds: NDArray[np.void], size: int, rows: NDArray[np.int64], count: int, /
) -> None: ...
def is_due(agenda: object, until: int, /) -> bool: ...
def has_events(agenda: object, /) -> bool: ...
def take_events(agenda: object, /) -> bytes: ...
def run_crowds(crowds: list[tuple[object, ...]], until: int, /) -> None: ...

# Of actors/_index/native.

class SpatialHash(Generic[_T]):
    """A coarse grid of items. Its dicts are ordered sets, and only to be read."""

    key: Any
    members: dict[_T, None]
    def __init__(self, key: object = None, /) -> None: ...
    def add(self, item: _T, box: _Box, /) -> None: ...
    def remove(self, item: _T, box: _Box, /) -> None:
        """Take out an item that was added once, with this box."""
    def near(self, box: _Box, /) -> dict[_T, None]:
        """All that touch a box, and perhaps others."""

class Place:
    """An entity's box and its way. Setting a field does not file it anew."""

    id: int
    kind: str
    floor: str
    tile: Any
    tile_id: int | None
    point: _Pair
    """With a tile, the centre on the tile's cell, which a step changes on landing."""
    size: _Pair
    velocity: _Pair
    spatial: bool
    removed: bool
    listed: bool
    def __init__(
        self,
        index: object,
        id: int,
        kind: str,
        floor: str,
        point: _Pair,
        size: _Pair,
        tile: object,
        tile_id: int | None,
        /,
    ) -> None: ...
    def position(self) -> _Pair:
        """Its centre now."""
    def position_at(self, microseconds: int, /) -> _Pair:
        """Its centre at a time, along the step in progress and the one before."""
    def move_to(self, point: _Pair, /) -> None:
        """Put the centre of one that has no tile on a point."""
    def relist(self) -> None:
        """Follow a change of its floor, or of whether it is anywhere at all."""
    def forget(self) -> None:
        """Be removed, from an index that has been cleared."""
    def leave_tile(self) -> None:
        """Stay where it is now."""
    def pace(self) -> _Pair:
        """The velocity of its tile's step, or else its `velocity`."""

class Survey:
    """Some places by the cells that they have now. A walker counts as where its step ends."""

    def __init__(self, places: dict[Place, None], /) -> None: ...
    def near(self, walker: object, cells: float, /) -> list[Place]:
        """All that were at most so many columns and rows from a walker, and perhaps others."""

class Wakes:
    """A row of entries, each with a time. What an entry holds is loaded just before its turn."""

    def append(self, entry: tuple[Any, ...], /) -> int:
        """Add one that is due, and give its place."""
    def set_time(self, place: int, time: int, /) -> None: ...
    def strike(self, place: int, /) -> None:
        """Drop an entry. The others keep their places."""
    def due(self, now: int, /) -> Iterator[tuple[Any, ...]]:
        """Of the present entries, each whose time has come when its turn does."""

class Follower:
    """Keeps the `places` of each tile's id with that tile. It must be its layer's first hook."""

    def __init__(self, places: dict[int, tuple[Place, ...]], tick_rate: int, /) -> None: ...
    def on_move_tile(self, tile: object, from_x: int, from_y: int, layer: object, /) -> None: ...
    def on_tile_motion(self, tile: object, motion: object, layer: object, /) -> None: ...
    def settle(self, place: Place, tile: object, /) -> None:
        """Give a place the cell and the step of a tile."""
    def begin_landings(self) -> dict[int, float]:
        """A dict that it keeps up: by tick, the most cells that a step which lands then covers."""
    def end_landings(self) -> None:
        """Keep that dict up no longer."""

def places_touching(
    places: SpatialHash[Place], left: float, top: float, right: float, bottom: float, /
) -> list[Place]:
    """All that touch a box, and some that are close to it."""

# Of collision/native.

class Course:
    """A body's state, and its straight way within a tick."""

    entity: Any
    place: Place
    born: int
    gravity: _Pair
    left: float
    """The distance that it may still travel."""
    live: bool
    spent: bool
    grounded: bool
    on_halt: Callable[[], None] | None
    """For a stop or the limit. As a hook it would leave a cycle for the collector on each throw."""
    passed: frozenset[tuple[str, int]]
    """The members that it will not meet again, by their crowd's key and their id."""
    def __init__(self, entity: object, place: Place, born: int, /) -> None: ...
    def come_alive(self) -> None:
        """Take part in ticks, with its entity's size."""
    def holds(self) -> bool:
        """Whether nobody has moved or removed its entity meanwhile."""
    def pace(self) -> _Pair:
        """Its entity's velocity, unless it has to stay where it is."""
    def lay_against(self, wall: _Box, normal: Cell, /) -> None:
        """Take the rounding error out of a stop."""
    def block(self, normal: Cell, other: _Pair, /) -> bool:
        """Slow it along the normal to a stop, or to the pace at which the other gives way."""

class Forecast:
    """Begins a tick for all bodies, and finds their events."""

    def __init__(
        self,
        surroundings: object,
        bodies: dict[int, Any],
        partners: dict[int, dict[int, bool]],
        handlers: dict[str, Any],
        solid: dict[int, bool],
        start: int,
        end: int,
        margin: float,
        /,
    ) -> None: ...
    def __iter__(self) -> Iterator[tuple[Course, Any, int, bool, Cell, _Pair]]:
        """Of each event that still holds: the course, what it meets or None for its limit, the
        time, whether they overlap, the normal, and the other's velocity.
        """
    def bring(self, course: Course, /) -> None:
        """Advance a course to the current event."""
    def turn(self, course: Course, /) -> None:
        """Have it begin anew from there."""
    def go_on(self) -> None:
        """Turn those of the current contact that something has changed since `bring`."""
    def finish(self) -> None:
        """Advance all to the end of the tick."""

# Of world/native and history/_undo/native.

class Imprint:
    def __init__(self, plans: dict[type, Any], /) -> None: ...
    def stamp(self, value: object, /) -> object:
        """The same object as the last time, if all that it finds in the value is as it was."""

def sorted_json(value: object, /) -> bytes | None:
    """With no spaces. None for what is not ordinary plain data, as with the next two."""

def ordered_json(value: object, /) -> bytes | None: ...
def plain_copy(value: object, /) -> Any: ...
def read_fields(thing: object, fields: tuple[Any, ...], plain: object, /) -> dict[str, Any]: ...
def shared_ends(one: bytes, other: bytes, /) -> tuple[int, int]:
    """How many bytes at their start are the same, and how many of the rest at their end."""

def generator_imprint(generator: object, /) -> bytes:
    """Equal while a `random.Random` keeps its words and its place in them."""

# Of motion/_rules/native and nodes/_views/native.

_Area = tuple[int, int, int, int]

class Holder:
    """A walker or a crowd as `Holdings` know it."""

    def __init__(self, owner: object, is_crowd: bool, /) -> None: ...
    def set_groups(self, groups: tuple[object, ...], /) -> None:
        """Equal names must be one object."""
    def collides_with(self, other: Holder, /) -> bool: ...
    def lend_bits(self, bits: NDArray[np.uint64], box: _Area, /) -> None:
        """A crowd holds the cells of a box whose bits are set, whenever it is asked."""
    def drop_bits(self) -> None:
        """Whoever next needs them asks for the owner's `ground`, which must lend new ones."""

class Holdings:
    """Who holds which cells of a floor. An `asker` of None is a static box; a storey of -1 any."""

    def hold(self, walker: Holder, cells: _Cells, storeys: tuple[int, ...], /) -> None:
        """From now on it holds these cells and no others. Without `storeys`, on the ground."""
    def admit(self, crowd: Holder, /) -> None: ...
    def forget(self, holder: Holder, /) -> None: ...
    def walkers_at(self, cell: Cell, /) -> list[Any]:
        """In no order."""
    def is_held(self, asker: Holder | None, whom: int, storey: int, cell: Cell, /) -> bool: ...
    def held_cells(self, asker: Holder, whom: int, storey: int, near: _Area, /) -> set[Cell]:
        """All that are held against the asker; of crowds, only those in `near`."""
    def held_pairs(self, asker: Holder, whom: int, storey: int, near: _Area, /) -> bytes:
        """The same as pairs of int32, perhaps with repeats."""
    def packed_obstacles(self, asker: Holder, spared: _Cells, near: _Area, /) -> Any:
        """Those of walkers, less `spared`, and of crowds in `near`, as the first obstacle."""

def held_around(walker: object, reach: int, /) -> list[Cell]:
    """The ground's cells near a walker's destination that are held against it, if a map has any."""

def learn(known: Mapping[str, object], /) -> None: ...
def warm_steps(scheduler: object, until: int, /) -> None:
    """Have the processor fetch what the steps that end by then will touch."""

def judge_walk(walker: object, origin: Cell, target: Cell, direction: int, /) -> int | None:
    """The verdict of `judge_step`; None for a step that only the rules in Python can judge."""

def create_easel(
    set_transform: tuple[int, int, int],
    clear: tuple[int, int, int],
    add_region: tuple[int, int, int],
    looks: dict[int, bytes],
    restyle: Callable[[int, int], object],
    is_start_heard: Callable[[], bool],
    is_end_heard: Callable[[], bool],
    on_move_tile: object,
    on_tile_motion: object,
    /,
) -> Any: ...
