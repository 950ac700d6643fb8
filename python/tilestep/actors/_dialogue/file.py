"""The dialogue file: lines, choices, jumps, items and shops."""

import os

from ..._data.datafile import DataFile, Node, keyword
from ..._data.words import nearest, quoted, unknown
from .dialogue import Condition, Dialogue, Event, Goto, Hand, Items, Option, Say, Step
from .shop import Shop, Trade

MAX_COUNT = 1_000_000_000

_END = "end"
_TESTS = ("if", "unless")
# In the order in which they happen when one step has several.
_DEEDS = ("take", "give", "event", "shop", "then", "goto")
_STEP_KEYS = ("label", *_TESTS, "say", "speaker", "choices", *_DEEDS, "else")
_CHOICE_KEYS = ("text", *_TESTS, *_DEEDS)


def load_dialogues(
    path: str | os.PathLike[str], *, text: str | bytes | None = None
) -> dict[str, Dialogue]:
    """Read a dialogue file, or its `text`, with `path` as the name in messages.

    Raises `DataError`.

    Prefer `load_stories`. It reads the same file, and its talks go on after a load.
    """
    return read_dialogues(DataFile(path, text))


def read_dialogues(file: DataFile) -> dict[str, Dialogue]:
    """The dialogues of a file that is already parsed."""
    section = file.fields(file.root, "a dialogue file", ["dialogues"], ["dialogues"])
    entries = file.pairs(section["dialogues"], '"dialogues"') if section else []
    reader = _Reader(file)
    for name, key, node in entries:
        reader.dialogue(name, key, node)
    steps = reader.linked()
    file.finish()
    return {name: Dialogue(name, steps, start) for name, start in reader.starts.items()}


