"""A rule as a rules file spells it, and as a line of text."""

from typing import Any

from ...grid import FaceDirection, FaceHandler
from ...motion import TileRule
from ...motion._internal import FLAGS, TRIGGERS


def word_of(direction: FaceDirection) -> str:
    """As in `left_up`."""
    return direction.name.lower()


def one_way_of(rule: TileRule) -> FaceDirection | None:
    """The direction of its `one_way`, if that says all about its edges."""
    if len(rule.no_enter) == 1 and rule.no_enter == rule.no_leave:
        return FaceHandler().opposite(*rule.no_enter)
    return None


def rule_data(rule: TileRule) -> dict[str, Any]:
    """The reverse of `read_rule`."""
    data: dict[str, Any] = {flag: True for flag in FLAGS if getattr(rule, flag)}
    if rule.cost is not None:
        data["cost"] = int(rule.cost) if rule.cost == int(rule.cost) else rule.cost
    if way := one_way_of(rule):
        data["one_way"] = word_of(way)
    for key in () if way else ("no_enter", "no_leave"):
        data[key] = [word_of(side) for side in sorted(getattr(rule, key))]
    for key in TRIGGERS:
        names = getattr(rule, key)
        data[key] = names[0] if len(names) == 1 else list(names)
    if stairs := rule.stairs:
        more = {
            "to": stairs.cell and list(stairs.cell),
            "face": stairs.face and word_of(stairs.face),
        }
        more = {key: value for key, value in more.items() if value}
        data["stairs"] = {"floor": stairs.floor, **more} if more else stairs.floor
    data["storey"] = rule.storey
    return {key: value for key, value in data.items() if value}


def describe(rule: TileRule) -> str:
    """As in `solid, cost 2, on_enter bell`; nothing for a plain one."""
    data = rule_data(rule)
    return ", ".join(key if it is True else f"{key} {_spelt(it)}" for key, it in data.items())


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(
            _spelt(it) if key == "floor" else f"{key} {_spelt(it)}" for key, it in value.items()
        )
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)
