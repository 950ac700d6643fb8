"""How a scene's actors come into a world, for the nodes and for `Scene.build` alike."""

from collections.abc import Callable, Mapping
from typing import Any

from ...actors import Dialogue, spawn_actor
from ...actors._internal import ActorSpec
from ...grid import Cell, MapLayer
from ...motion import DynamicTile, Realm


def place_actor(
    realm: Realm,
    node: str,
    layer: MapLayer[DynamicTile],
    cell: Cell,
    num: int,
    spec: ActorSpec,
    dialogues: Mapping[str, Dialogue] | None,
    make_actor: Callable[..., Any] | None = None,
) -> tuple[Any, DynamicTile]:
    """Make an actor and its tile. With a `num` of 0 it lifts what is painted on its cell."""
    tiles = layer.dynamic_layer
    lifted = tiles.transfer_to_dynamic(*cell) if not num and layer.get_block(*cell) > 0 else None
    tile = lifted or tiles.create_dynamic(num, *cell)
    tile.key = node
    try:
        if make_actor is not None and (own := make_actor(spec, dialogues)) is not None:
            return spawn_actor(realm, tile, spec, actor=own), tile
        return spawn_actor(realm, tile, spec, dialogues=dialogues), tile
    except Exception as error:
        tile.delete()
        error.add_note(f"in the node {node}")
        raise
