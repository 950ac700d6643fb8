"""Draws each tile of a dynamic layer, and turns the layer's hooks into signals."""

from __future__ import annotations

from bisect import bisect
from functools import partial
from typing import Any

from godot import CanvasItem, Node, Node2D, RenderingServer, TileMapLayer

from ...grid import DynamicLayer
from ...motion import DynamicTile, Jump, Motion
from .sprites import Sprites
from .surface import Surface
from .tile_board import grid_of
from .tile_view import ORDERS, Figure, TileView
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


class FiguresByTile:
    """Finds the figure of any tile that is shown. One that is drawn without a node gets one."""

    def __init__(self, everyone: WorldFigures) -> None:
        self._everyone = everyone

    def __getitem__(self, tile: DynamicTile) -> Figure:
        if (figure := self.get(tile)) is None:
            raise KeyError(tile)
        return figure

    def get(self, tile: DynamicTile) -> Figure | None:
        """None for a tile that no layer shows."""
        view = self._everyone.shown.get(tile.layer)
        return (view and view.figure_of(tile)) or self._everyone.made.get(tile)


class WorldFigures:
    """The figures of one world's tiles, which go with them from layer to layer."""

    def __init__(self) -> None:
        self.made: dict[DynamicTile, Figure] = {}
        """The figure of each tile that has a node, on any layer or on its way to another."""
        self.parked: dict[DynamicTile, tuple[Figure, DynamicView]] = {}
        """Those of deleted tiles that a load or an undo may bring back, and who had them."""
        self.shown: dict[DynamicLayer[DynamicTile], DynamicView] = {}

    @property
    def of_tile(self) -> FiguresByTile:
        """The figure of each tile, made when it is first asked for."""
        return FiguresByTile(self)

    def settle(self) -> None:
        """Show the state that a load or an undo has brought."""
        for tile, (figure, _) in tuple(self.parked.items()):
            if not figure.view or not figure.is_worth_keeping():
                del self.parked[tile]
                if figure.view:
                    figure.view.queue_free()
        for view in tuple(self.shown.values()):
            view.settle_sprites()
        for figure in tuple(self.made.values()):
            figure.settle()


