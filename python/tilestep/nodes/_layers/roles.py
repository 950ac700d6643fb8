"""What part a node has in a layout, by its exports. Every world asks, also one with no layout."""

from typing import Any

from godot import Node, ResourceUID

from ...levels._internal import Lore
from .._views.tile_table import in_project

_DUTIES = ("story_lines", "story_name", "seen_lines", "seen_story", "plan_name")


def is_piece(node: Node) -> bool:
    """Whether a node is that of a piece."""
    return node.get("sets_flag") is not None and node.get("story_lines") is not None


def figure_kind(node: Node) -> str:
    """The kind of actor that a node makes, or nothing."""
    if node.get("actors_file") is None:
        return ""
    if node.get("dialogue_file") is not None:
        return "npc"
    return "player" if node.get("wind_up") is None else "monster"


def has_duty(node: Node) -> bool:
    """Whether an actor's node may need more than its actor. It is much quicker than reading it."""
    if any(text_of(node, it) for it in _DUTIES):
        return True
    is_npc = figure_kind(node) == "npc"
    return is_npc and bool(
        kit_export(node, "waypoints") or kit_export(node, "sight") or stray_line(node)
    )


def stray_line(node: Node) -> str:
    """What was typed into an NPC's `dialogue` though it has no file to find that in."""
    return "" if node.get("dialogue_file") else text_of(node, "dialogue")


def read_lore(node: Node, path: str = "") -> Lore:
    """What a world's or a level's node says of stories. Of any other node, nothing."""
    if (named := node.get("story_files")) is None:
        return Lore()
    files = [*named, text_of(node, "plans_file")]
    *stories, plans = (it and in_project(str(ResourceUID.ensure_path(it))) for it in files)
    return Lore(
        path,
        tuple(filter(None, dict.fromkeys(stories))),
        plans,
        {str(k): str(it) for k, it in node.get("story_items").items() if k},
        {str(k): int(it) for k, it in node.get("story_stats").items() if k},
    )


def kit_export(node: Node, name: str) -> Any:
    """None if an NPC's subclass declares the name itself, and so means something else by it."""
    declaring = next((it for it in type(node).__mro__ if name in vars(it)), None)
    is_the_games = declaring is not None and not declaring.__module__.startswith("tilestep.")
    return None if is_the_games and figure_kind(node) == "npc" else node.get(name)


def text_of(node: Node, name: str) -> str:
    """An export that holds text, or nothing if the node lacks it."""
    return value.strip() if isinstance(value := node.get(name), str) else ""
