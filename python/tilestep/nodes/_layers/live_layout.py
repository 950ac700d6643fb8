"""Places a running scene's pieces, patrols and stories, as `Scene.build` does for a baked one.

Every world has a `LiveLayout`, but only some have anything to place. So pieces, stories and actors
are imported where they are needed. A node of a piece or an actor has imported them already, and a
world with stories does so as its scene loads.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from godot import Marker2D, Node, Object

from ..._data.words import quoted
from ...levels._internal import merged_nums, module_of
from ...stories._internal import TileSource, Unheard
from ...world import DataError
from .._views.tree import later, walk
from .floor_binding import FloorBinding
from .roles import figure_kind, has_duty, is_piece, read_lore
from .world_host import WorldHost, host_above, owner_of

if TYPE_CHECKING:
    from ...levels import Piece

log = logging.getLogger("tilestep")

_PATIENCE = 1.5
"""The seconds for which a line may wait unseen, in case the game polls for it and answers."""


class LiveLayout:
    """All the nodes of a world are placed together, since they link to one another.

    That is after the last of them is ready, and before the `_ready` of the world's owner. A node
    takes part by two methods: `grid_lay()` gives its actor if it has one, and `grid_tell(hook)`
    emits its signal for a hook of `Pieces`.
    """

    def __init__(self, host: WorldHost) -> None:
        self._host, self._has_begun, self._is_due = host, False, False
        self._waiting: list[Node] = []
        self._names: dict[int, str] = {}
        self._nodes: dict[str, Any] = {}
        self._is_listening = self._has_warned = False
        host.world.attach_part(LiveLayout, self)
        host.world.attach_part(Unheard, Unheard(self._wait_for_a_box))

    @staticmethod
    def of(host: WorldHost) -> LiveLayout:
        """That of a world, made on first use."""
        return host.world.part(LiveLayout) or LiveLayout(host)

    def expect(self, node: Node) -> None:
        """A node has come into the world."""
        owner = self._host.owner.node
        if self._has_begun and node.get_instance_id() not in self._names:
            self._waiting.append(node)
        if self._is_due:
            return
        self._is_due, self._host.last_steps[self] = True, self.place
        last = owner.get_child(-1) if owner.get_child_count() else None
        if last is not None and not (owner.is_node_ready() or self._has_begun):
            last.ready.connect(self._place_at_ready, Object.CONNECT_ONE_SHOT)
        later(owner, self._place_at_ready)

    def piece_of(self, node: Node) -> Piece:
        """The piece of a node. Raises `LookupError` if it was left out."""
        from ...levels import Pieces

        if self._has_begun and node.get_instance_id() not in self._names:
            self._waiting.append(node)
        self.place()
        name, pieces = self._names.get(node.get_instance_id(), ""), self._host.world.part(Pieces)
        if pieces is None or name not in pieces or self._nodes[name] is not node:
            raise LookupError(f"{node.name} was left out of the world; the log says why")
        return pieces[name]

    def place(self) -> None:
        """Place what has not been placed yet."""
        owner, is_first = self._host.owner.node, not self._has_begun
        self._host.last_steps.pop(self, None)
        nodes, self._waiting = list(dict.fromkeys(filter(None, self._waiting))), []
        self._has_begun, self._is_due = True, False
        if is_first:
            below = (it for it in walk(owner, children_first=True) if hasattr(it, "grid_lay"))
            nodes = [it for it in below if owner_of(it) is owner]
        root = owner if owner.scene_file_path else owner.owner or owner
        if any(is_piece(it) or read_lore(it) or has_duty(it) for it in nodes):
            self._set_up(root, nodes)

    def _place_at_ready(self) -> None:
        try:
            self.place()
        except DataError as error:
            if self._host.is_news(error):
                raise

    def _set_up(self, root: Node, nodes: list[Any]) -> None:
        from ...levels import Pieces
        from ...levels._internal import set_up_layout
        from .layout import LayoutReader

        host, realm = self._host, self._host.open_realm()
        actors = {node: node.grid_lay() for node in nodes}
        nodes = [it for it in nodes if actors[it] is not None or not figure_kind(it)]
        members = [
            it for head in host.floors if isinstance(head, FloorBinding) for it in head.members()
        ]
        surfaces, tiles = {}, {}
        for member in members:
            names = member.tile_names().numbers
            for surface, layer in zip(member.surfaces(), member.layers, strict=False):
                surfaces[surface] = layer.floor.name, layer.name
                tiles[surfaces[surface]] = names
        if host.world.part(TileSource) is None:
            source = TileSource(lambda: [merged_nums(it.layer_tiles()) for it in host.floors])
            host.world.attach_part(TileSource, source)
        reader = LayoutReader(root, surfaces)
        markers = host.owner.node.find_children("*", Marker2D.__name__, True, False)
        layout = reader.read([*nodes, *markers])
        for node in (it for it in nodes if is_piece(it) or figure_kind(it)):
            if (spot := reader.spot(node)) is None:
                log.error(
                    "%s: it must lie below a GridLayer. It is left out", root.get_path_to(node)
                )
                continue
            self._names[node.get_instance_id()] = spot.name
            self._nodes[spot.name] = self._nodes.get(spot.name) or node
        by_path = {str(root.get_path_to(node)): actors[node] for node in nodes}
        set_up_layout(realm, layout, lambda *key: tiles.get(key, {}), by_path, module_of)
        if layout and not self._is_listening:
            self._is_listening = True
            hooks = {
                it: self._teller(it) for it in ("on_use", "on_change", "on_refuse", "on_sight")
            }
            Pieces.of(host.world).add_hook(**hooks)

    def _teller(self, hook: str) -> Callable[..., None]:
        def tell(subject: Piece | str, *_: object) -> None:
            if node := self._nodes.get(subject if isinstance(subject, str) else subject.name):
                node.grid_tell(hook)

        return tell

    def _wait_for_a_box(self, story: str, prompt_id: int) -> None:
        from ...actors import Conversations

        def warn() -> None:
            talks = self._host.world.part(Conversations) if owner else None
            is_stuck = talks and talks.prompt and talks.prompt.id == prompt_id
            if talks and is_stuck and not talks.hooks_named("on_prompt") and not self._has_warned:
                self._has_warned = True
                log.warning(
                    "the story %s has something to say, and waits, but nothing shows it; add a "
                    "DialogueBox below %s",
                    *(quoted(story), owner.name),
                )

        owner = self._host.owner.node
        if owner and owner.is_inside_tree() and not self._has_warned:
            owner.get_tree().create_timer(_PATIENCE).timeout.connect(warn)


def expect_node(node: Node) -> None:
    """Have a node that has got ready placed, with all that come with it."""
    LiveLayout.of(host_above(node)).expect(node)
