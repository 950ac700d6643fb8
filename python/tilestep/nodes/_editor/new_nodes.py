"""Makes the nodes that the Add menu offers, each ready to play, as one action of the editor."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from godot import (
    EditorInterface,
    Node,
    Node2D,
    PropertyUsageFlags,
    TileMapLayer,
    Vector2,
    Vector2i,
    load,
)

from ..._dataclass import dataclass
from ...grid import TILE_MASK, Cell
from .._scenes.edited import is_layer
from .scene import ShownFloor

_SCRIPTS = "res://addons/tilestep"
_CELLS_BETWEEN_FLOORS = 2
_NOT_COPIED = ("tile_map_data", "script", "editor_description")


@dataclass(frozen=True, slots=True)
class Offer:
    """A kind of node. It gets the first of its `tiles` that the floor has."""

    title: str
    script: str
    tiles: tuple[str, ...] = ()
    is_flat: bool = False
    """Whether boxes and people pass over it, so that it belongs on a layer behind theirs."""

    @property
    def picture(self) -> str:
        """The path of its icon."""
        return f"{_SCRIPTS}/icons/{self.script.rpartition('/')[2]}.svg"


OFFERS = (
    Offer("Door", "pieces/door_node", ("door", "gate")),
    Offer("Pickup", "pieces/pickup_node", ("key", "coin")),
    Offer("Chest", "pieces/chest_node", ("chest",)),
    Offer("Plate", "pieces/plate_node", ("plate",), is_flat=True),
    Offer("Switch", "pieces/switch_node", ("lever", "switch")),
    Offer("Stairs", "pieces/stairs_node", ("stairs_down", "stairs"), is_flat=True),
    Offer("Sign", "pieces/sign_node", ("sign",)),
    Offer("Zone", "pieces/zone_node"),
    Offer("Npc", "npc_node", ("villager", "npc", "guard")),
    Offer("Monster", "monster_node", ("slime", "monster")),
)
FLOOR = Offer("Floor", "grid_level")


def add_node(offer: Offer, floor: ShownFloor, cell: Cell) -> None:
    """Put a node on a cell. If a tile of its kind is painted there, that is its picture."""
    layer = _layer_for(offer, floor, cell)
    node, names = _made(offer), floor.tile_names()
    painted = (floor.table(it).name_of(num) or "" for it, num in _painted(floor, cell))
    fitting = [it for it in painted if any(word in it.split("_") for word in offer.tiles)]
    if tile := next((it for it in (*fitting, *offer.tiles) if it in names), ""):
        node.tile_name = tile
    node.position = layer.map_to_local(Vector2i(*cell))
    _commit(f"Add {offer.title}", layer, node, layer.get_child_count())


def add_floor(model: ShownFloor, floors: list[ShownFloor]) -> None:
    """Put an empty, walled room to the right of all floors, with a floor's layers and files."""
    level = _made(FLOOR)
    level.tiles_file, level.rules_file = model.head.get("tiles_file"), model.head.get("rules_file")
    copies = {it: _empty_copy(it) for it in model.layers if is_layer(it)}
    for copy in copies.values():
        level.add_child(copy)
    _paint_room(model, copies)
    head: Any = model.head
    sound = [it for it in floors if it.is_sound]
    right = max(it.centre_of(cell).x for it in sound for cell in _rim(it))
    left = min(model.centre_of(cell).x for cell in _rim(model))
    assert model.grid is not None
    gap = model.grid.tile_set.tile_size.x * model.grid.global_scale.x * (_CELLS_BETWEEN_FLOORS + 1)
    level.transform = head.transform.translated(Vector2(right + gap - left, 0))
    world = head.get_parent()
    last = max(it.head.get_index() for it in floors if it.head.get_parent() is world)
    _commit("Add Floor", world, level, last + 1)


def _made(offer: Offer) -> Any:
    node = Node2D()
    node.name = offer.title
    node.set_script(load(f"{_SCRIPTS}/{offer.script}.py"))
    return node


def _commit(action: str, parent: Node, node: Node, index: int) -> None:
    root, history = EditorInterface.get_edited_scene_root(), EditorInterface.get_editor_undo_redo()
    history.create_action(action, 0, root)
    history.add_do_method(parent, "add_child", node, True)
    history.add_do_method(parent, "move_child", node, index)
    for each in (node, *node.get_children()):
        history.add_do_method(each, "set_owner", root)
    history.add_do_reference(node)
    history.add_undo_method(parent, "remove_child", node)
    history.commit_action()
    EditorInterface.get_selection().clear()
    EditorInterface.get_selection().add_node(node)


def _layer_for(offer: Offer, floor: ShownFloor, cell: Cell) -> TileMapLayer:
    """That of the walls or, for something flat, the nearest behind it that has room."""
    layers = [it for it in floor.layers if it.tile_set is not None]
    wall = _commonest(floor, solid=True)
    index = layers.index(wall[0]) if wall else len(layers) - 1
    if not offer.is_flat:
        return layers[index]
    taken = dict(_painted(floor, cell))
    return next((it for it in reversed(layers[:index]) if it not in taken), layers[0])


def _painted(floor: ShownFloor, cell: Cell) -> Iterator[tuple[TileMapLayer, int]]:
    for layer, it in zip(floor.layers, floor.level.floor.layers, strict=True):
        if num := int(it.cells[cell[1] - it.origin[1], cell[0] - it.origin[0]]) & TILE_MASK:
            yield layer, num


def _commonest(floor: ShownFloor, *, solid: bool) -> tuple[TileMapLayer, int] | None:
    """The floor's usual wall, or the usual ground of its backmost layer that has any."""
    counts, rule_of = Counter[tuple[TileMapLayer, int]](), floor.level.rules.rule_of
    for layer, it in zip(floor.layers, floor.level.floor.layers, strict=True):
        for num, count in Counter((it.cells & TILE_MASK).ravel().tolist()).items():
            if num and rule_of(num).solid == solid and not rule_of(num).pushable:
                counts[layer, num] = count
        if counts and not solid:
            break
    return counts.most_common(1)[0][0] if counts else None


def _cells(floor: ShownFloor) -> list[Cell]:
    ground = floor.terrain.floor
    left, top = ground.origin
    return [(left + x, top + y) for y in range(ground.height) for x in range(ground.width)]


def _rim(floor: ShownFloor) -> list[Cell]:
    around, terrain = floor.terrain.floor.board.neighbours, floor.terrain
    return [it for it in _cells(floor) if not all(terrain.in_bounds(*n) for n in around(it))]


def _empty_copy(layer: TileMapLayer) -> TileMapLayer:
    copy = TileMapLayer()
    copy.name = layer.name
    copy.set_script(load(f"{_SCRIPTS}/grid_layer.py"))
    for row in copy.get_property_list():
        name = str(row["name"])
        if row["usage"] & PropertyUsageFlags.STORAGE and name not in _NOT_COPIED:
            copy.set(name, layer.get(name))
    return copy


def _paint_room(model: ShownFloor, copies: dict[TileMapLayer, TileMapLayer]) -> None:
    for solid, cells in (False, _cells(model)), (True, _rim(model)):
        layer, num = _commonest(model, solid=solid) or (None, 0)
        if layer in copies and (place := model.table(layer).place_of(num)):
            source, x, y, alternative = place
            for cell in cells:
                copies[layer].set_cell(Vector2i(*cell), source, Vector2i(x, y), alternative)
