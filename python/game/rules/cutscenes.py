"""Cutscenes: mover plans with lines between them, from data/cutscenes.yaml."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from tilestep import ActorSystem, DynamicTile, NpcActor, Speed, load_data

from .settings import Seconds

if TYPE_CHECKING:
    from .dungeon import Dungeon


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

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._world = dungeon, dungeon.world
        names = {"plan": list(dungeon.plans), "dialogue": list(dungeon.dialogues)}
        self.scripts = load_data("res://data/cutscenes.yaml", CutsceneFile, names=names).cutscenes
        self.playing: str | None = None
        self._seen: list[str] = []
        self._cast: dict[str, int] = {}
        self._beat = self._step = 0
        self._looks_at: str | None = None
        self._world.add_state("cutscenes", self)
        self._world.add_hook(on_restore=lambda _: self._resume())
        dungeon.hero.mover.add_hook(on_step_end=self._begin_if_near)

    @property
    def focus(self) -> DynamicTile | None:
        """Whom the camera should show."""
        return None if self._looks_at is None else self._figure(self._looks_at)

    def set_stage(self) -> None:
        """Replace the last floor's figures by those of this floor's `cast` markers."""
        dungeon = self._dungeon
        for floor in dungeon.scene.floors:
            for walker in list(dungeon.realm.terrain(floor).walkers):
                if walker.tile.id in self._cast.values():
                    walker.tile.delete()
        self._cast = {}
        for marker in dungeon.markers("cast"):
            name = marker.properties["cast"]
            tile = dungeon.tiles.create(name, marker.cell, marker.properties.get("face", "down"))
            walker = dungeon.realm.add(tile, size=dungeon.settings.cast_sizes.get(name, (1, 1)))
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
        for marker in self._dungeon.markers_in_range("cutscene"):
            name = marker.properties["cutscene"]
            if self.playing is None and name not in self._seen:
                self.playing, self._beat, self._step = name, 0, 0
                self._seen.append(name)
                self._resume()

    def _resume(self) -> None:
        if self.playing is not None:
            self._world.spawn(self._play(self.playing))

    async def _play(self, name: str) -> None:
        dungeon, beats = self._dungeon, self.scripts[name]
        with dungeon.steering.lock():
            await dungeon.hero_at_rest()
            while self._beat < len(beats):
                await self._act(beats[self._beat])
                self._beat, self._step = self._beat + 1, 0
            await dungeon.hero.mover.push([Speed(dungeon.settings.step_time)]).run()
        self.playing = self._looks_at = None
        dungeon.checkpoint()  # Nobody has to watch it twice.

    async def _act(self, beat: Beat) -> None:
        dungeon = self._dungeon
        self._looks_at = beat.look or self._looks_at
        if beat.event and not self._step:
            figure = self.focus
            dungeon.emit(beat.event, None if figure is None else (figure.x, figure.y))
        if beat.move and beat.plan and (figure := self._figure(beat.move)):
            # Step by step, so that a save knows which of them are done.
            for step in list(dungeon.plans[beat.plan])[self._step :]:
                await figure.mover.push([step]).run()
                self._step += 1
        if beat.say:
            dialogue = dungeon.dialogues[beat.say]
            await dungeon.talks.talk(dialogue, dungeon.player.inventory, beat.speaker)
        if beat.wait:
            await self._world.sleep(beat.wait)
        if beat.remove in self._cast and (figure := self._figure(beat.remove)):
            figure.delete()

    def _figure(self, name: str) -> DynamicTile | None:
        """The hero, one of the cast, or an actor of this floor. None if there is no such one."""
        dungeon = self._dungeon
        if name == "hero":
            return dungeon.hero.tile
        if name in self._cast:
            return dungeon.hero.tile.layer.get_dynamic(self._cast[name])
        people = [it for it in ActorSystem.of(self._world).actors if isinstance(it, NpcActor)]
        entities = [it.entity for it in people if it.spec.name == name]
        entities += [it.entity for it in dungeon.combat.monsters() if it.monster_id == name]
        return next((it.tile for it in entities if it and it.floor == dungeon.floor), None)
