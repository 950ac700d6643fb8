"""Gives each tile of a dynamic layer its node, and turns the layer's hooks into signals."""

from __future__ import annotations

from typing import Any

from godot import Node, Node2D, TileMapLayer

from ...grid import DynamicLayer
from ...motion import DynamicTile, Motion
from .surface import Surface
from .tile_view import Figure, TileView
from .tree import later

_HOLDER = "DynamicTiles"
_STARTED, _ENDED = "step_started", "step_ended"
_has_connections = Node.has_connections


def holder_of(node: TileMapLayer) -> Node2D:
    """The parent of a layer's tile views.

    The layer itself would refuse them while its children get ready, which is when they ask.
    """
    holder = node.get_node_or_null(_HOLDER)
    if holder is None:
        holder = Node2D()
        holder.name, holder.use_parent_material = _HOLDER, True
        node.add_child(holder, False, Node.INTERNAL_MODE_FRONT)
    return holder


class WorldFigures:
    """The figures of one world's tiles, which go with them from layer to layer."""

    def __init__(self) -> None:
        self.of_tile: dict[DynamicTile, Figure] = {}
        """The figure of each tile, on any layer or on its way to another."""
        self.parked: dict[DynamicTile, tuple[Figure, DynamicView]] = {}
        """Those of deleted tiles that a load or an undo may bring back, and who had them."""
        self.shown: list[DynamicLayer[DynamicTile]] = []

    def settle(self) -> None:
        """Show the state that a load or an undo has brought."""
        for tile, (figure, _) in tuple(self.parked.items()):
            if not figure.view or not figure.is_worth_keeping():
                del self.parked[tile]
                if figure.view:
                    figure.view.queue_free()
        for figure in tuple(self.of_tile.values()):
            figure.settle()


class DynamicView:
    """The views of one dynamic layer. Its `on_...` methods are that layer's hooks."""

    def __init__(
        self, surface: Surface, layer: DynamicLayer[DynamicTile], everyone: WorldFigures
    ) -> None:
        self.figures: dict[DynamicTile, Figure] = {}
        self._surface, self._layer, self._everyone = surface, layer, everyone
        self._node, self._holder = surface.node, holder_of(surface.node)
        self._emitter: Any = surface.style
        self._world, self._time = surface.clock.world, surface.clock.world.scheduler
        self._y_sort_origin = self._node.y_sort_origin
        self._hook = layer.add_hook(self)
        self._on_freed = self._drop  # One object for all its figures.
        everyone.shown.append(layer)
        self._node.changed.connect(self._match_node)
        self._match_node()
        # Of a signal that was never connected, `has_connections` asks the script every time.
        for signal in (self._emitter.step_started, self._emitter.step_ended):
            signal.connect(self._match_node)
            signal.disconnect(self._match_node)

    def close(self) -> None:
        """Let go of the layer, before its node is freed."""
        everyone = self._everyone
        self._hook.unload()
        everyone.shown.remove(self._layer)
        if self._node:
            self._node.changed.disconnect(self._match_node)
        while self.figures:
            tile, figure = self.figures.popitem()
            del everyone.of_tile[tile]
            figure.close()
        for tile, (figure, keeper) in tuple(everyone.parked.items()):
            if keeper is self:
                del everyone.parked[tile]
                if figure.view and figure.view.get_parent() is None:
                    figure.view.free()

    def on_create_tile(self, tile: DynamicTile, layer: object) -> None:
        if self._node.get_tile_set() is None:
            raise RuntimeError(f"{self._layer.map_layer} needs a TileSet to place {tile!r}")
        if tile.deleted:  # By a reader of the journal, which hears first.
            return
        everyone = self._everyone
        parked, _ = everyone.parked.pop(tile, (None, None))
        figure = everyone.of_tile.get(tile) or parked
        if figure is None or not figure.view:
            figure = TileView().figure
        self.figures[tile] = everyone.of_tile[tile] = figure
        figure.open(self._surface, tile, self._on_freed)
        if (view := figure.view).get_parent() is None:
            self._holder.add_child(view)
        elif view.get_parent() is not self._holder:
            view.reparent(self._holder, False)

    def on_delete_tile(self, tile: DynamicTile, layer: object) -> None:
        if (figure := self.figures.get(tile)) is None:
            return
        self._drop(figure)
        everyone, world = self._everyone, self._world
        if not tile.deleted and tile.layer in everyone.shown:
            # It goes to another layer, and takes its view along, with a camera on it.
            figure.motion, everyone.of_tile[tile] = None, figure
        elif world.restoring or (world.state_parts.was_pinned and figure.is_worth_keeping()):
            figure.motion, everyone.parked[tile] = None, (figure, self)
            later(figure.view, figure.leave_tree)
        else:
            figure.view.queue_free()

    def on_move_tile(self, tile: DynamicTile, from_x: int, from_y: int, layer: object) -> None:
        if (figure := self.figures.get(tile)) is not None:
            motion = figure.motion
            # At a step's end the landing follows. Any other change is by a script's hand.
            if motion is None or self._time.now < motion.start + motion.duration:
                figure.refresh()

    def on_update_tile(self, tile: DynamicTile, layer: object) -> None:
        if (figure := self.figures.get(tile)) is not None:
            motion = figure.motion
            if motion is None or self._time.now < motion.start + motion.duration:
                figure.refresh()
            elif not motion.duration or tile.num_facing(tile.face_direction) != figure.num:
                figure.dress()

    def on_tile_motion(self, tile: DynamicTile, motion: Motion | None, layer: object) -> None:
        if (figure := self.figures.get(tile)) is None:
            return
        if motion is not None:
            figure.begin(motion)
            self._emit(_STARTED, tile, motion)
        elif (motion := figure.motion) is not None:
            figure.land()
            self._emit(_ENDED, tile, motion)

    def _drop(self, figure: Figure) -> None:
        """Part a figure from its tile, and end the step that it shows."""
        self.figures.pop(figure.tile).close()
        del self._everyone.of_tile[figure.tile]
        if figure.motion is not None:
            self._emit(_ENDED, figure.tile, figure.motion)

    def _emit(self, signal: str, tile: DynamicTile, motion: Motion) -> None:
        # Wrapping the arguments for the engine costs more than the rest of a step's picture.
        emitter = self._emitter
        if emitter and _has_connections(emitter, signal):
            emitter.emit_signal(signal, tile, motion)

    def _match_node(self) -> None:
        node, holder = self._node, self._holder
        if not node:  # A layer says that it has changed even as it is being freed.
            return
        holder.y_sort_enabled, holder.visible = node.y_sort_enabled, node.enabled
        holder.modulate = node.self_modulate
        self._layer.map_layer.set_z_index(node.z_index)
        if node.y_sort_origin != self._y_sort_origin:
            self._y_sort_origin = node.y_sort_origin
            for figure in tuple(self.figures.values()):
                figure.refresh()
