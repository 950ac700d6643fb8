"""The annotation for each type of the dump: what Python gets, and what it may give."""

from typing import Any

Entry = dict[str, Any]

_RESULTS = {
    "void": "None",
    "Variant": "_Any",
    **{name: name for name in ("bool", "int", "float")},
    # The engine has a function called `str`, and members called `property`, `type` and `bytes`.
    **dict.fromkeys(("String", "StringName"), "_b.str"),
}
_ARGUMENTS = {
    "void": "None",
    "Variant": "_b.object",
    "bool": "bool | int",
    "int": "_Int",
    "float": "_Float",
    **dict.fromkeys(("String", "StringName"), "_Text"),
    "NodePath": "NodePath | _b.str",
    "RID": "RID | Resource",
    "Signal": "Signal",
    "Callable": "_Function",
    "Array": "_Items[_Any]",
    "Dictionary": "_abc.Mapping[_Any, _Any]",
    "PackedByteArray": "_Items[_Int] | _b.bytes | bytearray | memoryview",
}
# What these stand for is usually of a subclass, or has a script, that only the caller knows.
OPEN_CLASSES = {
    name: f"_Some{name}"
    for name in (
        *("Object", "Node", "Resource", "MainLoop", "TileSetSource", "InputEvent", "Material"),
        *("Shape2D", "Shape3D", "Mesh", "StyleBox", "AudioEffect", "AudioStreamPlayback"),
    )
}


class Annotations:
    """Spells the types of one API."""

    def __init__(self, api: Entry) -> None:
        self._classes = {each["name"] for each in api["classes"]}
        self._singletons = {each["name"] for each in api["singletons"]}
        self._values = {each["name"]: each for each in api["builtin_classes"]}

    def class_name(self, name: str) -> str:
        """A singleton's own name is taken by its one object."""
        owner = name.partition(".")[0]
        return f"_{name}" if owner in self._singletons else name

    def given(self, name: str) -> str:
        """A value that the engine hands to Python."""
        prefix, _, rest = name.partition("::")
        if prefix in ("enum", "bitfield"):
            return self.class_name(rest)
        if prefix == "typedarray":
            return f"Array[{self._element(rest)}]"
        if prefix == "typeddictionary":
            return f"Dictionary[{', '.join(map(self._element, rest.split(';')))}]"
        if name in _RESULTS:
            return _RESULTS[name]
        return self.class_name(name) if name in self._classes or name in self._values else "_Any"

    def _element(self, name: str) -> str:
        name = name.rpartition(":")[2]  # a few are written as hints are: "24/17:Font"
        return OPEN_CLASSES.get(name) or self.given(name)

    def result(self, value: Entry) -> str:
        """What a call returns. An object may be None, but no check of that is demanded."""
        name = value["type"]
        if name not in self._classes:
            return self.given(name)
        known = OPEN_CLASSES.get(name) or self.given(name)
        return known if value.get("meta") == "required" else f"{known} | _MaybeNone"

    def taken(self, name: str) -> str:
        """Everything that the binding converts to this type."""
        prefix, _, rest = name.partition("::")
        if prefix in ("enum", "bitfield"):
            return f"{self.class_name(rest)} | int"
        if prefix == "typedarray":
            return f"_Items[{self.taken(rest.rpartition(':')[2])}]"
        if prefix == "typeddictionary":
            return _ARGUMENTS["Dictionary"]
        if name in _ARGUMENTS:
            return _ARGUMENTS[name]
        if name in self._values and name.startswith("Packed"):
            return f"_Items[{self.taken(self._values[name]['indexing_return_type'])}]"
        return f"_{name}Like" if name in self._values else self.given(name)

    def argument(self, value: Entry) -> str:
        """What a parameter takes. Any object may be None, unless the engine requires it."""
        is_optional = value["type"] in self._classes and (
            value.get("meta") != "required" or "default_value" in value
        )
        return self.taken(value["type"]) + (" | None" if is_optional else "")
