"""How a node comes by its world: `WorldNode` holds a `NodeBinding`, which finds a `WorldHost`."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Protocol

from godot import Engine, Node, Node2D, ResourceUID, export

from ..._lazy import import_what_scripts_may_reach
from ..._unpromised import internal
from ...levels import SceneWorld
from ...levels._internal import Found, LayerTiles, rules_of, single_names
from ...motion import Floor, Realm, RuleBook, Walker
from ...world import DataError, Fault, World
from ...world._internal import SetUp
from .._views.clock import Clock
from .._views.dynamic_view import WorldFigures
from .._views.tree import ancestors, later, nearest
from .tile_rules import stray_cells

log = logging.getLogger("tilestep")


class WorldNode(Node2D):
    """Base of the nodes that have a world: that of the nearest one above, or their own.

    A user's script shares a node's names, so the node has only what is promised and the binding
    that does its work. That hangs on `_notification`, which the engine calls for every class of a
    script, so a subclass need not call `super()` in its callbacks, nor in `__init__`.
    """

    @cached_property
    @internal
    def grid_binding(self) -> NodeBinding:
        return NodeBinding(self)

    @property
    def realm(self) -> Realm:
        """Its world's realm, made on first use, which has each painted floor with its rules."""
        return self.grid_binding.host().open_realm()

    @property
    def world(self) -> World:
        """Its world, found or made on first use and then kept."""
        return self.grid_binding.host().world

    def _notification(self, what: int) -> None:
        self.grid_binding.notify(what)


class RuledNode(WorldNode):
    """Base of the nodes that can name the engine-free rules of the world that they own."""

    rules_script = export(str, file="*.py")
    """A module with `set_up(realm, scene)`, which replays and tests call without the engine too."""

    @property
    def rules(self) -> Any:
        """What the `set_up` of its `rules_script` has returned. It is there from `_ready` on."""
        return self.grid_binding.run_rules()

    @rules.setter
    def rules(self, rules: Any) -> None:
        self.grid_binding.replace_rules(rules)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
            with raising_once(self):
                self.grid_binding.run_rules()


class NodeBinding:
    """A node's tie to its world. Each kind of node has a subclass, for what it adds to that."""

    def __init__(self, node: WorldNode) -> None:
        self.node = node
        self._host: WorldHost | None = None
        self._rules: Any = None
        self._has_run_rules = False

    def host(self) -> WorldHost:
        """That of its world, found or made on first use and then kept."""
        if self._host is None:
            above = self.above()
            self._host = WorldHost(self) if above is None else above.host()
        return self._host

    def is_in(self, host: WorldHost) -> bool:
        """Whether it has taken that world as its own."""
        return self._host is host

    def above(self) -> NodeBinding | None:
        """The binding whose world it shares. None if it has a world of its own."""
        node = nearest(self.node, WorldNode)
        return None if node is None else node.grid_binding

    def notify(self, what: int) -> None:
        """Act on one of its node's notifications."""
        if Engine.is_editor_hint():  # Below a tool script's node, it only draws.
            return
        own = self._own_host()
        if what == Node.NOTIFICATION_READY:
            with raising_once(self.node):
                self.set_up()
        elif what == Node.NOTIFICATION_ENTER_TREE and own:
            own.clock.start()
        elif what == Node.NOTIFICATION_EXIT_TREE and own:
            own.clock.stop()
        elif what == Node.NOTIFICATION_PREDELETE:
            self.tear_down()
            if own:
                own.close()

    def set_up(self) -> None:
        """Put into the world what the node stands for, unless that is done."""
        self.host()

    def tear_down(self) -> None:
        """Take it out again."""

    def rules_path(self) -> str:
        """The `res://` path of its `rules_script`, or nothing."""
        script = self.node.rules_script if isinstance(self.node, RuledNode) else ""
        return str(ResourceUID.ensure_path(script)) if script else ""

    def run_rules(self) -> Any:
        """What its `rules_script` has returned, which runs the first time."""
        if not self._has_run_rules and (path := self.rules_path()):
            node = self.node
            if not node.is_node_ready():
                raise RuntimeError(f"{node.name} has no rules until it is ready; await its `ready`")
            self._has_run_rules = True
            if self.above() is None:
                self._rules = rules_of(path)(node.realm, self.live_scene())
            else:
                log.warning("%s lies in another's world, so its rules_script is unused", node.name)
        return self._rules

    def replace_rules(self, rules: Any) -> None:
        """Have `run_rules` give this from now on."""
        self.run_rules()
        self._rules = rules

    def create_world(self) -> World:
        """The world, if this node owns it."""
        return World()

    def create_realm(self) -> Realm:
        """Likewise, the realm."""
        return Realm(self.node.world)

    def hides_other_floors(self) -> bool:
        """Likewise, whether only the hero's floor is visible."""
        return False

    def live_scene(self) -> SceneWorld:
        """What the `rules_script` gets as its `scene`."""
        raise NotImplementedError

    def _own_host(self) -> WorldHost | None:
        return self._host if self._host is not None and self._host.owner is self else None

    def _end_own_world(self) -> None:
        """Close a world that is its own and that no node below uses, so that a new one is made."""
        if (own := self._own_host()) is None:
            return
        below = self.node.find_children("*", "", True, False)
        if not any(isinstance(it, WorldNode) and it.grid_binding.is_in(own) for it in below):
            own.close()
            self._host = None


