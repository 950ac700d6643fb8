"""The members of a value type, such as Vector2 or PackedByteArray."""

from collections import defaultdict

from . import members
from .annotations import Annotations, Entry
from .members import Lines, Members

_BINARY = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod"}
_ORDER = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_UNARY = {"unary-": "neg", "unary+": "pos"}


def is_plain(entry: Entry) -> bool:
    """Whether it is a vector, rectangle, transform or colour."""
    return "members" in entry


def base_of(entry: Entry, types: Annotations) -> str:
    if is_plain(entry):
        parts = [each["type"] for each in entry["members"][:4]]
        return f"_Plain[{' | '.join(dict.fromkeys(map(types.given, parts)))}]"
    if entry["name"].startswith("Packed"):
        item = entry["indexing_return_type"]
        buffer = "" if item == "String" else ", _Buffer"
        return f"_Sequence[{types.given(item)}, {types.taken(item)}]{buffer}"
    return ""


def alias(entry: Entry, types: Annotations) -> Lines:
    """The type of all that converts to a plain value: its relatives, and its parts in a row."""
    name = entry["name"]
    options = [name, *_RELATIVES.get(name, ())]
    for form in entry["constructors"]:
        if len(arguments := form.get("arguments", ())) > 1:
            options.append(f"_b.tuple[{', '.join(_part(each, types) for each in arguments)}]")
    return [f"_{name}Like: _TypeAlias = {' | '.join(options)} | _b.list[_Any] | _Numpy"]


_ALIKE = (
    *(("Vector2", "Vector2i"), ("Vector3", "Vector3i"), ("Vector4", "Vector4i")),
    *(("Rect2", "Rect2i"), ("Basis", "Quaternion"), ("Transform3D", "Projection")),
)
_RELATIVES = {a: [b] for pair in _ALIKE for a, b in (pair, pair[::-1])} | {"Color": ["_b.str"]}


def _part(argument: Entry, types: Annotations) -> str:
    """A constructor cuts a fraction off, as `Vector2i(1.5, 2)` does in GDScript."""
    return types.taken("float" if argument["type"] == "int" else argument["type"])


def value_members(entry: Entry, number: Entry, types: Annotations) -> Members:
    """`number` is the dump's entry for float, which has the operators such as `2 * vector`."""
    name = entry["name"]
    found = members.enums(entry.get("enums", ()), f"{name}.")
    for each in entry.get("constants", ()):
        found[each["name"]] = members.attribute(each, f"_Final[{types.given(each['type'])}]")
    for each in entry.get("members", ()):
        kind = each["type"]
        found[each["name"]] = members.accessor(each, types.given(kind), types.taken(kind))
    for each in entry.get("methods", ()):
        lines = members.function(each, types)
        if name == "String" and each.get("return_type") == "String":  # another method may follow
            lines = [line.replace(") -> _b.str:", ") -> _Result:", 1) for line in lines]
        found[members.python_name(each["name"])] = lines
    if name in ("String", "StringName"):
        return found
    found["__init__"] = _constructors(entry, types)
    if is_plain(entry):
        found |= _operators(entry, types) | _protocols(entry, types)
        if any(each.get("right_type") == name for each in number["operators"]):
            forms = [o for o in entry["operators"] if o["name"] == "*" and _is_number(o)]
            found["__rmul__"] = members.overloaded([_binary("rmul", o, name, types) for o in forms])
    return found


def _is_number(operator: Entry) -> bool:
    return operator["right_type"] in ("int", "float")


def _constructors(entry: Entry, types: Annotations) -> Lines:
    forms = []
    for form in entry["constructors"]:
        arguments = form.get("arguments", ())
        named = [f"{members.python_name(a['name'])}: {_part(a, types)}" for a in arguments]
        if entry["name"].startswith("Packed") and arguments:
            named = [f"from_: _abc.Iterable[{types.taken(entry['indexing_return_type'])}]"]
        header = f"def __init__({', '.join(['self', *named])}) -> None"
        forms.append(members.block(header, members.described(form)))
    return members.overloaded(forms)


def _binary(method: str, operator: Entry, owner: str, types: Annotations) -> Lines:
    right = operator["right_type"]
    other = types.taken(right) if _is_number(operator) else types.given(right)
    if right == owner and method not in _ORDER.values():
        other += " | _b.tuple[_Any, ...] | _b.list[_Any]"
    header = f"def __{method}__(self, other: {other}, /) -> {types.given(operator['return_type'])}"
    return members.block(header, members.described(operator))


def _operators(entry: Entry, types: Annotations) -> Members:
    forms = defaultdict(list)
    for each in entry["operators"]:
        if method := (_BINARY | _ORDER).get(each["name"]):
            forms[f"__{method}__"].append(_binary(method, each, entry["name"], types))
        elif method := _UNARY.get(each["name"]):
            header = f"def __{method}__(self) -> {entry['name']}"
            forms[f"__{method}__"].append(members.block(header, members.described(each)))
    return {name: members.overloaded(each) for name, each in forms.items()}


def _protocols(entry: Entry, types: Annotations) -> Members:
    found = {
        f"__{each['name']}__": [f"def __{each['name']}__(self) -> {entry['name']}: ..."]
        for each in entry.get("methods", ())
        if each["name"] in ("abs", "round")
    }
    if item := entry.get("indexing_return_type"):
        read, written = types.given(item), types.taken(item)
        found["__getitem__"] = members.overloaded(
            [
                [f"def __getitem__(self, index: _Int, /) -> {read}: ..."],
                [f"def __getitem__(self, index: _b.slice, /) -> _b.tuple[{read}, ...]: ..."],
            ]
        )
        found["__setitem__"] = [f"def __setitem__(self, i: _Int, item: {written}, /) -> None: ..."]
    return found
