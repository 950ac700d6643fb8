"""The ready-made actors as nodes: numbers in the inspector, hooks as signals."""

from __future__ import annotations

from typing import Any, cast

from godot import TileMapLayer, Vector2i, export, signal

from ..._data.words import unknown
from ..._unpromised import internal
from ...actors import (
    Dialogue,
    DropChance,
    MonsterActor,
    MonsterSpec,
    NpcActor,
    NpcSpec,
    Patrol,
    PlayerActor,
    PlayerSpec,
    load_dialogues,
)
from ...grid import Cell
from ...levels._internal import round_of
from .._layers.roles import stray_line
from .._views.tree import cell_under, nearest
from .actor_node import ActorNode


class FighterNode(ActorNode):
    """Base of the nodes whose actors deal and take damage."""

    damaged = signal(amount=int)
    """It takes damage."""
    healed = signal(amount=int)
    """It gains hit points."""
    attacked = signal(target=object)
    """It strikes another actor."""
    died = signal()
    """Its hit points reach 0."""

    def _grid_signals(self) -> dict[str, Any]:
        return {
            "on_damaged": lambda _, amount: self.damaged.emit(amount),
            "on_healed": lambda _, amount: self.healed.emit(amount),
            "on_attack": lambda _, target: self.attacked.emit(target),
            "on_death": lambda _: self.died.emit(),
        }


class MonsterNode(FighterNode):
    """A monster that patrols, chases and attacks. Distances are cells, and times seconds."""

    state_changed = signal(old=str, new=str)
    """Its `ai_state` changes. The states come by name, in lower case."""
    wound_up = signal(cells=list)
    """It has chosen the cells, each a `Vector2i`, that it will strike after its `wind_up`."""

    max_hp = export(int, default=10, range=(1, 1000, 1, "or_greater"))
    """Its hit points at the start, and at most."""
    damage = export(int, default=1, range=(0, 100, 1, "or_greater"))
    """The hit points that one attack takes."""
    reach = export(float, default=1.0, range=(1, 256, 0.1))
    """How many cells far it hits, in line of sight; 1.5 includes the corners."""
    cooldown = export(float, default=1.0, range=(0, 10, 0.05, "or_greater"))
    """The seconds between two attacks."""
    wind_up = export(float, range=(0, 10, 0.05, "or_greater"))
    """The seconds between choosing the cells of an attack and striking them."""
    sight = export(float, default=6.0, range=(0, 256, 0.5))
    """How many cells far it sees."""
    patience = export(float, default=3.0, range=(0, 60, 0.1, "or_greater"))
    """The seconds for which it chases a player whom it no longer sees."""
    speed = export(float, default=2.0, range=(0.1, 20, 0.1, "or_greater"), group="Walking")
    """Cells a second."""
    chase_speed = export(float, range=(0, 20, 0.1, "or_greater"), group="Walking")
    """With 0 it chases at its `speed`."""
    patrol = export(Patrol, default=Patrol.RANDOM, group="Walking")
    """What it does while it has no target and no waypoints."""
    waypoints = export(list[Vector2i], group="Walking")
    """Cells to walk round, in place of `patrol`."""
    back_and_forth = export(bool, group="Walking")
    """Whether it turns at the last waypoint and walks back, as far as its first cell."""
    plan_name = export(str, group="Walking")
    """A plan of the world's `plans_file`, to walk in place of `waypoints` and `patrol`."""
    roam = export(int, default=4, range=(0, 100, 1, "or_greater"), group="Walking")
    """How many columns and rows a stroll strays from its first cell."""
    pause = export(float, default=1.0, range=(0, 10, 0.1, "or_greater"), group="Walking")
    """The seconds of rest at a waypoint, or after a stroll."""
    drops = export(dict[str, float], group="Drops")
    """The weight of each item. An empty name is the chance of nothing."""
    rolls = export(int, default=1, range=(0, 1000, 1), group="Drops")
    """How many times a row of `drops` is drawn at its death."""
    seen_lines = export(str, multiline=True, group="On seeing the hero")
    """Lines and steps that run each time that the hero comes into its sight."""
    seen_story = export(str, group="On seeing the hero")
    """The name of a story to run in place of `seen_lines`."""

    @property
    def actor(self) -> MonsterActor:
        """Its actor, made when this is first used or the node is ready."""
        return cast(MonsterActor, self._grid_find_actor())

    def _grid_spec(self) -> MonsterSpec:
        return MonsterSpec(
            str(self.name),
            max_hp=self.max_hp,
            damage=self.damage,
            reach=self.reach,
            cooldown=self.cooldown,
            sight=self.sight,
            patience=self.patience,
            speed=self.speed,
            chase_speed=self.chase_speed or None,
            patrol=Patrol.STAND if self.plan_name else self._grid_round() or self.patrol,
            roam=self.roam,
            pause=self.pause,
            drops=tuple(DropChance(item or None, weight) for item, weight in self.drops.items()),
            rolls=self.rolls,
            wind_up=self.wind_up,
        )

    def _grid_round(self) -> tuple[Cell, ...]:
        points, layer = [(it.x, it.y) for it in self.waypoints], nearest(self, TileMapLayer)
        is_needed = self.back_and_forth and layer and layer.tile_set
        start = cell_under(self, layer) if layer and is_needed else (0, 0)
        return round_of(start, points, back_and_forth=self.back_and_forth)

    def _grid_signals(self) -> dict[str, Any]:
        def changed(_: object, old: Any, new: Any) -> None:
            self.state_changed.emit(old.name.lower(), new.name.lower())

        def wound_up(_: object, cells: Any) -> None:
            self.wound_up.emit([Vector2i(*cell) for cell in cells])

        return super()._grid_signals() | {"on_state": changed, "on_wind_up": wound_up}


