"""Hands a crowd's poses to the renderer. The shader moves the members between two hand-overs."""

from __future__ import annotations

from typing import Any

import numpy as np
from godot import (
    AABB,
    ArrayMesh,
    Mesh,
    MultiMesh,
    Node2D,
    PackedInt32Array,
    PackedVector2Array,
    PackedVector3Array,
    Rect2,
    RenderingServer,
    Shader,
    ShaderMaterial,
    Transform2D,
    Vector2,
    Vector3,
)
from numpy.typing import NDArray

from ...motion import Crowd
from ...motion._internal import CHANGES, POSE
from .._layers.grid_layer import GridLayer
from .._views.tile_board import grid_of
from .pose_texture import PoseTexture
from .shader import CODE, MAX_BANDS, QUADS
from .sheet import CrowdSheet

_FAR = 1e7
_IN_PLACE = np.array([1, 0, 0, 0, 0, 1, 0, 0], np.float32)
_BYTES = np.dtype((np.void, POSE.itemsize))


class _Band:
    """A run of poses that is drawn by one call. Its mesh's corners tell the shader which."""

    def __init__(self, index: int, parent: Node2D, material: ShaderMaterial, texture: Any) -> None:
        arrays: list[Any] = [None] * Mesh.ARRAY_MAX
        corners = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
        arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array(
            [Vector2(index, quad) for quad in range(QUADS) for _ in corners]
        )
        arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array(corners * QUADS)
        arrays[Mesh.ARRAY_INDEX] = PackedInt32Array(
            [4 * quad + corner for quad in range(QUADS) for corner in (0, 1, 2, 0, 2, 3)]
        )
        mesh, self._copies = ArrayMesh(), MultiMesh()
        mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
        self._copies.mesh = mesh
        # Only the shader knows where they are.
        self._copies.custom_aabb = AABB(Vector3(-_FAR, -_FAR, -1), Vector3(2 * _FAR, 2 * _FAR, 2))
        self._room = self._count = 0
        self._placed: Transform2D | None = None
        self.item = RenderingServer.canvas_item_create()
        RenderingServer.canvas_item_set_parent(self.item, parent.get_canvas_item())
        RenderingServer.canvas_item_set_material(self.item, material.get_rid())
        RenderingServer.canvas_item_set_light_mask(self.item, parent.light_mask)
        RenderingServer.canvas_item_add_multimesh(self.item, self._copies.get_rid(), texture)

    def show(self, members: int, placed: Transform2D) -> None:
        count = -(-members // QUADS)
        if count > self._room:
            self._room = max(count, self._room * 5 // 4, 4)
            self._copies.instance_count = self._room
            self._copies.buffer = np.tile(_IN_PLACE, self._room)
        if count != self._count:
            self._copies.visible_instance_count = self._count = count
        if placed != self._placed:
            self._placed = placed
            RenderingServer.canvas_item_set_transform(self.item, placed)


class CrowdBatch:
    """Draws a crowd as a part of `node`, on the grid of `layer`.

    On a y-sorted layer it hands over only those in view, from the top down, and draws each row of
    cells as a band of its own, so that other tiles come between them.
    """

    def __init__(self, node: Node2D, layer: GridLayer, crowd: Crowd) -> None:
        self._node, self._layer, self._crowd = node, layer, crowd
        self._world = crowd.realm.world
        self._sheet = CrowdSheet(layer, layer.tiles)
        self._bands: list[_Band] = []
        self._layout, self._faces = -1, np.zeros(0, np.uint32)
        self._shown: object = None
        self._arranged: object = None
        self._now = -1
        self._gait: object = None
        self._material = ShaderMaterial()
        self._material.shader = Shader()
        self._material.shader.code = CODE
        self._poses = PoseTexture(self._material)
        self._grid = grid_of(layer)
        self._cell_height = layer.tile_set.tile_size.y
        self._material.set_shader_parameter("grid", PackedVector2Array(self._grid))

    def close(self) -> None:
        """Draw no more."""
        while self._bands:
            RenderingServer.free_rid(self._bands.pop().item)

    def show(self) -> None:
        """Catch up with the crowd. While no pose changes, this sends only the time."""
        node, layer, members = self._node, self._layer, self._crowd.member_arrays
        material = self._material
        if (now := self._world.now) != self._now:
            self._now = now
            material.set_shader_parameter("now", now & 0xFFFFFFFF)
        if (gait := (layer.jump_height, layer.steps_per_walk_cycle)) != self._gait:
            self._gait = gait
            material.set_shader_parameter("jump_height", gait[0] * self._cell_height)
            material.set_shader_parameter("steps_per_cycle", max(1, gait[1]))
        faces = members.faces()
        if members.layout != self._layout or faces is not self._faces:
            self._layout, self._faces = members.layout, faces
            self._sheet.cover(np.union1d(members.poses["num"], faces))
            material.set_shader_parameter("looks", self._sheet.table)
        own, grid = node.get_global_transform(), layer.get_global_transform()
        seen = self._cells_in_view() if layer.is_y_sort_enabled() else None
        changes = members.counts.item(CHANGES)
        if (state := (members, changes, seen, own, grid)) == self._shown:
            return
        self._shown = state
        if seen is None:
            self._poses.show_all(members)
            poses, bands = members.poses, [(0, 0.0)]
        else:
            poses, bands = self._sorted(seen)
            self._poses.show(poses)
        if (arrangement := (len(poses), bands, own, grid)) != self._arranged and own.determinant():
            self._arranged = arrangement
            self._arrange(len(poses), bands, own.affine_inverse() * grid)

    def _arrange(self, count: int, bands: list[tuple[int, float]], placed: Transform2D) -> None:
        ends = [first for first, _ in bands[1:]] + [count]
        spans = np.column_stack([bands, np.subtract(ends, 1)])
        self._material.set_shader_parameter("bands", PackedVector3Array(spans))
        while len(self._bands) < len(bands):
            pictures = self._sheet.pictures.get_rid()
            self._bands.append(_Band(len(self._bands), self._node, self._material, pictures))
        for band, (first, height), end in zip(self._bands, bands, ends, strict=False):
            band.show(end - first, placed.translated_local(Vector2(0, height)))
        for band in self._bands[len(bands) :]:
            band.show(0, placed)

    def _cells_in_view(self) -> tuple[int, int, int, int]:
        """The least and greatest x, and y, of the cells from which a member may show."""
        layer = self._layer
        view = layer.get_global_transform_with_canvas().affine_inverse() * layer.get_viewport_rect()
        reach = self._sheet.reach + layer.jump_height * self._cell_height
        first, across, down = self._grid[:3]
        box: Rect2 = Transform2D(across, down, first).affine_inverse() * view.grow(reach)
        box = box.grow(3).intersection(Rect2(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR))
        return int(box.position.x), int(box.end.x), int(box.position.y), int(box.end.y)

    def _sorted(self, seen: tuple[int, ...]) -> tuple[NDArray[np.void], list[tuple[int, float]]]:
        """The poses in view from the top down, and each band's first pose and height."""
        poses, sheet = self._crowd.member_arrays.poses, self._sheet
        left, right, top, bottom = seen
        x, y, dx, dy = (poses[name].copy() for name in ("x", "y", "dx", "dy"))
        jumps_far = np.abs(dx) | np.abs(dy) > 1
        rows = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom) | jumps_far)
        x, y = x[rows], y[rows]
        first, across, down, odd_x, odd_y = (np.float32(it.y) for it in self._grid)
        heights = (y * down + first + self._layer.y_sort_origin).astype(np.float32)
        if across or odd_x or odd_y:
            heights += x * across + (x & 1) * odd_x + (y & 1) * odd_y
        if sheet.sort_origins.any():
            heights += sheet.sort_origins[np.searchsorted(sheet.nums, poses["num"][rows])]
        if not len(rows):
            return poses[:0], [(0, 0.0)]
        # Keys of 16 bits are sorted in linear time.
        keys = heights - heights.min()
        order = np.argsort(keys.astype(np.uint16) if keys.max() < 2**16 else keys, kind="stable")
        heights = heights[order]
        starts = np.append(0, np.flatnonzero(heights[1:] != heights[:-1]) + 1)
        starts = starts if len(starts) <= MAX_BANDS else starts[:1]
        bands = list(zip(starts.tolist(), heights[starts].tolist(), strict=True))
        return poses.view(_BYTES).take(rows[order]), bands