class _Reader:
    """Lays nested steps out in one list. A jump's place is kept free until its target is known."""

    def __init__(self, file: DataFile) -> None:
        self.file = file
        self.starts: dict[str, int] = {}
        self._steps: list[Step] = []
        self._labels: dict[str, tuple[int, int]] = {}
        self._jumps: list[tuple[int, Node, dict[str, tuple[int, int]]]] = []

    def dialogue(self, name: str, key: Node, node: Node) -> None:
        if keyword(name) == _END:
            self.file.fault(key, '"goto: end" ends a dialogue, so none can have that name')
        self.starts[name], self._labels = len(self._steps), {}
        self._block(node)
        self._reserve()

    def linked(self) -> tuple[Step, ...]:
        for place, node, labels in self._jumps:
            name = self.file.text(node, 'a label, a dialogue or "end"')
            if name is None or keyword(name) == _END:
                continue
            target = labels[name][0] if name in labels else self.starts.get(name)
            if target is None:
                known = [*labels, *self.starts, _END]
                self.file.fault(node, unknown("label or dialogue", name, known))
            self._steps[place] = Goto(target)
        self._find_silent_loops()
        return tuple(self._steps)

    def _find_silent_loops(self) -> None:
        nodes = {place: node for place, node, _ in self._jumps}
        seen: dict[int, int] = {}
        for first in nodes:
            place: int | None = first
            last = first
            while place is not None and place not in seen:
                seen[place], step = first, self._steps[place]
                last = place if place in nodes else last
                if isinstance(step, Goto) and step.unless is None:
                    place = step.target
                else:
                    place = place + 1 if isinstance(step, Hand | Event) else None
            if place is not None and seen[place] == first:
                self.file.fault(nodes[last], "this jump goes round for ever with nothing said")

    def _reserve(self) -> int:
        self._steps.append(Goto(None))
        return len(self._steps) - 1

    def _block(self, node: Node) -> None:
        for item in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(item.value, str):
                self._step(item)
            elif keyword(item.value) == _END:
                self.file.fault(item, 'write "goto: end" to end here, or "say: end" to say it')
            else:
                self._say({"say": item})

    def _step(self, node: Node) -> None:
        file, faults = self.file, self.file.fault_count
        if isinstance(node.value, tuple) and len(node.value) == 1:
            word = keyword(str(node.value[0][0].value))
            if nearest(word[:20], _STEP_KEYS, 0.65) is None:
                hint = 'if this is a line with a colon, put it in quotes, or name its "speaker"'
                file.fault(node, f"unknown key {node.value[0][0].describe()}; {hint}")
                return
        fields = file.fields(node, "a step", _STEP_KEYS)
        tested = not fields.keys().isdisjoint(_TESTS)
        if file.fault_count == faults:
            for key in ("speaker", "choices"):
                if key in fields and "say" not in fields:
                    file.fault(node, f'"{key}" needs "say" in the same step')
            if "else" in fields and not tested:
                file.fault(node, '"else" needs "if" or "unless" in the same step')
            if fields.keys() <= set(_TESTS):
                file.fault(node, 'this step does nothing; add "say", "then" or the like')
        if "label" in fields:
            self._label(fields["label"])
        test = self._reserve() if tested else None
        if "say" in fields:
            self._say(fields)
        self._deeds(fields)
        skip = self._reserve() if "else" in fields else None
        if test is not None:
            self._steps[test] = Goto(len(self._steps), self._condition(fields))
        if skip is not None:
            self._block(fields["else"])
            self._steps[skip] = Goto(len(self._steps))

    def _label(self, node: Node) -> None:
        if (name := self.file.text(node, "a label")) is None:
            return
        if name in self._labels:
            line = self._labels[name][1]
            self.file.fault(node, f"repeated label {quoted(name)}; it is first on line {line}")
        elif keyword(name) == _END:
            self.file.fault(node, '"goto: end" ends a dialogue, so no label can have that name')
        else:
            self._labels[name] = len(self._steps), node.line

    def _say(self, fields: dict[str, Node]) -> None:
        file, place = self.file, self._reserve()
        text, speaker = file.text(fields["say"], "a line to say") or "", None
        if "speaker" in fields:
            node = fields["speaker"]
            speaker = file.text(node, "a speaker's name") if node.value != "" else ""
        options, exits = [], []
        for item in file.items(fields["choices"], '"choices"') if "choices" in fields else ():
            choice = {"text": item}
            if not isinstance(item.value, str):
                choice = file.fields(item, "a choice", _CHOICE_KEYS, ["text"])
            words = file.text(choice["text"], "a choice's text") if "text" in choice else None
            options.append(Option(words or "", self._condition(choice), len(self._steps)))
            self._deeds(choice)
            exits.append(self._reserve())
        for end in exits:
            self._steps[end] = Goto(len(self._steps))
        self._steps[place] = Say(text, speaker, tuple(options), len(self._steps))

    def _deeds(self, fields: dict[str, Node]) -> None:
        for key in ("take", "give"):
            if key in fields:
                self._steps.append(Hand(self._items(fields[key], key), key == "give"))
        if "event" in fields:
            self._steps.append(Event(self.file.text(fields["event"], "an event's name") or ""))
        if "shop" in fields:
            self._steps.append(self._shop(fields["shop"]))
        if "then" in fields:
            self._block(fields["then"])
        if "goto" in fields:
            self._jumps.append((self._reserve(), fields["goto"], self._labels))

    def _condition(self, fields: dict[str, Node]) -> Condition:
        return Condition(*(self._items(fields[k], k) if k in fields else () for k in _TESTS))

    def _items(self, node: Node, key: str) -> Items:
        file, counts = self.file, dict[str, int]()
        for part in node.value if isinstance(node.value, list) else [node]:
            if isinstance(part.value, tuple):
                for item, _, count in file.pairs(part, f'"{key}"'):
                    n = file.integer(count, f"the count of {quoted(item)}", 1, MAX_COUNT)
                    counts[item] = counts.get(item, 0) + (n or 0)
            elif name := file.text(part, "an item's name"):
                counts[name] = counts.get(name, 0) + 1
        return tuple(counts.items())

    def _shop(self, node: Node) -> Shop:
        file, faults = self.file, self.file.fault_count
        fields = file.fields(node, "a shop", ("currency", "sells", "buys"), ["currency"])
        money = file.text(fields["currency"], "an item's name") if "currency" in fields else None
        trades = []
        for side in ("sells", "buys"):
            for item, key, value in file.pairs(fields[side], f'"{side}"') if side in fields else ():
                price = file.integer(value, f"the price of {quoted(item)}", 0, MAX_COUNT)
                if item == money:
                    file.fault(key, f"{quoted(item)} is this shop's currency, so it has no price")
                trades.append(Trade(item, price or 0, money or "", buying=side == "sells"))
        if not trades and file.fault_count == faults:
            file.fault(node, 'a shop needs "sells" or "buys", as in "sells: {potion: 5}"')
        return Shop(money or "", tuple(trades))
