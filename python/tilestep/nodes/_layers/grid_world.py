"""The node that owns a world."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from godot import Engine, Node, Node2D, ResourceUID, export

from ...levels._scenes.rules_script import rules_of
from ...motion import Realm, Timing, Walker
from ...world import DataError, World
from .._views.tree import nearest
from .clock import Clock
from .tile_rules import stray_cells

log = logging.getLogger("tilestep")


def world_node_above(node: Node) -> InWorld:
    """The nearest node that has a world, for one that cannot work without."""
    if (above := nearest(node, InWorld)) is None:
        raise RuntimeError(f"{node.name} must lie below a GridLevel, GridLayer or GridWorld")
    return above


@contextmanager
def raising_once(node: Any) -> Iterator[None]:
    """Let a wrong file's error reach the log once for a world, not from each node that needs it.

    It is for the kit's own callbacks. A script that asks for the floor gets the error every time.
    """
    try:
        yield
    except DataError as error:
        home = node if isinstance(node, InWorld) else world_node_above(node)
        if error.faults not in (raised := home._grid_find_clock().raised):
            raised.append(error.faults)
            raise


class InWorld:
    """Base of the kit's nodes. Each has a world: that of the nearest one above it, or its own.

    All work hangs on `_notification`, which the engine calls for every class of a script, so a
    subclass need not call `super()` in its callbacks. Private names start with `_grid_`, since a
    user's script shares this namespace.
    """

    _grid_clock: Clock | None = None
    _grid_owns_clock = False

    @property
    def realm(self) -> Realm:
        """Its world's realm, made on first use, which has each painted floor with its rules."""
        clock = self._grid_find_clock()
        if clock.realm is None:
            cast(InWorld, clock.owner)._grid_open_realm()
        assert clock.realm is not None
        # A script's `_ready` comes before the notification that runs the rules.
        if isinstance(clock.owner, Ruled) and clock.owner and clock.owner.is_node_ready():
            clock.owner._grid_run_rules()
        return clock.realm

    @property
    def world(self) -> World:
        """Its world, found or made on first use and then kept."""
        return self._grid_find_clock().world

    def _grid_world_above(self) -> InWorld | None:
        return nearest(cast(Node, self), InWorld)

    def _grid_create_world(self) -> World:
        return World()

    def _grid_create_realm(self) -> Realm:
        return Realm(self.world)

    def _grid_open_realm(self) -> None:
        clock = self._grid_find_clock()
        # Stairs may lead to a level that is not ready yet.
        for node in (self, *cast(Node, self).find_children("*", "Node2D", True, False)):
            if isinstance(node, InWorld) and node._grid_find_clock() is clock:
                node._grid_set_up()
        books = [(node.floor, node.floor_rules()) for node in clock.floors]
        realm = clock.realm = Realm.of(clock.world) or self._grid_create_realm()
        for floor, rules in books:
            realm.add_floor(floor, rules)
        realm.add_hook(
            on_add_walker=self._grid_greet, on_change_floor=lambda *_: self._grid_show_floors()
        )
        if any(rules.cells for _, rules in books):
            # By then the floors that scripts make when they get ready are there too.
            cast(Node, self).call_deferred("_grid_check_cells")

    def _grid_check_cells(self) -> None:
        states = self.world._states
        floors = [name.removeprefix("floor:") for name in states if name.startswith("floor:")]
        for fault in stray_cells(self._grid_find_clock().floors, floors):
            log.warning("%s", fault)

    def _grid_greet(self, walker: Walker) -> None:
        view = self._grid_find_clock().views.get(walker.tile)
        if view is not None and walker.size != (1, 1):
            view._refresh()
        if walker.realm.hero is None:  # It may be about to become the hero.
            cast(Node, self).call_deferred("_grid_show_floors")

    def _grid_show_floors(self) -> None:
        pass

    def _grid_find_clock(self) -> Clock:
        if self._grid_clock is None:
            above = self._grid_world_above()
            self._grid_owns_clock = above is None
            self._grid_clock = (
                Clock(cast(Node, self), self._grid_create_world())
                if above is None
                else above._grid_find_clock()
            )
        return self._grid_clock

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():  # Below a tool script's node, it only draws.
            return
        own_clock = self._grid_clock if self._grid_owns_clock else None
        if what == Node.NOTIFICATION_READY:
            with raising_once(self):
                self._grid_set_up()
        elif what == Node.NOTIFICATION_ENTER_TREE and own_clock:
            own_clock.start()
        elif what == Node.NOTIFICATION_EXIT_TREE and own_clock:
            own_clock.stop()
        elif what == Node.NOTIFICATION_PREDELETE:
            self._grid_tear_down()
            if own_clock:
                own_clock.stop()
                own_clock.world.close()

    def _grid_set_up(self) -> None:
        self._grid_find_clock()

    def _grid_tear_down(self) -> None:
        pass


class Ruled(InWorld):
    """Base of the nodes that can name the engine-free rules of the world that they own."""

    rules_script = export(str, file="*.py")
    """A module with `set_up(realm, scene)`, which replays and tests call without the engine too."""

    _grid_rules: Any = None
    _grid_has_rules = False

    @property
    def rules(self) -> Any:
        """What the `set_up` of its `rules_script` has returned. It is there from `_ready` on."""
        return self._grid_run_rules()

    @rules.setter
    def rules(self, rules: Any) -> None:
        self._grid_run_rules()
        self._grid_rules = rules

    def _grid_rules_path(self) -> str:
        return str(ResourceUID.ensure_path(self.rules_script)) if self.rules_script else ""

    def _grid_run_rules(self) -> Any:
        if self.rules_script and not self._grid_has_rules:
            from .._scenes.live_scene import LiveScene  # The actors' nodes import this module.

            node = cast(Node, self)
            if not node.is_node_ready():
                raise RuntimeError(f"{node.name} has no rules until it is ready; await its `ready`")
            self._grid_has_rules = True
            if self._grid_world_above() is None:
                self._grid_rules = rules_of(self._grid_rules_path())(self.realm, LiveScene(self))
            else:
                log.warning("%s lies in another's world, so its rules_script is unused", node.name)
        return self._grid_rules

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
            with raising_once(self):
                self._grid_run_rules()


class GridWorld(Ruled, Node2D):
    """One world for all the levels and layers below it. Pausing it stops them all."""

    seed = export(int)
    """The seed of the world's random source."""
    tick_rate = export(int, default=60, range=(1, 1000, 1))
    """Ticks a second."""
    timing = export(Timing, default=Timing.REAL_TIME)
    """Whether its realm begins in real time or by turns."""
    rest_other_floors = export(bool)
    """Whether monsters and looping plans rest on the floors where the hero is not."""
    hide_other_floors = export(bool, default=True)
    """Whether only the level that the hero is on is visible."""

    def _grid_world_above(self) -> None:
        return None

    def _grid_create_world(self) -> World:
        return World(self.seed, tick_rate=self.tick_rate)

    def _grid_create_realm(self) -> Realm:
        return Realm(self.world, timing=self.timing, rest_other_floors=self.rest_other_floors)

    def _grid_show_floors(self) -> None:
        clock = self._grid_find_clock()
        hero = clock.realm.hero if clock.realm else None
        if hero is not None and self.hide_other_floors:
            for node in clock.floors:
                node._grid_reveal(node.floor is hero.terrain.floor)
