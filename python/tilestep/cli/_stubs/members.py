"""The lines that declare one function, property, constant or enum."""

import keyword
import re
from collections.abc import Iterable
from itertools import takewhile

from .annotations import Annotations, Entry
from .docstrings import docstring

Lines = list[str]
Members = dict[str, Lines]

_LITERALS = {"true": "True", "false": "False", "null": "None"}


def python_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def indented(lines: Iterable[str]) -> Lines:
    return [f"    {line}" if line else "" for line in lines]


def block(header: str, body: Lines) -> Lines:
    return [f"{header}:", *indented(body)] if body else [f"{header}: ..."]


def described(entry: Entry) -> Lines:
    return docstring(entry.get("brief_description", ""), entry.get("description", ""))


def attribute(entry: Entry, annotation: str) -> Lines:
    return [f"{python_name(entry['name'])}: {annotation}", *described(entry)]


def overloaded(forms: list[Lines]) -> Lines:
    mark = ["@_overload"] if len(forms) > 1 else []
    return [line for form in forms for line in (*mark, *form)]


def _default(argument: Entry) -> str:
    if "default_value" not in argument:
        return ""
    text = argument["default_value"].removeprefix("&")
    is_literal = re.fullmatch(r'-?\d+(\.\d+)?(e-?\d+)?|"[^"\\\n]*"', text)
    return f" = {text if is_literal else _LITERALS.get(text, '...')}"


def result_of(entry: Entry) -> Entry:
    found: Entry = entry.get("return_value") or {"type": entry.get("return_type", "void")}
    return found


def function(entry: Entry, types: Annotations, *, in_class: bool = True) -> Lines:
    """A method, or a utility function."""
    if entry.get("is_virtual"):
        return _virtual(entry, types)
    is_static = entry.get("is_static", False)
    parameters = ["self"] if in_class and not is_static else []
    for each in entry.get("arguments", ()):
        parameters.append(f"{python_name(each['name'])}: {types.argument(each)}{_default(each)}")
    if entry.get("is_vararg"):
        parameters.append("*args: _b.object")
    returned = types.result(result_of(entry))
    header = f"def {python_name(entry['name'])}({', '.join(parameters)}) -> {returned}"
    return ["@staticmethod"] * is_static + block(header, described(entry))


def _virtual(entry: Entry, types: Annotations) -> Lines:
    """An override may name its parameters freely, and be `async` if it returns nothing."""
    parameters = [
        f"{python_name(each['name'])}: {types.given(each['type'])}"
        for each in entry.get("arguments", ())
    ]
    result = result_of(entry)
    returned = "_Any" if result["type"] in ("void", "Variant") else types.argument(result)
    header = f"def {entry['name']}({', '.join(['self', *parameters])}, /) -> {returned}"
    return block(header, described(entry))


def accessor(entry: Entry, read: str, written: str | None) -> Lines:
    """A property, which takes more types than it gives."""
    name = python_name(entry["name"])
    lines = ["@_b.property", *block(f"def {name}(self) -> {read}", described(entry))]
    if written:
        lines += [f"@{name}.setter", f"def {name}(self, value: {written}) -> None: ..."]
    return lines


def enum_class(entry: Entry) -> Lines:
    """An enum, in which each member has a second name without the words that all share."""
    values = {each["name"]: each for each in entry["values"]}
    columns = zip(*(name.split("_")[:-1] for name in values), strict=False)
    prefix = "".join(f"{words[0]}_" for words in takewhile(lambda w: len(set(w)) == 1, columns))
    body = []
    for name, each in values.items():
        body += [f"{name} = {each['value']}", *described(each)]
        short = name.removeprefix(prefix)
        if short.isidentifier() and short not in values:
            body += [f"{short} = {name}", *described(each)]
    base = "IntFlag" if entry.get("is_bitfield") else "IntEnum"
    return block(f"class {entry['name'].rpartition('.')[2]}(_enum.{base})", body)


def enums(entries: Iterable[Entry], owner: str = "") -> Members:
    """Each enum, and its members, which are also constants beside it."""
    found = {}
    for entry in entries:
        found[entry["name"]] = enum_class(entry)
        for each in entry["values"]:
            found[each["name"]] = attribute(each, f"_Final[{owner}{entry['name']}]")
    return found
