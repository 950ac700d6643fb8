"""Cutscenes: mover plans with lines between them, from data/cutscenes.yaml."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from tilestep import (
    ActorSystem,
    Cell,
    Conversations,
    Dialogue,
    DynamicTile,
    NpcActor,
    ObjectMoveStep,
    Speed,
    load_data,
)

from .hero import Hero
from .markers import Markers
from .monster import monsters_near
from .settings import Seconds, Settings
from .tiles import Tiles


@dataclass(frozen=True, slots=True)
class Beat:
    """One entry of a cutscene. Its keys act in this order."""

    look: str | None = None
    event: str | None = None
    move: str | None = None
    plan: Annotated[str, "plan"] | None = None
    say: Annotated[str, "dialogue"] | None = None
    speaker: str = ""
    wait: Seconds = 0
    remove: str | None = None

    def __post_init__(self) -> None:
        if (self.move is None) != (self.plan is None):
            raise ValueError('"move" and "plan" go together, as in {move: king, plan: leave}')


@dataclass(frozen=True, slots=True)
class CutsceneFile:
    cutscenes: Mapping[str, tuple[Beat, ...]]


class Cutscenes:
    """Plays each marker's cutscene once. Its place is state, so it goes on after a load."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        plans: Mapping[str, Iterable[ObjectMoveStep]],
        dialogues: Mapping[str, Dialogue],
        settings: Settings,
        emit: Callable[[str, Cell | None], None],
        on_end: Callable[[], None],
    ) -> None:
        self._hero, self._world, self._tiles, self._markers = hero, hero.world, tiles, markers
        self._plans, self._dialogues, self._settings = plans, dialogues, settings
        self._emit, self._on_end = emit, on_end
        names = {"plan": list(plans), "dialogue": list(dialogues)}
        self.scripts = load_data("res://data/cutscenes.yaml", CutsceneFile, names=names).cutscenes
        self.playing: str | None = None
        self._seen: list[str] = []
        self._cast: dict[str, int] = {}
        self._beat = self._step = 0
        self._looks_at: str | None = None
        self._world.add_state("cutscenes", self)
        self._world.add_hook(on_restore=lambda _: self._resume())
        self._hero.walker.mover.add_hook(on_step_end=self._begin_if_near)

    @property
    def focus(self) -> DynamicTile | None:
        """Whom the camera should show."""
        return None if self._looks_at is None else self._figure(self._looks_at)

    def set_stage(self) -> None:
        """Replace the last floor's figures by those of this floor's `cast` markers."""
        for floor in self._markers.floors:
            for walker in list(self._hero.realm.terrain(floor).walkers):
                if walker.tile.id in self._cast.values():
                    walker.tile.delete()
        self._cast = {}
        for marker in self._markers.having("cast"):
            name = marker.properties["cast"]
            tile = self._tiles.create(name, marker.cell, marker.properties.get("face", "down"))
            walker = self._hero.realm.add(tile, size=self._settings.cast_sizes.get(name, (1, 1)))
            walker.mover.config(ignore_terrain=True, allow_out_bound=True)
            self._cast[name] = tile.id
        self._begin_if_near()

    def snapshot(self) -> dict[str, Any]:
        return {
            "playing": self.playing,
            "place": [self._beat, self._step],
            "looks_at": self._looks_at,
            "seen": list(self._seen),
            "cast": dict(self._cast),
        }

    def restore(self, data: dict[str, Any]) -> None:
        self.playing, self._looks_at = data["playing"], data["looks_at"]
        self._beat, self._step = data["place"]
        self._seen, self._cast = list(data["seen"]), dict(data["cast"])

    def _begin_if_near(self, *_: object) -> None:
        for marker in self._markers.in_range("cutscene"):
            name = marker.properties["cutscene"]
            if self.playing is None and name not in self._seen:
                self.playing, self._beat, self._step = name, 0, 0
                self._seen.append(name)
                self._resume()

    def _resume(self) -> None:
        if self.playing is not None:
            self._world.spawn(self._play(self.playing))

    async def _play(self, name: str) -> None:
        beats = self.scripts[name]
        with self._hero.steering.lock():
            await self._hero.at_rest()
            while self._beat < len(beats):
                await self._act(beats[self._beat])
                self._beat, self._step = self._beat + 1, 0
            await self._hero.walker.mover.push([Speed(self._settings.step_time)]).run()
        self.playing = self._looks_at = None
        self._on_end()  # Nobody has to watch it twice.

    async def _act(self, beat: Beat) -> None:
        self._looks_at = beat.look or self._looks_at
        if beat.event and not self._step:
            figure = self.focus
            self._emit(beat.event, None if figure is None else (figure.x, figure.y))
        if beat.move and beat.plan and (figure := self._figure(beat.move)):
            # Step by step, so that a save knows which of them are done.
            for step in list(self._plans[beat.plan])[self._step :]:
                await figure.mover.push([step]).run()
                self._step += 1
        if beat.say:
            talks, dialogue = Conversations.of(self._world), self._dialogues[beat.say]
            await talks.talk(dialogue, self._hero.player.inventory, beat.speaker)
        if beat.wait:
            await self._world.sleep(beat.wait)
        if beat.remove in self._cast and (figure := self._figure(beat.remove)):
            figure.delete()

    def _figure(self, name: str) -> DynamicTile | None:
        """The hero, one of the cast, or an actor of this floor. None if there is no such one."""
        if name == "hero":
            return self._hero.walker.tile
        if name in self._cast:
            return self._hero.walker.tile.layer.get_dynamic(self._cast[name])
        people = [it for it in ActorSystem.of(self._world).actors if isinstance(it, NpcActor)]
        entities = [it.entity for it in people if it.spec.name == name]
        entities += [it.entity for it in monsters_near(self._hero) if it.monster_id == name]
        return next((it.tile for it in entities if it and it.floor == self._hero.floor), None)
