"""The texture from which a crowd's shader reads the poses."""

from __future__ import annotations

from typing import Any

import numpy as np
from godot import Image, ImageTexture, PackedByteArray, RenderingServer, ShaderMaterial
from numpy.typing import NDArray

from ...motion._internal import Members, poses_in
from .shader import WIDTH

_ROW_BYTES = 4 * WIDTH
# A store has room to spare, which must not make a texture too high for a graphics card.
_LARGEST_SHARED = 4096 * _ROW_BYTES


def _address(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


class _Writable:
    """Lets numpy write into a packed array that only an image of our own reads."""

    def __init__(self, data: PackedByteArray) -> None:
        # The read-only view keeps the memory in its place, and what numpy makes of us keeps us.
        self._view = np.frombuffer(memoryview(data), np.uint8)
        layout: dict[str, Any] = self._view.__array_interface__
        self.__array_interface__ = layout | {"data": (layout["data"][0], False)}


class PoseTexture:
    """The `poses` of a material."""

    def __init__(self, material: ShaderMaterial) -> None:
        self._material, self._texture, self._height = material, ImageTexture(), 0
        self._skipped = 0
        self._rid = self._texture.get_rid()
        self._shared: tuple[NDArray[np.void], Image] | None = None
        # A renderer with a thread of its own reads an image later, while the crowd moves on.
        self._can_share = RenderingServer.is_on_render_thread()

    def show_all(self, members: Members) -> None:
        """Show a whole crowd, which from now on keeps its poses in the image that is uploaded."""
        store = members.stores[0]
        if self._shared is not None and self._shared[0] is store:
            RenderingServer.texture_2d_update(self._rid, self._shared[1], 0)
        elif self._can_share and store.nbytes < _LARGEST_SHARED:
            self._share(members)
        else:
            self.show(members.poses)

    def show(self, poses: NDArray[np.void]) -> None:
        """Show a copy of some poses."""
        height = poses.nbytes // _ROW_BYTES + 1
        # The number in view goes up and down, so a texture that is a little too large is kept.
        height = self._height if height <= self._height <= 2 * height else height
        data = PackedByteArray(poses.view(np.uint8).data)
        data.resize(height * _ROW_BYTES)
        self._shared = None
        self._upload(data, 0)

    def _share(self, members: Members) -> None:
        store, data = members.stores[0], PackedByteArray()
        data.resize((store.nbytes // _ROW_BYTES + 1) * _ROW_BYTES)
        memory = np.asarray(_Writable(data))
        shared = poses_in(memory)
        shared.view(np.uint8)[: store.nbytes] = store.view(np.uint8)
        members.move_poses(shared := shared[: len(store)])
        self._shared = shared, self._upload(data, _address(shared) - _address(memory))

    def _upload(self, data: PackedByteArray, skipped: int) -> Image:
        if skipped != self._skipped:
            self._skipped = skipped
            self._material.set_shader_parameter("skipped", skipped // 4)
        height = len(data) // _ROW_BYTES
        image = Image.create_from_data(WIDTH, height, False, Image.FORMAT_RGBA8, data)
        if height == self._height:
            self._texture.update(image)
        else:
            self._height = height
            self._texture.set_image(image)
            self._material.set_shader_parameter("poses", self._texture)
        return image
