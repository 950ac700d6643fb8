"""The nodes that draw a floor which the rules have made."""

from __future__ import annotations

from typing import Any

from godot import ClassDB, PropertyUsageFlags

from ...motion import Floor
from .._layers.grid_layer import GridLayer
from .._layers.grid_level import GridLevel

_NOT_LOOKS = {"script", "tile_map_data", "unique_name_in_owner"}
_LAYER_EXPORTS = (
    "rules_file",
    "step_transition",
    "step_ease",
    "jump_height",
    "steps_per_walk_cycle",
    "tile_scenes",
)


def draw_like(floor: Floor, model: Any) -> Any:
    """A level for an empty floor, with the TileSets and looks of the node that owns another."""
    clock = model._grid_find_clock()
    level: Any = GridLevel()
    members = list(model._grid_members())
    if model is not clock.owner and model not in members:
        _copy_looks(model, level, "Node2D")
    level.name, level.tiles_file, level.rules_file = floor.name, model.tiles_file, model.rules_file
    level._grid_clock, level._grid_floor, level._grid_owns_floor = clock, floor, True
    layers = {}
    for member in members:
        for surface, layer in zip(member._grid_surfaces(), member._grid_layers, strict=False):
            if floor.get_layer(layer.name) is not None:
                copy = layers[layer.name] = _copy_of(member, surface)
                copy._grid_floor = floor
                level.add_child(copy)
    if model is clock.owner:
        model.add_child(level)
    else:
        model.add_sibling(level)
    for name, copy in layers.items():
        copy._grid_show(floor, [name])
    clock.floors.append(level)
    clock.owner._grid_show_floors()
    return level


def _copy_of(member: Any, surface: Any) -> Any:
    copy: Any = GridLayer()
    _copy_looks(surface, copy, "TileMapLayer")
    for name in _LAYER_EXPORTS:
        setattr(copy, name, getattr(member, name))
    copy.name, copy._grid_table = surface.name, member.tiles
    return copy


def _copy_looks(source: Any, target: Any, engine_class: str) -> None:
    for entry in ClassDB.class_get_property_list(engine_class):
        name = str(entry["name"])
        if entry["usage"] & PropertyUsageFlags.STORAGE and name not in _NOT_LOOKS:
            target.set(name, source.get(name))
