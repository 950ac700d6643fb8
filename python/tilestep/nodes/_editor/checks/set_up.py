"""What is set up wrongly in layers, levels, worlds and the nodes that serve them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from godot import AudioServer, FileAccess, Node, TileMapLayer

from ...._data.words import quoted, unknown
from ....levels._internal import cells_with
from ....motion._internal import ONWARD
from ..._layers.level_file import FileNode
from ..._layers.roles import figure_kind, is_piece, read_lore
from ..._scenes.edited import is_layer, is_level, is_painted, is_world, node_of, owner_in_editor
from ..._scenes.survey import Survey
from ..._views.painted_cells import distinct
from ..._views.tile_board import board_of
from ..._views.tree import ancestors, walk
from ..kinds import Kind, has_own_script
from ..scene import FILES, EditedScene, ShownFloor, file_in
from .custom_data import custom_data_warnings

_SERVANTS = (Kind.INPUT, Kind.HISTORY, Kind.FOG, Kind.DIALOGUE)
_MOST_FAULTS = 5


def set_up_warnings(scene: EditedScene) -> dict[Node, list[str]]:
    """The warnings of each node that has any. Each says what to do."""
    found: dict[Node, list[str]] = {}
    pairs = [pair for floor in scene.floors for pair in _of_floor(floor, scene)]
    for node in walk(scene.root) if scene.root else ():
        if node.get_script():
            pairs += ((node, text) for text in _of_node(node, scene))
    pairs += _surveyed(scene) if scene.root else ()
    for node, text in pairs:
        # The Scene dock does not list the inner nodes of an instance.
        shown = next(it for it in (node, *ancestors(node)) if _is_listed(it, scene.root))
        text = text if shown is node else f"{shown.get_path_to(node)}: {text}"
        if text not in found.setdefault(shown, []):
            found[shown].append(text)
    return found


def choices_for(node: Node, export: str, scene: EditedScene) -> list[str] | None:
    """The names that an export may hold, or None if it is not one that holds names."""
    if export == "hero_tile" and Kind.INPUT.fits(node):
        return sorted({name for it in _floors_for(node, scene) for name in it.tile_names()})
    if export == "tile_names" and Kind.CROWD.fits(node):
        return floor.tile_names() if (floor := scene.floor_of(node)) else []
    if export == "sound_bus" and Kind.DIALOGUE.fits(node):
        return [str(AudioServer.get_bus_name(it)) for it in range(AudioServer.bus_count)]
    return None


def _is_listed(node: Node, root: Node) -> bool:
    owner = node.owner
    return node is root or owner is root or (owner is not None and root.is_editable_instance(owner))


def _of_floor(floor: ShownFloor, scene: EditedScene) -> Iterator[tuple[Node, str]]:
    head = floor.head
    if isinstance(head, FileNode):  # It runs in the editor, and has warnings of its own.
        return
    nodes = list(dict.fromkeys((head, *map(node_of, floor.layers))))
    files = [(file_in(node, name), node, name) for node in nodes for name in FILES]
    missing = {path for path, _, _ in files if path and not FileAccess.file_exists(path)}
    for path, node, name in files:
        if path in missing:
            yield node, f"{path} is missing. Pick another {_title(name)}, or clear it."
    for fault in floor.faults[:_MOST_FAULTS]:
        own = (it for it in files if it[0] and fault.startswith(f"{it[0]}:"))
        path, node, name = next(own, ("", head, ""))
        if path not in missing:
            advice = f"\nMend that line of its {_title(name)}." if path else ""
            yield node, fault + advice
    plain = [] if floor.layers else [it for it in walk(head) if isinstance(it, TileMapLayer)]
    if names := " and ".join(quoted(str(it.name)) for it in plain[:3]):
        yield (
            head,
            "Plain layers are only scenery, so its floor is empty. "
            f"Attach the GridLayer script to {names}.",
        )
    elif not floor.layers and not has_own_script(head):
        yield head, "It has no layers, so its floor is empty. Add a GridLayer below it."
    checked = set()
    for layer in floor.layers:
        texts = _of_layer(layer, floor, scene, is_first=layer.tile_set not in checked)
        yield from ((node_of(layer), text) for text in texts)
        checked.add(layer.tile_set)


def _of_layer(
    layer: TileMapLayer, floor: ShownFloor, scene: EditedScene, *, is_first: bool
) -> Iterator[str]:
    if layer.tile_set is None or floor.grid is None:
        yield "It has no tiles to paint with. Give it a Tile Set."
        return
    own, board = board_of(layer.tile_set), board_of(floor.grid.tile_set)
    if own != board and not (own.is_plain and board.is_plain):
        yield (
            f"It has {own} cells, but is walked as the rest of its level, which is {board}. "
            "Give the TileSets of a level one shape, layout and offset axis."
        )
    if is_first:
        yield from custom_data_warnings(layer.tile_set)
    if floor.is_sound:
        table = floor.table(layer)
        yield from scene.tables.warnings_of(table) if is_first else ()
        names = table.nums_by_name()
        for name in map(str, node_of(layer).get("tile_scenes") or ()):
            if name not in names:
                yield _unknown("Tile Scenes", "tile", name, list(names))


def _of_node(node: Any, scene: EditedScene) -> Iterator[str]:
    if is_level(node) or is_world(node):
        yield from _of_rules_script(node, scene)
    if is_world(node) and not _has_code(node):
        yield from _of_stairs(_floors_for(node, scene))
    # The root of a scene gets its world where that scene is instanced.
    is_placed = owner_in_editor(node) is not None or any(
        isinstance(it, FileNode) for it in ancestors(node)
    )
    if node is not scene.root and not is_placed and any(it.fits(node) for it in _SERVANTS):
        yield "It lies in no world. Move it below a GridWorld, a GridLevel or a GridLayer."
    elif Kind.INPUT.fits(node) and is_placed:
        yield from _of_input(node, scene)
    elif Kind.CROWD.fits(node) and node is not scene.root:
        yield from _of_crowd(node, scene)
    buses = choices_for(node, "sound_bus", scene)
    if buses is not None and node.get("sound_bus") not in buses:
        yield _unknown("Sound Bus", "bus", node.get("sound_bus"), buses)


def _of_rules_script(node: Node, scene: EditedScene) -> Iterator[str]:
    if not (path := file_in(node, "rules_script")):
        return
    scene.watch(path)
    if not FileAccess.file_exists(path):
        yield f"{path} is missing. Pick another Rules Script, or clear it."
    elif (owner := owner_in_editor(node)) is not None and owner is not node:
        yield f"Its Rules Script is unused, since {owner.name} owns the world. Set it there."
    elif "set_up" not in (text := FileAccess.get_file_as_string(path)) and "import *" not in text:
        yield f"{path} needs a function set_up(realm, scene). Add one, or clear Rules Script."


def _surveyed(scene: EditedScene) -> Iterator[tuple[Node, str]]:
    """The faults of story files, and those of pieces and actors that cannot show their own."""
    nodes = []
    for node in (it for it in walk(scene.root) if it.get_script()):
        lore = read_lore(node)
        paths = [path for path in (*lore.story_files, lore.plans_file) if path]
        for path in paths:
            scene.watch(path)
        shows_own = node.get_script().is_tool() and _is_listed(node, scene.root)
        if paths or (not shows_own and (is_piece(node) or figure_kind(node))):
            nodes.append(node)
    if nodes and all(floor.is_sound for floor in scene.floors):
        Survey.hurry()
        if (survey := Survey.of(scene.root)) is not None:
            yield from ((node, text) for node in nodes for text in survey.warnings(node))


def _of_stairs(floors: list[ShownFloor]) -> Iterator[str]:
    names = [floor.name for floor in floors]
    for floor in (it for it in floors if it.is_sound):
        rules, layers = floor.level.rules, floor.level.floor.layers
        nums = (num for layer in layers for num in distinct(layer.cells).tolist())
        for rule in (*map(rules.rule_of, nums), *rules.cells.get(floor.name, {}).values()):
            if rule.stairs and rule.stairs.floor not in (*names, *ONWARD):
                cause = unknown("floor", rule.stairs.floor, names)
                advice = "Change their rule, or add that floor."
                yield f"Stairs on {floor.name} lead to an {cause}\n{advice}"


def _of_input(node: Node, scene: EditedScene) -> Iterator[str]:
    owner, name, floors = owner_in_editor(node), node.get("hero_tile"), _floors_for(node, scene)
    if owner is None or not all(floor.is_sound for floor in floors):
        return
    players = (it for it in walk(owner) if Kind.PLAYER.fits(it) and not it.get("in_party"))
    if any(players) or any(isinstance(it, FileNode) and it.playable for it in walk(owner)):
        return
    if not name:
        if not _has_code(owner):
            yield "It has no hero to steer. Pick a Hero Tile and paint it, or add a PlayerNode."
        return
    for floor in floors:
        painted = zip(floor.layers, floor.level.floor.layers, strict=False)
        count = sum(len(cells_with(it, floor.table(layer).nums_of(name))) for layer, it in painted)
        if count > 1 and not _has_code(owner):
            yield f"{quoted(name)} is painted {count} times on {floor.name}. Leave one as the hero."
        if count:
            return
    names = choices_for(node, "hero_tile", scene) or []
    if name in names:
        cause = f"It finds no hero. Paint the tile {quoted(name)} once"
    else:
        cause = f"It finds no hero, since Hero Tile is an {unknown('tile', name, names)}\n"
        cause += "Pick another, give a tile that name in the Tile Rules panel"
    yield f"{cause}, or add a PlayerNode. If a script adds the hero, clear Hero Tile."


def _of_crowd(node: Node, scene: EditedScene) -> Iterator[str]:
    floor = scene.floor_of(node)
    layer = next(filter(is_layer, ancestors(node)), None)
    if floor is None or not isinstance(layer, TileMapLayer):
        yield "It lies on no layer. Move it below a GridLayer."
    elif floor.is_sound:
        known, names = list(floor.table(layer).nums_by_name()), list(node.get("tile_names"))
        yield from (_unknown("Tile Names", "tile", it, known) for it in names if it not in known)
        if node.get("count") and not names:
            yield "Its members have no picture. Add a tile to Tile Names."


def _floors_for(node: Node, scene: EditedScene) -> list[ShownFloor]:
    """The floor that a node lies on, or else all those of its world."""
    above = (
        it for it in (node, *ancestors(node)) if is_world(it) or is_level(it) or is_painted(it)
    )
    if (nearest := next(above, None)) is None:
        return []
    if is_world(nearest):
        return [it for it in scene.floors if owner_in_editor(it.head) is nearest]
    return [floor] if (floor := scene.floor_of(nearest)) else []


def _has_code(owner: Node) -> bool:
    """Whether the game's code may add what the scene lacks."""
    return bool(owner.get("rules_script")) or any(map(has_own_script, walk(owner)))


def _unknown(export: str, what: str, name: str, known: list[str]) -> str:
    return f"{export} has an {unknown(what, str(name), known)}\nPick one that there is."


def _title(export: str) -> str:
    return export.replace("_", " ").title()
