"""Draws a stage's layers: one node for each, and one command for each rectangle."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from godot import (
    CanvasItem,
    Color,
    Image,
    ImageTexture,
    Node,
    Node2D,
    Rect2,
    Rect2i,
    Texture2D,
    Transform2D,
    Vector2,
)

from ...levels import LevelDefinition, StageLayerRole, StageRect, StageSprite, StageTiles
from ...levels._internal import StageAsset, read_texture, texture_paths
from ...world import Fault
from .._views.image_budget import ImageBudget, ImageError

FRONT_Z = 100
"""Above the painted layers and the actors of the stage."""

Stroke = Callable[[CanvasItem], None]


class StagePicture:
    """The layers below `parent`. The front props lie over its other children, the rest under."""

    def __init__(self, parent: Node, stage: LevelDefinition) -> None:
        self.paths: list[str] = []
        """The files at which textures were found or missed."""
        self.warnings: list[Fault] = []
        self._stage, self._budget = stage, ImageBudget("stage")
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
            node.z_index = FRONT_Z if layer.role is StageLayerRole.PROPS_FRONT else 0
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
                fits = self._holds(name, part, whole=True) and self._affords(name, width, height)
                image = image.get_region(Rect2i(x, y, width or 1, height or 1)) if fits else None
            texture = None if image is None else ImageTexture.create_from_image(image)
            self._textures[name, part] = texture
        return self._textures[name, part]

    def _holds(self, name: str | None, part: StageRect, *, whole: bool = False) -> bool:
        image = self._images[name or ""]
        assert image is not None
        width, height = image.get_width(), image.get_height()
        box = Rect2(0, 0, width, height)
        if box.encloses(Rect2(*part)) if whole else box.intersects(Rect2(*part)):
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
                self._images[name] = self._decode(name, asset)
        return self._images[name]

    def _decode(self, name: str, asset: StageAsset) -> Image | None:
        try:
            return self._budget.decode(asset.suffix.replace("jpeg", "jpg")[1:], asset.data)
        except ImageError as error:
            self._warn(f'"{name}" {error}')
            return None

    def _affords(self, name: str, width: int, height: int) -> bool:
        if not (fits := self._budget.afford(width, height)):
            self._warn(f'"{name}" {self._budget.refusal}')
        return fits

    def _warn(self, cause: str) -> None:
        fault = Fault(self._stage.file, 1, f"{cause}; its fallback colour is drawn")
        if len(self.warnings) < 100 and fault not in self.warnings:
            self.warnings.append(fault)


def _draw(item: CanvasItem, strokes: list[Stroke]) -> None:
    for stroke in strokes:
        stroke(item)
