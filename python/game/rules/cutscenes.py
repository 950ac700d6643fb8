"""Cutscenes: a zone begins each story of data/cutscenes.yaml, and this supplies its cast."""

from collections.abc import Callable

from tilestep import Cell, Conversations, PieceKind, Pieces, Stories

from .hero import Hero
from .markers import Markers
from .settings import Settings
from .tiles import Tiles


class Cutscenes:
    """Answers a story's steps `sound` and `event: checkpoint`, and places the `cast` markers."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        settings: Settings,
        emit: Callable[[str, Cell | None], None],
        checkpoint: Callable[[], None],
    ) -> None:
        self._hero, self._tiles, self._markers = hero, tiles, markers
        self._settings, self._emit, self._checkpoint = settings, emit, checkpoint
        self.stories = Stories.of(hero.world)
        self._zones = {it.name for it in Pieces.of(hero.world) if it.kind is PieceKind.ZONE}
        Conversations.of(hero.world).add_hook(on_sound=self._sound, on_event=self._event)

    @property
    def playing(self) -> bool:
        """Whether a zone's story is under way. That of a sign or a guard is no cutscene."""
        return not self._zones.isdisjoint(self.stories.running)

    def set_stage(self) -> None:
        """Replace the last floor's figures by those of this floor's `cast` markers."""
        for floor in self._markers.floors:
            for walker in self._hero.realm.terrain(floor).walkers:
                if walker.mover.get_config().allow_out_bound:  # Nobody else may leave the map.
                    walker.tile.delete()
        for marker in self._markers.having("cast"):
            name = marker.properties["cast"]
            tile = self._tiles.create(name, marker.cell)
            walker = self._hero.realm.add(tile, size=self._settings.cast_sizes.get(name, (1, 1)))
            walker.mover.config(ignore_terrain=True, allow_out_bound=True)

    def _event(self, name: str) -> None:
        if name == "checkpoint":
            self._checkpoint()

    def _sound(self, name: str) -> None:
        figure = self.stories.focus
        self._emit(name, None if figure is None else (figure.x, figure.y))
