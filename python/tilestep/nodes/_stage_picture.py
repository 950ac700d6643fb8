"""Draws a stage's layers: one node for each, and one command for each rectangle."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from godot import (
    CanvasItem,
    Color,
    Image,
    ImageTexture,
    Node,
    Node2D,
    PackedByteArray,
    Rect2,
    Rect2i,
    Texture2D,
    Transform2D,
    Vector2,
)

from ..levels._stage import LayerRole, LevelDefinition, StageRect, StageSprite, StageTiles
from ..levels._stage_assets import read_texture, texture_paths
from ..world import Fault

FRONT_Z = 100
"""Above the painted layers and the actors of the stage."""

Stroke = Callable[[CanvasItem], None]


class StagePicture:
    """The layers below `parent`. The front props lie over its other children, the rest under."""

    def __init__(self, parent: Node, stage: LevelDefinition) -> None:
        self.paths: list[str] = []
        """The files at which textures were found or missed."""
        self.warnings: list[Fault] = []
        self._stage = stage
        self._tilesets = {tileset.id: tileset for tileset in stage.tilesets}
        self._images: dict[str, Image | None] = {}
        self._textures: dict[tuple[str, StageRect | None], Texture2D | None] = {}
        self.layers: list[tuple[Node2D, float]] = []
        for layer in stage.layers_in_order():
            strokes = [
                self._sprite(item) if isinstance(item, StageSprite) else self._tiles(item)
                for item in layer.items
            ]
            node = Node2D()
            node.name = layer.id or layer.role.value
            node.z_index = FRONT_Z if layer.role is LayerRole.PROPS_FRONT else 0
            node.draw.connect(partial(_draw, node, strokes))
            parent.add_child(node)
            self.layers.append((node, layer.parallax))
        self._images.clear()

    def scroll(self, corner: Vector2) -> None:
        """Shift the layers for a view whose top left corner is there."""
        for node, parallax in self.layers:
            if parallax != 1:
                node.position = corner * (1 - parallax)

    def _sprite(self, sprite: StageSprite) -> Stroke:
        rect = Rect2(*sprite.rect)
        texture = self._texture(sprite.texture, None) if sprite.texture else None
        if texture is None or (sprite.source and not self._holds(sprite.texture, sprite.source)):
            return lambda item: item.draw_rect(rect, Color(*sprite.color))
        source = Rect2(*sprite.source) if sprite.source else Rect2(Vector2(), texture.get_size())
        return lambda item: item.draw_texture_rect_region(texture, rect, source)

    def _tiles(self, tiles: StageTiles) -> Stroke:
        tileset = self._tilesets[tiles.tileset]
        tile = Vector2(tileset.tile_width, tileset.tile_height)
        corner, count = Vector2(tiles.x, tiles.y), Vector2(tiles.columns, tiles.rows)
        image = self._image(tileset.texture)
        source = None if image is None else tileset.source(tiles.tile, image.get_width())
        texture = None if source is None else self._texture(tileset.texture, source)
        if texture is None:
            return lambda item: item.draw_rect(Rect2(corner, tile * count), Color(*tiles.color))

        def stroke(item: CanvasItem) -> None:
            item.draw_set_transform(corner, 0, tile / texture.get_size())
            item.draw_texture_rect(texture, Rect2(Vector2(), texture.get_size() * count), True)
            item.draw_set_transform_matrix(Transform2D())

        return stroke

    def _texture(self, name: str, part: StageRect | None) -> Texture2D | None:
        """An image, or a part of it that can be repeated."""
        if (name, part) not in self._textures:
            image = self._image(name)
            if image is not None and part is not None:
                x, y, width, height = map(round, part)
                region = Rect2i(x, y, max(1, width), max(1, height))
                image = image.get_region(region) if self._holds(name, part) else None
            self._textures[name, part] = image and ImageTexture.create_from_image(image)
        return self._textures[name, part]

    def _holds(self, name: str | None, part: StageRect) -> bool:
        image = self._images[name or ""]
        assert image is not None
        width, height = image.get_width(), image.get_height()
        if Rect2(0, 0, width, height).intersects(Rect2(*part)):
            return True
        self._warn(
            f'the part at {part.x:g}, {part.y:g} lies outside "{name}", '
            f"which is {width} by {height}"
        )
        return False

    def _image(self, name: str) -> Image | None:
        if name not in self._images:
            self._images[name] = None
            self.paths += texture_paths(self._stage, name)
            if (asset := read_texture(self._stage, name)) is not None:
                self.paths.append(asset.path)
                suffix = PurePosixPath(name).suffix.lower().replace("jpeg", "jpg")[1:]
                image = Image()
                getattr(image, f"load_{suffix}_from_buffer")(PackedByteArray(asset.data))
                if image.is_empty():
                    self._warn(f'"{name}" is no {suffix} image that can be read')
                else:
                    self._images[name] = image
        return self._images[name]

    def _warn(self, cause: str) -> None:
        fault = Fault(self._stage.file, 1, f"{cause}; its fallback colour is drawn")
        if len(self.warnings) < 100 and fault not in self.warnings:
            self.warnings.append(fault)


def _draw(item: CanvasItem, strokes: list[Stroke]) -> None:
    for stroke in strokes:
        stroke(item)
