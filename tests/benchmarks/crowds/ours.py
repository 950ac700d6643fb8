"""The same walkers as a crowd, drawn by its node: with undo, walk frames and face bindings."""

from godot import Image, ImageTexture, Rect2i, TileSet, TileSetAtlasSource, Vector2i, exposed

from tilestep import Undo
from tilestep.motion._crowd.arrays import STEPS, TRIES
from tilestep.nodes import CrowdNode, GridLayer


@exposed
class Ours(GridLayer):
    def lay_out(self, side: int) -> None:
        atlas, self.tile_set = TileSetAtlasSource(), TileSet()
        image = Image.create_empty(64, 64, False, Image.FORMAT_RGBA8)
        atlas.texture = ImageTexture.create_from_image(image)
        for place in range(16):
            atlas.create_tile(Vector2i(*divmod(place, 4)))
        self.tile_set.add_source(atlas, 0)
        self.bounds, self.tiles_file = Rect2i(0, 0, side, side), "res://walker.yaml"

    def _ready(self) -> None:
        self.realm.add_floor(self.floor).path_map.is_solid(0, 0)

    def populate(self, count: int) -> None:
        Undo(self.world)
        node = CrowdNode()
        node.count = 0
        self.add_child(node)
        self._crowd = node.crowd
        self._crowd.scatter(self.tiles["down"], count, speed=200)
        self._crowd.wander()

    def counts(self) -> list[int]:
        return self._crowd.member_arrays.counts[[TRIES, STEPS]].tolist()

    def cells(self) -> list[int]:
        return (self._crowd.destinations @ [1, self.bounds.size.x]).tolist()
