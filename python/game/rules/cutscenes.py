"""Cutscenes: the stories of data/cutscenes.yaml, the markers that begin them, and their cast."""

from collections.abc import Callable, Mapping

from tilestep import Cell, Conversations, Plan, Speed, Stories, StoryScript, load_stories, story

from .hero import Hero
from .markers import Markers
from .settings import Settings
from .tiles import Tiles


class Cutscenes:
    """Plays each marker's story once. Being a story, it goes on after a load or an undo."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        plans: Mapping[str, Plan],
        settings: Settings,
        emit: Callable[[str, Cell | None], None],
        on_end: Callable[[], None],
    ) -> None:
        self._hero, self._tiles, self._markers = hero, tiles, markers
        self._settings, self._emit, self._on_end = settings, emit, on_end
        self.book = load_stories("res://data/cutscenes.yaml")
        self.stories = Stories.of(hero.world)
        self.stories.add(self.book, story(self._play, name="cutscene"))
        self.stories.plans.update(plans)
        Conversations.of(hero.world).add_hook(on_sound=self._sound)
        hero.walker.mover.add_hook(on_step_end=self._begin_if_near)
        hero.world.add_hook(on_restore=self._begin_if_near)

    def set_stage(self) -> None:
        """Replace the last floor's figures by those of this floor's `cast` markers."""
        for floor in self._markers.floors:
            for walker in self._hero.realm.terrain(floor).walkers:
                if walker.mover.get_config().allow_out_bound:  # Nobody else may leave the map.
                    walker.tile.delete()
        for marker in self._markers.having("cast"):
            name = marker.properties["cast"]
            tile = self._tiles.create(name, marker.cell, marker.properties.get("face", "down"))
            walker = self._hero.realm.add(tile, size=self._settings.cast_sizes.get(name, (1, 1)))
            walker.mover.config(ignore_terrain=True, allow_out_bound=True)
        self._begin_if_near()

    def _begin_if_near(self, *_: object) -> None:
        for marker in self._markers.in_range("cutscene"):
            name = marker.properties["cutscene"]
            if not self.stories.busy and not self.stories.flags[f"seen_{name}"]:
                self.stories.flags[f"seen_{name}"] = True
                self.stories.start("cutscene", name=name)

    async def _play(self, s: StoryScript, name: str) -> None:
        await s.call(name)
        await s.move("hero", [Speed(self._settings.step_time)])
        s.do(self._on_end)  # Nobody has to watch it twice.

    def _sound(self, name: str) -> None:
        figure = self.stories.focus
        self._emit(name, None if figure is None else (figure.x, figure.y))
