"""Reads the steps of a story file. Each command is a key, and becomes a call of `s`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from .._data.datafile import DataFile, Node, keyword
from .._data.words import nearest, quoted, unknown
from ..grid import FaceDirection
from ..grid._internal import DIRECTION_WORDS
from ..motion._internal import plan_reader
from ..world._internal import log
from ._expressions import Arguments, Compiler, Formula
from ._frames import leaf
from ._script import StoryScript
from ._steps import Break, End, Line, Option, Step, hand_over, play_steps
from ._story import Need

Fields = dict[str, Node]

# Each command, with the keys that may stand beside it.
COMMANDS: dict[str, tuple[str, ...]] = {
    "say": ("speaker", "portrait", "choices"), "set": (), "give": (), "take": (), "wait": (),
    "move": ("plan", "to"), "teleport": (), "set_tile": ("layer",), "remove_tile": ("layer",),
    "add_figure": ("tile",), "remove_figure": (), "camera": (), "sound": (), "event": ("who",),
    "join_party": (), "leave_party": (), "shop": (), "call": ("with",), "start": ("with",),
    # These come last, wherever they are written.
    "then": (), "break": (), "goto": ("with",),
}  # fmt: skip
_LAST = ("then", "break", "goto")
_BESIDE = tuple(dict.fromkeys(key for keys in COMMANDS.values() for key in keys))
_FRAME = ("at", "floor", "if", "unless", "else", "while", "each", "where")
KEYS = (*_FRAME, *COMMANDS, *_BESIDE)
_OPTION = ("text", "if", "unless", "enabled", "cancel")
_NEIGHBOURS = ((0, -1), (-1, 0), (0, 1), (1, 0))
_END = "end"


class StepReader:
    """`commands` are the stories that the game adds; `stories` has those of the file too."""

    def __init__(
        self,
        file: DataFile,
        stories: dict[str, Collection[str] | None],
        commands: Collection[str],
        functions: Collection[str],
    ) -> None:
        self.needs: list[Need] = []
        self._file, self._stories, self._commands = file, stories, commands
        self._compiler = Compiler(functions)
        self._plan = plan_reader(file)
        self._keys = (*KEYS, *commands)
        self._loops = 0

    def story(self, node: Node, arguments: Collection[str]) -> tuple[Step, ...]:
        """The steps of a story that takes these arguments."""
        self._compiler = replace(self._compiler, arguments=arguments, may_gamble=True)
        return self._block(node)

    def condition(self, node: Node) -> Formula:
        """One that stands outside the steps."""
        self._compiler = replace(self._compiler, arguments=(), may_gamble=False)
        return self._expression(node)

    def need(self, kind: str, node: Node) -> None:
        """Have the running game check a name, unless it is worked out or is a tile's number."""
        name = str(node.value).strip()
        name = "*" if kind in ("give", "add figure") and "{" in name else name
        if "{" not in name and not (kind == "tile" and name.isdecimal()):
            self.needs.append(Need(kind, name, self._file.name, node.line))

    # Steps.

    def _block(self, node: Node) -> tuple[Step, ...]:
        items = node.value if isinstance(node.value, list) else [node]
        return tuple(self._step(self._fields(item), item) for item in items)

    def _fields(self, node: Node) -> Fields:
        file = self._file
        if isinstance(node.value, str):
            if (word := keyword(node.value)) in ("break", "remove_tile"):
                return {word: Node(node.line, "true")}
            if word == _END:
                file.fault(node, 'write "goto: end" to end here, or "say: end" to say it')
            return {"say": node}
        if isinstance(node.value, tuple) and len(node.value) == 1:
            key = node.value[0][0]
            word = keyword(str(key.value))
            # With a capital, it is a speaker sooner than a typo, however like a key it is.
            typos = () if str(key.value)[:1].isupper() else self._keys
            if word not in self._keys and nearest(word[:20], typos, 0.65) is None:
                file.fault(
                    node,
                    f"unknown key {key.describe()}; if this is a line with a colon or a brace, put "
                    'it in quotes, and if it is a command of the game, list it under "commands"',
                )
                return {}
        if isinstance(node.value, tuple) and "count" not in self._keys:
            words = {keyword(str(key.value)) for key, _ in node.value}
            if "count" in words and words & {"give", "take"}:
                file.fault(node, 'write a count with its item, as in "give: {coin: 5}"')
                return {}
        faults, fields = file.fault_count, file.fields(node, "a step", self._keys)
        if file.fault_count == faults and fields.keys() <= {*_FRAME, *_BESIDE} - {"else"}:
            file.fault(node, 'this step does nothing; add "say", "then" or the like')
        return fields

    def _step(self, fields: Fields, node: Node) -> Step:
        partners = {key: [it for it in COMMANDS if key in COMMANDS[it]] for key in _BESIDE}
        partners |= {"else": ["if", "unless"], "where": ["each"]}
        for key, wanted in partners.items():
            if key in fields and fields.keys().isdisjoint(wanted):
                either = " or ".join(map(quoted, wanted))
                self._file.fault(fields[key], f'"{key}" needs {either} in the same step')
        rounds = self._rounds(fields)
        names = [key for key in fields if key in COMMANDS or key in self._commands]
        names.sort(key=lambda key: _LAST.index(key) if key in _LAST else -1)
        self._loops += rounds is not None
        deeds = tuple(self._deed(name, fields) for name in names)
        self._loops -= rounds is not None
        otherwise = self._block(fields["else"]) if "else" in fields else ()
        place, test = self._place(fields), self._test(fields)
        return Step(self._file.name, node.line, deeds, place, test, otherwise, rounds)

    def _deed(self, name: str, fields: Fields) -> Formula:
        if name in COMMANDS:
            read: Callable[[Node, Fields], Formula] = getattr(self, f"_read_{name}")
            return read(fields[name], fields)
        given = self._arguments(fields[name])
        return lambda s, args: s.call(name, **given(s, args))

    def _place(self, fields: Fields) -> Formula | None:
        if "at" not in fields and "floor" not in fields:
            return None
        cell = self._cell(fields["at"]) if "at" in fields else _no_cell
        floor = self._optional(fields, "floor")
        return lambda s, args: s.at(*cell(s, args), floor(s, args))

    def _test(self, fields: Fields) -> Formula | None:
        yes, no = (self._expression(fields[k]) if k in fields else None for k in ("if", "unless"))
        if no is None:
            return yes
        return lambda s, args: (yes is None or yes(s, args)) and not no(s, args)

    def _rounds(
        self, fields: Fields
    ) -> Callable[[StoryScript, Arguments], Iterator[StoryScript]] | None:
        if "while" in fields:
            if "each" in fields:
                self._file.fault(fields["each"], 'a step has "while" or "each", but not both')
            return partial(_as_long_as, self._expression(fields["while"]))
        if "each" not in fields:
            return None
        node, where = fields["each"], "where" in fields and self._expression(fields["where"])
        if isinstance(node.value, list):
            listed = [self._cell(item) for item in node.value]
            cells: Any = lambda s, args: [cell(s, args) for cell in listed]  # noqa: E731
        else:
            cells = self._file.choice(
                node, "area", {"neighbour": _beside, "neighbor": _beside, "cell": _all}
            )

        def rounds(s: StoryScript, args: Arguments) -> Iterator[StoryScript]:
            scripts = (s.at(*cell) for cell in cells(s, args))
            return iter([it for it in scripts if not where or where(it, args)])

        return rounds

    # Commands.

    def _read_say(self, node: Node, fields: Fields) -> Formula:
        self.need("box", Node(node.line, ""))
        items = self._file.items(fields["choices"], '"choices"') if "choices" in fields else ()
        speaker, portrait = (
            self._text(fields[key], may_be_empty=True) if key in fields else None
            for key in ("speaker", "portrait")
        )
        if "portrait" in fields and fields["portrait"].value != "":
            self.need("portrait", fields["portrait"])
        return Line(self._text(node), speaker, portrait, tuple(map(self._option, items))).play

    def _option(self, node: Node) -> Option:
        fields = {"text": node}
        if not isinstance(node.value, str):
            fields = self._file.fields(node, "a choice", (*_OPTION, *self._keys), ["text"])
        deeds = {key: value for key, value in fields.items() if key not in _OPTION}
        return Option(
            self._text(fields["text"]) if "text" in fields else _nothing,
            self._test(fields),
            self._expression(fields["enabled"]) if "enabled" in fields else None,
            self._file.flag(fields.get("cancel")),
            (self._step(deeds, node),),
        )

    def _read_set(self, node: Node, fields: Fields) -> Formula:
        items = node.value if isinstance(node.value, list) else [node]
        what = 'something to set, as in "flags.met = true"'
        changes = [self._compiled(self._compiler.assignment, item, what) for item in items]
        return lambda s, args: [change(s, args) for change in changes]

    def _read_give(self, node: Node, fields: Fields, giving: bool = True) -> Formula:
        counts = self._counts(node, "give" if giving else "item")

        def hand(s: StoryScript, args: Arguments) -> None:
            for item, count in counts:
                hand_over(s, str(item(s, args)), count(s, args), giving)

        return hand

    def _read_take(self, node: Node, fields: Fields) -> Formula:
        return self._read_give(node, fields, giving=False)

    def _read_wait(self, node: Node, fields: Fields) -> Formula:
        seconds = self._expression(node)
        return lambda s, args: s.wait(seconds(s, args))

    def _read_move(self, node: Node, fields: Fields) -> Formula:
        figure = self._figure(node)
        way: Formula = _nothing
        if ("plan" in fields) == ("to" in fields):
            self._file.fault(node, '"move" needs either "plan" or "to" in the same step')
        elif "to" in fields:
            way = self._cell(fields["to"])
        elif isinstance(fields["plan"].value, str):
            way = self._text(fields["plan"])
            self.need("plan", fields["plan"])
        else:
            plan = self._plan(str(node.value), fields["plan"])
            way = lambda s, args: plan  # noqa: E731
        where = f"{self._file.name}:{node.line}"

        @leaf
        async def move(s: StoryScript, args: Arguments) -> None:
            if not await s.move(name := figure(s, args), way(s, args)):
                log.warning("%s: %s did not get through; the story goes on", where, quoted(name))

        return move

    def _read_teleport(self, node: Node, fields: Fields) -> Formula:
        if isinstance(node.value, str):
            place = self._text(node)
            self.need("place", node)
            return lambda s, args: s.teleport_to(str(place(s, args)))
        own = self._file.fields(node, '"teleport"', ("floor", "to", "face"), ["to"])
        cell, floor = (
            self._cell(own["to"]) if "to" in own else _no_cell,
            self._optional(own, "floor"),
        )
        face = (
            self._file.choice(own["face"], "direction", DIRECTION_WORDS) if "face" in own else None
        )
        way = face or FaceDirection.UNKNOWN
        return lambda s, args: s.teleport(*cell(s, args), floor(s, args), way)

    def _read_set_tile(self, node: Node, fields: Fields) -> Formula:
        tile, layer = self._text(node), self._optional(fields, "layer")
        self.need("tile", node)
        return lambda s, args: s.set_tile(str(tile(s, args)), layer(s, args))

    def _read_remove_tile(self, node: Node, fields: Fields) -> Formula:
        layer = self._optional(fields, "layer")
        if isinstance(node.value, list):
            cell = self._cell(node)
            return lambda s, args: s.at(*cell(s, args)).remove_tile(layer(s, args))
        self._file.choice(node, "cell", {"here": True, "true": True})
        return lambda s, args: s.remove_tile(layer(s, args))

    def _read_add_figure(self, node: Node, fields: Fields) -> Formula:
        name, tile = self._text(node), self._text(fields.get("tile", node))
        self.need("tile", fields.get("tile", node))
        self.need("add figure", node)
        return lambda s, args: s.add_figure(str(name(s, args)), str(tile(s, args)))

    def _read_remove_figure(self, node: Node, fields: Fields) -> Formula:
        name = self._figure(node)
        return lambda s, args: s.remove_figure(name(s, args))

    def _read_join_party(self, node: Node, fields: Fields) -> Formula:
        name = self._figure(node)
        return lambda s, args: s.join_party(str(name(s, args)))

    def _read_leave_party(self, node: Node, fields: Fields) -> Formula:
        name = self._figure(node)
        return lambda s, args: s.leave_party(str(name(s, args)))

    def _read_camera(self, node: Node, fields: Fields) -> Formula:
        target = self._cell(node) if isinstance(node.value, list) else self._figure(node)
        return lambda s, args: s.camera(target(s, args))

    def _read_sound(self, node: Node, fields: Fields) -> Formula:
        name = self._text(node)
        self.need("sound", node)
        return lambda s, args: s.sound(name(s, args))

    def _read_event(self, node: Node, fields: Fields) -> Formula:
        name, who = self._text(node), self._optional(fields, "who")
        self.need("event", node)
        return lambda s, args: s.event(name(s, args), who(s, args))

    def _read_shop(self, node: Node, fields: Fields) -> Formula:
        file = self._file
        own = file.fields(node, "a shop", ("currency", "sells", "buys"), ["currency"])
        if own.keys() == {"currency"}:
            file.fault(node, 'a shop needs "sells" or "buys", as in "sells: {potion: 5}"')
        money = self._optional(own, "currency")
        self.need("box", Node(node.line, ""))
        wares = own["sells"].value if "sells" in own else ()
        for ware, _ in wares if isinstance(wares, tuple) else ():
            self.need("give", ware)
        lists = [
            {item: self._expression(it) for item, _, it in file.pairs(own[side], f'"{side}"')}
            if side in own
            else {}
            for side in ("sells", "buys")
        ]
        return lambda s, args: s.shop(
            money(s, args), *({item: get(s, args) for item, get in it.items()} for it in lists)
        )

    def _read_call(self, node: Node, fields: Fields, how: str = "call") -> Formula:
        name, text = self._text(node), str(node.value).strip()
        given = self._arguments(fields.get("with", Node(node.line, "")))
        if isinstance(node.value, str) and "{" not in text and text not in self._stories:
            fault = unknown("story", text, self._stories)
            self._file.fault(node, f'{fault} (list one from elsewhere under "commands")')
        elif (taken := self._stories.get(text)) is not None and "with" in fields:
            for key, _ in fields["with"].value if isinstance(fields["with"].value, tuple) else ():
                if isinstance(key.value, str) and key.value not in taken:
                    self._file.fault(key, unknown("argument", key.value, taken))
        return lambda s, args: getattr(s, how)(str(name(s, args)), **given(s, args))

    def _read_start(self, node: Node, fields: Fields) -> Formula:
        return self._read_call(node, fields, "start")

    def _read_goto(self, node: Node, fields: Fields) -> Formula:
        if isinstance(node.value, str) and keyword(node.value) == _END:
            return partial(_raise, End)
        return self._read_call(node, fields, "goto")

    def _read_then(self, node: Node, fields: Fields) -> Formula:
        return partial(play_steps, self._block(node))

    def _read_break(self, node: Node, fields: Fields) -> Formula:
        if not self._loops:
            self._file.fault(node, '"break" is in no "while" or "each"; to end, write "goto: end"')
        return partial(_raise, Break) if self._file.flag(node) else _nothing

    # Values.

    def _compiled(self, compile: Callable[[str], Formula], node: Node, what: str) -> Formula:
        if isinstance(node.value, tuple):
            what += " (put it in quotes if it has a colon or begins with a brace)"
        if (text := self._file.text(node, what)) is None:
            return _nothing
        try:
            return compile(text)
        except ValueError as error:
            self._file.fault(node, str(error))
            return _nothing
        finally:
            while self._compiler.named:
                kind, name = self._compiler.named.pop()
                self.need(kind, Node(node.line, name))

    def _expression(self, node: Node) -> Formula:
        return self._compiled(self._compiler.expression, node, "an expression")

    def _text(self, node: Node, *, may_be_empty: bool = False) -> Formula:
        if may_be_empty and node.value == "":
            return lambda s, args: ""
        return self._compiled(self._compiler.template, node, "text")

    def _figure(self, node: Node) -> Formula:
        self.need("figure", node)
        return self._text(node)

    def _optional(self, fields: Fields, key: str) -> Formula:
        if key not in fields:
            return _nothing
        text = self._text(fields[key])
        if key == "floor":
            self.need(key, fields[key])
        return lambda s, args: str(text(s, args))

    def _cell(self, node: Node) -> Callable[[StoryScript, Arguments], tuple[Any, Any]]:
        if not isinstance(node.value, list) or len(node.value) != 2:
            self._file.fault(node, f"a cell is written [x, y], not as {node.describe()}")
            return _no_cell
        x, y = map(self._expression, node.value)
        return lambda s, args: (x(s, args), y(s, args))

    def _counts(self, node: Node, kind: str) -> list[tuple[Formula, Formula]]:
        counts = []
        for part in node.value if isinstance(node.value, list) else [node]:
            if isinstance(part.value, tuple):
                pairs = self._file.pairs(part, "items")
                counts += [(self._text(key), self._expression(n)) for _, key, n in pairs]
                for _, key, _ in pairs:
                    self.need(kind, key)
            else:
                if re.fullmatch(r"\d+ .*", str(part.value)):
                    self._file.fault(part, 'write a count as in "{coin: 5}"')
                counts.append((self._text(part), lambda s, args: 1))
                self.need(kind, part)
        return counts

    def _arguments(self, node: Node) -> Formula:
        pairs = [] if node.value == "" else self._file.pairs(node, "the arguments")
        values = {name: self._value(value) for name, _, value in pairs}
        return lambda s, args: {name: get(s, args) for name, get in values.items()}

    def _value(self, node: Node) -> Formula:
        if not isinstance(node.value, list):
            return self._compiled(self._compiler.value, node, "a value")
        items = [self._value(item) for item in node.value]
        return lambda s, args: [get(s, args) for get in items]


def _nothing(s: StoryScript, args: Arguments) -> Any:
    return None


def _no_cell(s: StoryScript, args: Arguments) -> tuple[Any, Any]:
    return None, None


def _raise(kind: type[BaseException], s: StoryScript, args: Arguments) -> NoReturn:
    raise kind


def _as_long_as(test: Formula, s: StoryScript, args: Arguments) -> Iterator[StoryScript]:
    while test(s, args):
        yield s


def _beside(s: StoryScript, args: Arguments) -> list[tuple[int, int]]:
    return [(s.here.x + dx, s.here.y + dy) for dx, dy in _NEIGHBOURS]


def _all(s: StoryScript, args: Arguments) -> list[list[int]]:
    return s.cells()