class HostedFloor(Protocol):
    """The binding of a node that owns a floor."""

    @property
    def node(self) -> WorldNode: ...
    def name(self) -> str: ...
    def floor(self) -> Floor: ...
    def rule_book(self) -> RuleBook: ...
    def rules_files(self) -> list[str]: ...
    def cells_of(self, name: str) -> Found: ...
    def layer_tiles(self) -> list[LayerTiles]: ...
    def reveal(self, shown: bool) -> None: ...


class WorldHost:
    """One world in the scene tree, with its realm, its clock, its floors and their figures."""

    def __init__(self, owner: NodeBinding) -> None:
        import_what_scripts_may_reach()
        self.owner, self.world = owner, owner.create_world()
        self.floors: list[HostedFloor] = []
        self.figures = WorldFigures()
        self._realm: Realm | None = None
        self._raised: list[tuple[Fault, ...]] = []
        self.world.add_hook(on_restore=self._show_restored)
        self.clock = Clock(owner.node, self.world)
        self.last_steps: dict[object, Callable[[], None]] = {}
        """What nodes have put off, and the set-up needs before a save or a load."""
        set_up, scene = SetUp.of(self.world), self.scene_root()
        set_up.begin(str(scene.scene_file_path) if scene else "", self._finish_set_up)
        set_up.names = self._tile_names

    def scene_root(self) -> Any:
        """The root of the nearest saved scene that holds the whole world, or None."""
        owner = self.owner.node
        return next((node for node in (owner, *ancestors(owner)) if node.scene_file_path), None)

    def open_realm(self) -> Realm:
        """The realm, made on first use. The owner's rules have run on it, if they can yet."""
        realm = self._realm or self._make_realm()
        # A script's `_ready` comes before the notification that runs the rules.
        if self.owner.node and self.owner.node.is_node_ready():
            self.owner.run_rules()
        return realm

    def update_floor(self, floor: HostedFloor) -> None:
        """A floor is new, or has more layers. If there is a realm, it follows."""
        if self._realm is not None:
            self._realm.add_floor(floor.floor(), floor.rule_book())
            self.show_floors()

    def show_floors(self) -> None:
        """Reveal the hero's floor and hide the others, if the owner wants that."""
        hero = self._realm.hero if self._realm else None
        if hero is not None and self.owner.hides_other_floors():
            for each in self.floors:
                each.reveal(each.floor() is hero.terrain.floor)

    def is_news(self, error: DataError) -> bool:
        """Whether it is asked about these faults for the first time."""
        if error.faults in self._raised:
            return False
        self._raised.append(error.faults)
        return True

    def close(self) -> None:
        """End the world."""
        self.clock.stop()
        self.world.close()

    def _finish_set_up(self) -> None:
        if self.floors:
            self.open_realm()
        while self.last_steps:
            self.last_steps.pop(next(iter(self.last_steps)))()

    def _tile_names(self) -> dict[str, int]:
        return single_names(it.numbers for floor in self.floors for it in floor.layer_tiles())

    def _make_realm(self) -> Realm:
        top = self.owner.node
        # Stairs may lead to a level that is not ready yet.
        for node in (top, *top.find_children("*", "Node2D", True, False)):
            if isinstance(node, WorldNode) and node.grid_binding.host() is self:
                node.grid_binding.set_up()
        books = [(each.floor(), each.rule_book()) for each in self.floors]
        realm = self._realm = Realm.of(self.world) or self.owner.create_realm()
        for floor, rules in books:
            realm.add_floor(floor, rules)
        realm.add_hook(on_add_walker=self._greet, on_change_floor=lambda *_: self.show_floors())
        if any(rules.cells for _, rules in books):
            # By then the floors that scripts make when they get ready are there too.
            later(top, self._check_cells)
        return realm

    def _check_cells(self) -> None:
        parts = self.world.state_parts.names()
        floors = [name.removeprefix("floor:") for name in parts if name.startswith("floor:")]
        for fault in stray_cells(
            [(it.rule_book(), it.rules_files()) for it in self.floors], floors
        ):
            log.warning("%s", fault)

    def _greet(self, walker: Walker) -> None:
        if walker.size != (1, 1) and (figure := self.figures.of_tile.get(walker.tile)) is not None:
            figure.refresh()
        if walker.realm.hero is None:  # It may be about to become the hero.
            later(self.owner.node, self.show_floors)

    def _show_restored(self, world: World) -> None:
        if not (node := self.owner.node):
            return
        self.figures.settle()
        self.show_floors()
        if node.is_inside_tree() and (camera := node.get_viewport().get_camera_2d()):
            # The first call tells a smoothed camera where its aim now is.
            camera.force_update_scroll()
            camera.reset_smoothing()
            camera.force_update_scroll()


def world_node_above(node: Node) -> WorldNode:
    """The nearest node that has a world, for one that cannot work without."""
    if (above := nearest(node, WorldNode)) is None:
        raise RuntimeError(f"{node.name} must lie below a GridLevel, GridLayer or GridWorld")
    return above


def host_above(node: Node) -> WorldHost:
    """The host of the world in which a node lies."""
    return world_node_above(node).grid_binding.host()


def owner_of(node: Node) -> WorldNode | None:
    """The node that owns the world in which this one lies, or would. No world is made."""
    owner = node if isinstance(node, WorldNode) else nearest(node, WorldNode)
    while owner is not None and (above := owner.grid_binding.above()) is not None:
        owner = above.node
    return owner


@contextmanager
def raising_once(node: Node) -> Iterator[None]:
    """Let a wrong file's error reach the log once for a world, not from each node that needs it.

    It is for the kit's own callbacks. A script that asks for the floor gets the error every time.
    """
    try:
        yield
    except DataError as error:
        host = node.grid_binding.host() if isinstance(node, WorldNode) else host_above(node)
        if host.is_news(error):
            raise