class DynamicView:
    """The pictures of one dynamic layer. Its `on_...` methods are that layer's hooks.

    A tile is one of its `Sprites` until it needs a node, and a `Figure` from then on. The C of
    plain steps tells a sprite of them itself, and does not call these hooks for it.
    """

    def __init__(
        self, surface: Surface, layer: DynamicLayer[DynamicTile], everyone: WorldFigures
    ) -> None:
        self._figures: dict[DynamicTile, Figure] = {}
        self._surface, self._layer, self._everyone = surface, layer, everyone
        self._node, self._holder = surface.node, holder_of(surface.node)
        self._emitter: Any = surface.style
        self._world, self._time = surface.clock.world, surface.clock.world.scheduler
        self._placing: object = None
        self._reorders = 0
        self._hook = layer.add_hook(self)
        self._sprites = Sprites(surface, layer, self._holder, self._hook)
        self._on_freed = self._drop  # One object for all its figures.
        everyone.shown[layer] = self
        self._node.changed.connect(self._match_node)
        self._holder.child_order_changed.connect(self._order_later)
        self._holder.child_entered_tree.connect(self._order_later)
        self._match_node()
        # Of a signal that was never connected, `has_connections` asks the script every time.
        for signal in (self._emitter.step_started, self._emitter.step_ended):
            signal.connect(self._match_node)
            signal.disconnect(self._match_node)

    def close(self) -> None:
        """Let go of the layer, before its node is freed."""
        everyone = self._everyone
        self._hook.unload()
        self._sprites.close()
        del everyone.shown[self._layer]
        if self._node:
            self._node.changed.disconnect(self._match_node)
        if self._holder:
            self._holder.child_order_changed.disconnect(self._order_later)
            self._holder.child_entered_tree.disconnect(self._order_later)
        while self._figures:
            tile, figure = self._figures.popitem()
            del everyone.made[tile]
            figure.close()
        for tile, (figure, keeper) in tuple(everyone.parked.items()):
            if keeper is self:
                del everyone.parked[tile]
                if figure.view and figure.view.get_parent() is None:
                    figure.view.free()

    def figure_of(self, tile: DynamicTile) -> Figure | None:
        """The figure of one of its tiles, which gets its node now if it has none."""
        if self._sprites.has(tile):
            figure, sprite = TileView().figure, tile.grid_sprite
            figure.order, figure.steps_walked = sprite.order, sprite.steps_walked
            figure.motion = self._sprites.remove(tile)
            self._open(figure, tile)
        return self._figures.get(tile)

    def settle_sprites(self) -> None:
        """Have them stand on their cells, with nothing left of a step from before a load."""
        for tile in self._sprites.tiles():
            if self._show_sprite(tile, None):
                self._sprites.jump(tile)

    def on_create_tile(self, tile: DynamicTile, layer: object) -> None:
        if self._node.get_tile_set() is None:
            raise RuntimeError(f"{self._layer.map_layer} needs a TileSet to place {tile!r}")
        # A reader of the journal, which hears first, may have taken it away again.
        if tile not in self._layer or tile.grid_sprite is not None:
            return
        everyone = self._everyone
        parked, _ = everyone.parked.pop(tile, (None, None))
        figure = everyone.made.get(tile) or parked
        if figure is None or not figure.view:
            if not self._needs_node(tile, tile.num):
                self._sprites.add(tile, next(ORDERS))
                return
            figure = TileView().figure
        if figure.view.get_parent() is not self._holder:
            figure.order = next(ORDERS)
        self._open(figure, tile)

    def on_delete_tile(self, tile: DynamicTile, layer: object) -> None:
        if self._sprites.has(tile):
            if (motion := self._sprites.remove(tile)) is not None:
                self._emit(_ENDED, tile, motion)
            return
        if (figure := self._figures.get(tile)) is None:
            return
        self._drop(figure)
        everyone, world = self._everyone, self._world
        if not tile.deleted and tile.layer in everyone.shown:
            # It goes to another layer, and takes its view along, with a camera on it.
            figure.motion, everyone.made[tile] = None, figure
        elif world.restoring or (world.state_parts.was_pinned and figure.is_worth_keeping()):
            figure.motion, everyone.parked[tile] = None, (figure, self)
            later(figure.view, figure.leave_tree)
        else:
            figure.view.queue_free()

    def on_move_tile(self, tile: DynamicTile, from_x: int, from_y: int, layer: object) -> None:
        if self._sprites.has(tile):
            self._refresh_sprite(tile)
        elif (figure := self._figures.get(tile)) is not None and not self._lands(figure.motion):
            figure.refresh()

    def on_update_tile(self, tile: DynamicTile, layer: object) -> None:
        if self._sprites.has(tile):
            self._refresh_sprite(tile)
        elif (figure := self._figures.get(tile)) is not None:
            motion = figure.motion
            if motion is None or not self._lands(motion):
                figure.refresh()
            elif not motion.duration or tile.num_facing(tile.face_direction) != figure.num:
                figure.dress()

    def on_tile_motion(self, tile: DynamicTile, motion: Motion | None, layer: object) -> None:
        if self._sprites.has(tile) and self._move_sprite(tile, motion):
            return
        if (figure := self.figure_of(tile)) is None:
            return
        if motion is not None:
            figure.begin(motion)
            self._emit(_STARTED, tile, motion)
        elif (motion := figure.motion) is not None:
            figure.land()
            self._emit(_ENDED, tile, motion)

    def _lands(self, motion: Motion | None) -> bool:
        """At a step's end the landing follows. Any other change is by a script's hand."""
        return motion is not None and self._time.now >= motion.start + motion.duration

    def _needs_node(self, tile: DynamicTile, num: int) -> bool:
        walker = tile.walker
        is_special = walker is not None and (
            walker.size != (1, 1) or walker.occupancy.map.top or walker is walker.realm.hero
        )
        return bool(is_special) or not self._sprites.can_draw(num)

    def _move_sprite(self, tile: DynamicTile, motion: Motion | None) -> bool:
        """Begin or end a sprite's step. False, and no effect, if that takes a node."""
        sprites = self._sprites
        if motion is None:
            ended = sprites.motion_of(tile)
            if self._needs_node(tile, tile.num):
                return False
            sprites.show(tile, tile.num, None)
            if ended is not None:
                self._emit(_ENDED, tile, ended)
            return True
        num = tile.num_facing(tile.face_direction)
        if isinstance(motion.step, Jump) or self._needs_node(tile, num):
            return False
        tile.grid_sprite.steps_walked += bool(motion.duration)
        sprites.show(tile, num, motion)
        self._emit(_STARTED, tile, motion)
        return True

    def _refresh_sprite(self, tile: DynamicTile) -> None:
        if not self._lands(motion := self._sprites.motion_of(tile)):
            self._show_sprite(tile, motion and (tile.mover.motion or motion))

    def _show_sprite(self, tile: DynamicTile, motion: Motion | None) -> bool:
        """Show a tile as it is now. False if that took a node."""
        num = tile.num if motion is None else tile.num_facing(tile.face_direction)
        if self._needs_node(tile, num):
            self.figure_of(tile)
            return False
        self._sprites.show(tile, num, motion)
        return True

    def _open(self, figure: Figure, tile: DynamicTile) -> None:
        holder, view = self._holder, figure.view
        self._figures[tile] = self._everyone.made[tile] = figure
        figure.open(self._surface, tile, self._on_freed)
        if view.get_parent() is holder:
            return
        place = bisect(range(holder.get_child_count()), figure.order, key=self._order_of_child)
        if view.get_parent() is None:
            holder.add_child(view)
        else:
            view.reparent(holder, False)
        # Its scene, on getting ready, may have taken it or others away.
        if view and view.get_parent() is holder and place < view.get_index():
            holder.move_child(view, place)

    def _order_of_child(self, index: int) -> int:
        child = self._holder.get_child(index)
        return child.figure.order if isinstance(child, TileView) else -1

    def _order_later(self, child: Node | None = None) -> None:
        """The engine numbers the nodes by a deferred call. The last of ours comes after that."""
        self._reorders += 1
        later(self._holder, partial(self._order_views, self._reorders))

    def _order_views(self, reorder: int) -> None:
        """Draw the nodes in their own order, each where it belongs among the sprites."""
        if reorder != self._reorders:
            return
        last = -1
        for child in self._holder.get_children():
            if isinstance(child, TileView):
                figure = child.figure
                last = figure.order = figure.order if figure.order > last else next(ORDERS)
            else:  # A script's own.
                last += 1
            if isinstance(child, CanvasItem):
                RenderingServer.canvas_item_set_draw_index(child.get_canvas_item(), last)

    def _drop(self, figure: Figure) -> None:
        """Part a figure from its tile, and end the step that it shows."""
        self._figures.pop(figure.tile).close()
        del self._everyone.made[figure.tile]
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
        placing = None if node.tile_set is None else (node.y_sort_origin, grid_of(node))
        if placing is not None and placing != self._placing:
            self._placing = placing
            self._sprites.match_layer()
            for figure in tuple(self._figures.values()):
                figure.refresh()
            for tile in self._sprites.tiles():
                self._refresh_sprite(tile)
