"""Looks a layout over before play, for the editor's warnings and drop-downs and for a bake."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from ..._data.words import nearest, quoted, unknown
from ..._dataclass import dataclass
from ...motion import Realm
from ...stories import Place, Stories
from ...stories._internal import HERO, slip_of
from ...world import World
from .._level.level import Level
from .footing import TileNames, off_the_map
from .setting_up import Placement
from .specs import FigureSpec, Layout, PieceKind, PieceSpec, Problem, Spot

_ENDINGS = ("won", "lost")


@dataclass(frozen=True, slots=True)
class GameCode:
    """What can be told of a game's scripts without running them."""

    words: frozenset[str] = frozenset()
    """The names that they mention. The code may do anything with those, so none is doubted."""
    stories: tuple[str, ...] = ()


class Review:
    """A layout is placed in a world that is then thrown away, and none of the game's code runs."""

    def __init__(
        self,
        levels: Mapping[str, Level],
        tiles: TileNames,
        layout: Layout,
        code: GameCode,
        *,
        has_box: bool,
        missing_media: Callable[[str, str], str | None] = lambda kind, name: None,
    ) -> None:
        """`missing_media(kind, name)` says why a "sound" or a "portrait" will not be found."""
        realm = Realm(World())
        stories = Stories.of(realm.world)
        for name, level in levels.items():
            for layer in level.build(realm).layers:
                stories.tiles.update(tiles(name, layer.name))
        self._layout, self._words, self._realm = layout, code.words, realm
        placed = self._placed = Placement(realm, layout, tiles, {}, lambda path: None)
        files = [name for book in placed.scripts.books for name in book.stories]
        actors = [it.actor_name for it in layout.figures]
        self.names: dict[str, list[str]] = {
            "story": [*files, *code.stories],
            "plan": list(stories.plans),
            "tile": list(stories.tiles),
            "floor": list(levels),
            "stat": list(stories.stats),
            "place": list(stories.places),
            "door": [it.spot.name for it in layout.pieces if it.kind is PieceKind.DOOR],
            "flag": self._known("set flag", stories.flags, [it.sets_flag for it in layout.pieces]),
            "figure": self._known("add figure", [HERO], actors, stories.tiles),
            "item": self._known("give", stories.items, *(it.items for it in layout.figures)),
        }
        """What is known of each kind."""
        declared = [*stories.items, *stories.stats, *(n for it in layout.figures for n in it.items)]
        doubts = [*self._unknown_names(), *self._misspelt_gifts(declared), *self._crowded_cells()]
        for path, where, (kind, name, _, _) in placed.scripts.needs:
            if kind in ("sound", "portrait") and (missing := missing_media(kind, name)):
                doubts.append(Problem(path, f"{where}: {missing}"))
        for footing in placed.footings.values():
            causes = footing.doubt(), *self._piece_doubts(footing.spec)
            doubts += [Problem(footing.spec.spot.path, it) for it in causes if it]
        for figure in layout.figures:
            doubts += [Problem(figure.spot.path, it) for it in self._figure_doubts(figure)]
        talkers = [
            *placed.scripts.talkers,
            *(it.spot.path for it in layout.figures if it.has_dialogue),
        ]
        cause = "it has something to say, but the world has no DialogueBox; add one below its node"
        doubts += [Problem(path, cause) for path in talkers if not has_box]
        self.problems = list(dict.fromkeys([*placed.problems, *doubts]))
        realm.world.close()

    def _known(self, kind: str, *others: Iterable[str]) -> list[str]:
        names = [need.name for _, _, need in self._placed.scripts.needs if need.kind == kind]
        for each in others:
            names += each
        return sorted(set(filter(None, names)))

    def _lacks(self, kind: str, name: str) -> bool:
        """A name of "*" is one that a script works out, and so may be any."""
        known = self.names[kind]
        return bool(name) and not (name in known or name in self._words or "*" in known)

    def _about(self, kind: str, name: str) -> str:
        meant = nearest(name, self.names[kind])
        guess = f"did you mean {quoted(meant)}?" if meant else ""
        if kind == "flag":
            advice = f'name it in a Sets Flag, or write "set: flags.{name} = true"'
            return f"nothing sets the flag {quoted(name)}; {guess or advice}"
        if kind == "item":
            advice = "place a pick-up or a chest with it, or list it in the world's Story Items"
            return f"nothing gives the item {quoted(name)}; {guess or advice}"
        export = {"story": "Story Files", "stat": "Story Stats", "plan": "Plans File"}.get(kind)
        hint = f"; see {export} on the world's node" if export and not self.names[kind] else ""
        return unknown(kind, name, self.names[kind]) + hint

    def _unknown_names(self) -> Iterator[Problem]:
        for path, where, (kind, name, _, _) in self._placed.scripts.needs:
            if kind in self.names and self._lacks(kind, name):
                yield Problem(path, f"{where}: {self._about(kind, name)}")
            elif kind == "event" and name not in _ENDINGS and name not in self._words:
                meant = {"win": "won", "lose": "lost"}.get(name.lower(), name.lower())
                if meant in _ENDINGS:
                    yield Problem(path, f'{where}: to end the game, write "event: {meant}"')
        for lore in self._layout.lores:
            for item, tile in lore.items.items():
                if not tile.startswith("res://") and self._lacks("tile", tile):
                    yield Problem(lore.path, f"Story Items, {item}: {self._about('tile', tile)}")

    def _misspelt_gifts(self, declared: list[str]) -> Iterator[Problem]:
        """An item needs no declaring, so only a likely slip counts, for which nothing asks."""
        keys = (it.key for it in self._layout.pieces)
        meaningful = {"*", *self._known("item", declared, keys), *self._words}
        for path, where, (kind, name, _, _) in self._placed.scripts.needs:
            if kind == "give" and name not in meaningful and (meant := slip_of(name, declared)):
                cause = f"nothing defines or uses the item {quoted(name)}"
                yield Problem(path, f"{where}: {cause}; did you mean {quoted(meant)}?")

    def _crowded_cells(self) -> Iterator[Problem]:
        solid = (PieceKind.DOOR, PieceKind.CHEST, PieceKind.SWITCH, PieceKind.SIGN)
        spots = [it.spot for it in self._layout.pieces if it.kind in solid]
        taken: dict[Place, Spot] = {Place(it.floor, *it.cell): it for it in spots}
        for figure in (it for it in self._layout.figures if not it.in_party):
            spot = figure.spot
            for cell in spot.cells():
                if (other := taken.setdefault(Place(spot.floor, *cell), spot)) is not spot:
                    yield Problem(spot.path, f"{other.path} is on the same cell; move one of them")

    def _piece_doubts(self, spec: PieceSpec) -> Iterator[str]:
        if self._lacks("item", spec.key):
            yield f"Key: {self._about('item', spec.key)}"
        if self._lacks("flag", spec.needs_flag):
            yield f"Needs Flag: {self._about('flag', spec.needs_flag)}"
        if spec.words.story and spec.words.lines.strip() and spec.kind is not PieceKind.CHEST:
            yield "its Story Name runs in place of its Story Lines; clear one of them"
        terrain = self._realm.terrain(spec.spot.floor)
        if spec.kind is PieceKind.ZONE and not any(
            terrain.in_bounds(*c) for c in spec.spot.cells()
        ):
            yield off_the_map(spec.spot.cell, spec.spot)
        is_idle = not (spec.words or spec.sets_flag or spec.targets or spec.item)
        is_the_games = spec.is_scripted or len(spec.properties) > 1 or self._is_named(spec.spot)
        if is_the_games:
            return
        if spec.kind is PieceKind.DOOR:
            switches = (it for it in self._layout.pieces if it.kind is not PieceKind.STAIRS)
            is_linked = any(spec.spot.name in it.targets for it in switches)
            if not (spec.key or spec.unlocked or spec.needs_flag or is_linked):
                yield (
                    "nothing opens this door; give it a Key or a Needs Flag, tick Unlocked, or "
                    "pick it in the Doors of a plate or a switch"
                )
        elif is_idle and spec.kind in (PieceKind.PLATE, PieceKind.SWITCH):
            yield "it does nothing; pick its Doors, or give it a Sets Flag or Story Lines"
        elif is_idle and spec.kind in (PieceKind.SIGN, PieceKind.ZONE):
            yield "it does nothing; type its Story Lines, or pick a Story Name"
        elif spec.kind is PieceKind.CHEST and not spec.item and _tells_of_loot(spec):
            yield "it is empty; pick an Item, or change its Story Lines"

    def _figure_doubts(self, spec: FigureSpec) -> Iterator[str]:
        spot, figures = spec.spot, self._layout.figures
        if not self._realm.terrain(spot.floor).in_bounds(*spot.cell):
            yield off_the_map(spot.cell, spot)
        if spec.plan_name and spec.goals:
            yield "its Plan Name is walked in place of its Waypoints; clear one of them"
        if spec.seen and not spec.sight:
            yield "it has a script for seeing the hero, but no Sight; give it some cells of that"
        for words, label in (spec.words, "Story Name"), (spec.seen, "Seen Story"):
            if words.story and words.lines.strip():
                yield f"its {label} runs in place of its lines; clear one of them"
        if spec.words and spec.has_dialogue:
            yield "its story runs in place of its Dialogue; clear one of them"
        twins = (it for it in figures if it is not spec and it.spot.floor == spot.floor)
        if spec.words and any(it.actor_name == spec.actor_name for it in twins):
            yield f"another figure of this floor is called {quoted(spec.actor_name)}; rename one"
        if spec.kind != "npc" or spec.is_scripted or self._is_named(spot):
            return
        told = (it for book in self._placed.scripts.books for it in book.stories.values())
        has_page = any(
            (it.on or it.name) == "talk" and it.who in ("", spec.actor_name) for it in told
        )
        if spec.sight and not spec.seen:
            yield "nothing happens when it sees the hero; type its Seen Lines, or set Sight to 0"
        if not (spec.words or spec.has_dialogue or has_page or spec.in_party or spec.sight):
            yield "it has nothing to say; type its Story Lines, or pick a Story Name"

    def _is_named(self, spot: Spot) -> bool:
        return spot.name.rpartition("/")[2] in self._words


def _tells_of_loot(spec: PieceSpec) -> bool:
    return spec.by_hand and not spec.words.story and "{loot}" in spec.words.lines
