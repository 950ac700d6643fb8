"""The conditions, sums and blanks of story files: a small part of Python, walked and never run."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import field
from typing import Any

from .._data.syntax import parse_expression
from .._data.words import quoted, unknown
from .._dataclass import dataclass
from ..actors._internal import BLANK, fill
from ._script import StoryScript
from ._values import checked_value

Arguments = Mapping[str, Any]
Formula = Callable[[StoryScript, Arguments], Any]

_SUMS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
}  # fmt: skip
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: lambda a, b: a in b, ast.NotIn: lambda a, b: a not in b,
}  # fmt: skip
_WORDS: dict[str, Formula] = {
    "true": lambda s, _: True, "false": lambda s, _: False, "who": lambda s, _: s.who,
}  # fmt: skip
_GROUPS = ("flags", "stats", "bag")
_NEEDS = {"flags": "flag", "stats": "stat", "bag": "item"}
_PLACES = {"hero": ("x", "y", "floor", "facing"), "here": ("x", "y", "floor")}
_FUNCTIONS: dict[str, tuple[Collection[int], str, Callable[..., Any]]] = {
    "abs": ((1,), "abs(n)", lambda s, n: abs(n)),
    "min": (range(2, 99), "min(a, b)", lambda s, *values: min(values)),
    "max": (range(2, 99), "max(a, b)", lambda s, *values: max(values)),
    "random": ((2,), "random(1, 6)", lambda s, low, high: s.random(low, high)),
    "visited": ((1,), "visited('cellar')", lambda s, floor: s.visited(str(floor))),
    "tile": (
        (0, 2, 3),
        "tile(), tile(x, y) or tile(x, y, floor)",
        lambda s, x=None, y=None, floor=None: (
            s.at(x, y, None if floor is None else str(floor)).tile
        ),
    ),
}
_ASSIGNMENT = re.compile(r"([^=]+?)\s*(\+|-|\*|//|%)?=(?!=)(.*)", re.DOTALL)
RESERVED = (*_WORDS, *_GROUPS, *_PLACES, *_FUNCTIONS)


@dataclass(slots=True)
class Compiler:
    """Turns texts into formulas. Each method raises `ValueError` with the cause alone."""

    functions: Collection[str] = ()
    """Those that the game adds."""
    arguments: Collection[str] = ()
    may_gamble: bool = True
    named: list[tuple[str, str]] = field(default_factory=list)
    """The stats, flags and items that the texts have named, as the kinds and names of needs."""

    def expression(self, text: str) -> Formula:
        """A condition or a sum."""
        try:
            return self._formula(parse_expression(text))
        except ValueError as error:
            hint = ""
            if _ASSIGNMENT.fullmatch(re.sub("[<>!=]=", "", text)):
                hint = '; compare with "=="'
            elif re.search(r"\d,\d", text) and "(" not in text:
                hint = "; write a number with no comma, as in 0.5 or 1000"
            raise ValueError(f"in {quoted(text)}: {error}{hint}") from None

    def template(self, text: str) -> Formula:
        """A text in which each `{expression}` is filled in."""
        if re.search("[{}]", BLANK.sub("", text)):
            raise ValueError(f'{quoted(text)} has a lone brace; write "{{{{" or "}}}}" to show one')
        blanks = {it: self.expression(it) for it in BLANK.findall(text) if it}
        if not BLANK.search(text):
            return lambda s, args: text
        return lambda s, args: fill(text, **{it: get(s, args) for it, get in blanks.items()})

    def value(self, text: str) -> Formula:
        """A number, `true` or `false`, the value of one `{expression}`, or else a template."""
        if (blank := BLANK.fullmatch(text)) and blank[1]:
            return self.expression(blank[1])
        constant = plain_value(text)
        return self.template(text) if isinstance(constant, str) else lambda s, args: constant

    def assignment(self, text: str) -> Formula:
        """`flags.price *= 2` and the like."""
        found = _ASSIGNMENT.fullmatch(text)
        try:
            target = self._member(parse_expression(found[1])) if found else None
        except ValueError as error:
            raise ValueError(f"in {quoted(text)}: {error}") from None
        if found is None or target is None or target[0] == "bag":
            example = '"flags.met = true" or "stats.gold -= 5"; for items use "give" and "take"'
            raise ValueError(f"cannot set {quoted(text)}; write it as {example}")
        if target[0] == "flags":
            is_named = self.named and self.named[-1][0] == "flag" and _is_constant(found[1])
            self.named.append(("set flag", self.named.pop()[1] if is_named else "*"))
        self.expression(found[3].strip())  # For a message in the author's own words.
        whole = f"{found[1]} {found[2]} ({found[3]})" if found[2] else found[3]
        (group, name), get = target, self.expression(whole)
        return lambda s, args: operator.setitem(getattr(s, group), name(s, args), get(s, args))

    def _formula(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant(value=int() | float() | str() as constant):
                constant = checked_value(constant)
                return lambda s, args: constant
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(ast.Name(id=place), part) if place in _PLACES:
                return _part_of(place, part)
            case ast.Attribute() | ast.Subscript() if (member := self._member(node)) is not None:
                group, key = member
                return lambda s, args: getattr(s, group)[key(s, args)]
            case ast.Attribute(ast.Name(id=name)):
                raise ValueError(unknown("name", name, (*_GROUPS, *_PLACES)))
            case ast.Call(ast.Name(id=name), given, keywords=[]):
                return self._call(name, [self._formula(it) for it in given])
            case ast.IfExp():
                test, yes, no = map(self._formula, (node.test, node.body, node.orelse))
                return lambda s, args: (yes if test(s, args) else no)(s, args)
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id="bag")]):
                raise ValueError('ask for an item as in "bag.sword" or "not bag[\'iron ore\']"')
            case ast.Compare() if all(type(it) in _COMPARISONS for it in node.ops):
                return self._comparison(node)
        return self._operation(node)

    def _operation(self, node: ast.expr) -> Formula:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                inner = self._formula(operand)
                return lambda s, args: not inner(s, args)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                inner, factor = self._formula(operand), -1 if isinstance(sign, ast.USub) else 1
                return lambda s, args: _sum(operator.mul, factor, inner(s, args))
            case ast.BinOp(left, op, right) if type(op) in _SUMS:
                a, b, work = self._formula(left), self._formula(right), _SUMS[type(op)]
                return lambda s, args: _sum(work, a(s, args), b(s, args))
            case ast.BinOp(op=ast.Div()):
                raise ValueError('divide with "//", which rounds down')
            case ast.BoolOp(op, values):
                return _logic([self._formula(it) for it in values], isinstance(op, ast.Or))
        raise ValueError(f"{quoted(ast.unparse(node))} is not allowed in a story's expression")

    def _name(self, name: str) -> Formula:
        if name in self.arguments:
            return lambda s, args: args[name]
        if name in _WORDS:
            return _WORDS[name]
        raise ValueError(
            f"unknown name {quoted(name)}; write flags.{name}, stats.{name}, bag.{name}, or "
            f"'{name}' for the text"
        )

    def _member(self, node: ast.expr) -> tuple[str, Formula] | None:
        match node:
            case ast.Attribute(ast.Name(id=group), name) if group in _GROUPS:
                self.named.append((_NEEDS[group], name))
                return group, lambda s, args: name
            case ast.Subscript(ast.Name(id="flags" | "bag" as group), ast.Constant(str(name))):
                self.named.append((_NEEDS[group], checked_value(name)))
                return group, lambda s, args: name
            case ast.Subscript(ast.Name(id=group), key) if group in _GROUPS:
                return group, self._formula(key)
        return None

    def _call(self, name: str, given: list[Formula]) -> Formula:
        if name in self.functions:
            return lambda s, args: s.function(name, *[it(s, args) for it in given])
        if name not in _FUNCTIONS:
            fault = unknown("function", name, (*_FUNCTIONS, *self.functions))
            raise ValueError(f'{fault} (list the game\'s own under "functions")')
        counts, example, function = _FUNCTIONS[name]
        if len(given) not in counts:
            raise ValueError(f"write it as {example}")
        if name == "random" and not self.may_gamble:
            raise ValueError("this condition is asked again and again, so it cannot be random")
        return lambda s, args: function(s, *[it(s, args) for it in given])

    def _comparison(self, node: ast.Compare) -> Formula:
        first = self._formula(node.left)
        pairs = zip(node.ops, node.comparators, strict=True)
        rest = [(_COMPARISONS[type(op)], self._compared(op, it)) for op, it in pairs]

        def compare(s: StoryScript, args: Arguments) -> bool:
            left = first(s, args)
            for holds, get in rest:
                if not holds(left, right := get(s, args)):
                    return False
                left = right
            return True

        return compare

    def _compared(self, op: ast.cmpop, node: ast.expr) -> Formula:
        if not (isinstance(op, ast.In | ast.NotIn) and isinstance(node, ast.Tuple | ast.List)):
            return self._formula(node)
        items = [self._formula(it) for it in node.elts]
        return lambda s, args: [it(s, args) for it in items]


def plain_value(text: str) -> Any:
    """The number or truth value that a text spells, or else the text."""
    if re.fullmatch(r"[+-]?[0-9]{1,15}(\.[0-9]{1,15})?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _is_constant(member: str) -> bool:
    node = parse_expression(member)
    return not isinstance(node, ast.Subscript) or isinstance(node.slice, ast.Constant)


def _part_of(place: str, part: str) -> Formula:
    if part not in _PLACES[place]:
        raise ValueError(unknown(f"part of {place}", part, _PLACES[place]))
    if part == "facing":
        return lambda s, args: str(s.facing)
    return lambda s, args: getattr(getattr(s, place), part)


def _sum(work: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    kinds = {type(it) if isinstance(it, int | float) else str for it in (a, b)}
    if str in kinds and (work is not operator.add or len(kinds) > 1):
        raise TypeError(f"cannot calculate with {a!r} and {b!r}: a text is no number")
    return checked_value(work(a, b))


def _logic(parts: list[Formula], stop_at: bool) -> Formula:
    def decide(s: StoryScript, args: Arguments) -> Any:
        for part in parts:
            if bool(value := part(s, args)) is stop_at:
                break
        return value

    return decide
