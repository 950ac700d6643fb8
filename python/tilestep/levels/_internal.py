"""What the rest of the kit needs of `levels`, and users are not promised."""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._formats import (
        LEVEL_VARIABLE,
        MARKS_VARIABLE,
        SUFFIXES,
        TILED_PARTS,
        Format,
        check_playable,
        format_of,
        head_of,
        named_files,
        refuse_foreign,
        summarise_as,
    )
    from ._level.limits import MAX_FILE_BYTES
    from ._level.paths import suffix_of
    from ._pieces.footing import find_footing
    from ._pieces.lore import Lore
    from ._pieces.review import GameCode, Review
    from ._pieces.setting_up import set_up_layout
    from ._pieces.sight import round_of, seen_cells
    from ._pieces.specs import FigureSpec, Layout, PieceSpec, Spot, Words
    from ._scenes.actors import place_actor
    from ._scenes.bake_codec import encode
    from ._scenes.crowds import CrowdSpec, place_crowd
    from ._scenes.file import BAKING, summarise_scene
    from ._scenes.painted_names import painted_names
    from ._scenes.placing import (
        Found,
        cells_with,
        lift_all,
        lift_one,
        merged_nums,
        place_hero,
        single_names,
    )
    from ._scenes.rules_script import maker_of, migrations_of, module_of, rules_of
    from ._scenes.scene import (
        PlacedActor,
        PlacedCrowd,
        PlacedFog,
        PlacedInput,
        PlacedStage,
    )
    from ._scenes.scene_world import LayerTiles
    from ._scenes.source import install_scene_source
    from ._sokoban.puzzle import FACES, HERO, REACHED, TILES, flood
    from ._stage.assets import StageAsset, read_texture, texture_paths
    from ._stage.ground import WALL_RULES, WALLS, Box, grid_size, wall_layer
    from ._stage.lookup import stage_paths
    from ._stage.play import CELL_SIZE
    from ._stage.prowler import Prowler
    from ._stage.runner import USUAL_HEIGHT
    from ._tiled.file import NO_WALLS
    from ._tiled.map import HEX_TURN, Rgba

__all__ = [
    "BAKING",
    "CELL_SIZE",
    "FACES",
    "HERO",
    "HEX_TURN",
    "LEVEL_VARIABLE",
    "MARKS_VARIABLE",
    "MAX_FILE_BYTES",
    "NO_WALLS",
    "REACHED",
    "SUFFIXES",
    "TILED_PARTS",
    "TILES",
    "USUAL_HEIGHT",
    "WALLS",
    "WALL_RULES",
    "Box",
    "CrowdSpec",
    "FigureSpec",
    "Format",
    "Found",
    "GameCode",
    "LayerTiles",
    "Layout",
    "Lore",
    "PieceSpec",
    "PlacedActor",
    "PlacedCrowd",
    "PlacedFog",
    "PlacedInput",
    "PlacedStage",
    "Prowler",
    "Review",
    "Rgba",
    "Spot",
    "StageAsset",
    "Words",
    "cells_with",
    "check_playable",
    "encode",
    "find_footing",
    "flood",
    "format_of",
    "grid_size",
    "head_of",
    "install_scene_source",
    "lift_all",
    "lift_one",
    "maker_of",
    "merged_nums",
    "migrations_of",
    "module_of",
    "named_files",
    "painted_names",
    "place_actor",
    "place_crowd",
    "place_hero",
    "read_texture",
    "refuse_foreign",
    "round_of",
    "rules_of",
    "seen_cells",
    "set_up_layout",
    "single_names",
    "stage_paths",
    "suffix_of",
    "summarise_as",
    "summarise_scene",
    "texture_paths",
    "wall_layer",
]  # fmt: skip

_lazy.defer()