class PlayerNode(FighterNode):
    """A player. The first one of a world is its hero, whom a `GridInput` steers."""

    revived = signal()
    """It gets up again after its death."""
    picked_up = signal(item=str, count=int)
    """It takes a drop from the ground."""

    max_hp = export(int, default=100, range=(1, 1000, 1, "or_greater"))
    """Its hit points at the start, and at most."""
    damage = export(int, default=1, range=(0, 100, 1, "or_greater"))
    """The hit points that one attack takes."""
    reach = export(float, default=1.0, range=(1, 256, 0.1))
    """How many cells far it hits, in line of sight; 1.5 includes the corners."""
    cooldown = export(float, default=0.5, range=(0, 10, 0.05, "or_greater"))
    """The seconds between two attacks."""
    revive_after = export(float, range=(0, 60, 0.1, "or_greater"))
    """With 0 it stays down until a script calls `actor.revive()`."""
    items = export(dict[str, int])
    """What it carries at the start."""
    in_party = export(bool)
    """Whether it trails the hero from the start, and so is not made the hero itself."""

    @property
    def actor(self) -> PlayerActor:
        """Its actor, made when this is first used or the node is ready."""
        return cast(PlayerActor, self._grid_find_actor())

    def _grid_spec(self) -> PlayerSpec:
        return PlayerSpec(
            str(self.name),
            max_hp=self.max_hp,
            damage=self.damage,
            reach=self.reach,
            cooldown=self.cooldown,
            revive_after=self.revive_after or None,
            items=tuple(self.items.items()),
            in_party=self.in_party,
        )

    def _grid_signals(self) -> dict[str, Any]:
        return super()._grid_signals() | {
            "on_revive": lambda _: self.revived.emit(),
            "on_pick_up": lambda _, drop: self.picked_up.emit(drop.item, drop.count),
        }


class NpcNode(ActorNode):
    """Someone to talk to, who may walk a round and keep watch. A `DialogueBox` shows what is said.

    Its lines are written as a piece's are: see `SignNode`. A story of a file that is `on: talk`
    with this node's name as its `who` comes before them, if its condition holds.

    It finds its way from waypoint to waypoint, and passes over one that it cannot get to. It
    stands still, and sees nothing, during any talk or story that holds the player. If a story
    moves it, it then goes back to its round, or to the start of a plan that loops.
    """

    interacted = signal(player=object)
    """A player turns to it, and no story answers that."""
    saw_hero = signal()
    """The hero comes into its sight."""

    story_lines = export(str, multiline=True)
    """What is said and done. Each line is said, unless it is a step such as `give: key`."""
    story_name = export(str)
    """A story of the world's `story_files`, or of Python, to run in place of `story_lines`."""
    speaker = export(str)
    """The name shown with its lines."""
    in_party = export(bool)
    """Whether it trails the hero from the start."""
    waypoints = export(list[Vector2i], group="Walking")
    """Cells to walk round. With none, and no `plan_name`, it stands."""
    back_and_forth = export(bool, group="Walking")
    """Whether it turns at the last waypoint and walks back, as far as its first cell."""
    pause = export(float, default=1.0, range=(0, 10, 0.1, "or_greater"), group="Walking")
    """The seconds of rest at a waypoint."""
    speed = export(float, default=2.0, range=(0.1, 20, 0.1, "or_greater"), group="Walking")
    """Cells a second, on its way between waypoints."""
    plan_name = export(str, group="Walking")
    """A plan of the world's `plans_file`, to walk in place of `waypoints`."""
    sight = export(float, range=(0, 256, 0.5), group="On seeing the hero")
    """How many cells far it sees. With 0 it does not keep watch."""
    sight_angle = export(float, default=90.0, range=(0, 360, 5), group="On seeing the hero")
    """The width of its view in degrees: 0 is straight ahead, and 360 all round."""
    seen_lines = export(str, multiline=True, group="On seeing the hero")
    """Lines and steps that run each time that the hero comes into its sight."""
    seen_story = export(str, group="On seeing the hero")
    """The name of a story to run in place of `seen_lines`."""
    dialogue_file = export(str, file="*.yaml,*.yml", group="From a dialogue file")
    """The file that has its `dialogue`. Prefer `story_lines`."""
    dialogue = export(str, group="From a dialogue file")
    """The name of its dialogue in that file. Prefer `story_lines`."""

    @property
    def actor(self) -> NpcActor:
        """Its actor, made when this is first used or the node is ready."""
        return cast(NpcActor, self._grid_find_actor())

    @internal
    def grid_tell(self, hook: str) -> None:
        self.saw_hero.emit()

    def _grid_doubts(self) -> list[str]:
        dialogues = self._grid_dialogues()
        if stray_line(self):
            return [
                "Dialogue is a name in a Dialogue File, and it has none, so it says this text as "
                "it stands; move the text to Story Lines"
            ]
        if self.dialogue and self.dialogue not in (dialogues or ()):
            return [f"Dialogue: {unknown('dialogue', self.dialogue, dialogues or ())}"]
        return []

    def _grid_spec(self) -> NpcSpec:
        dialogue = (self.dialogue_file and self.dialogue) or None
        return NpcSpec(str(self.name), dialogue, self.speaker, in_party=self.in_party)

    def _grid_dialogues(self) -> dict[str, Dialogue] | None:
        return load_dialogues(self.dialogue_file) if self.dialogue_file else None

    def _grid_signals(self) -> dict[str, Any]:
        return {"on_interact": lambda _, player: self.interacted.emit(player)}
