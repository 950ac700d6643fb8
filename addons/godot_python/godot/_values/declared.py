"""Python's values for a GDScript's typed variables and parameters, which the dump cannot know.

The engine refuses a list for an `Array[int]`, or a tuple for a `Vector2`, before any of the script
runs. Only then is the declared type looked up, so a value of the right type costs nothing.
"""

from typing import Any

from godot._api import dump
from godot._api import variant_types as vt
from godot._api.resources import load, named_class
from godot._values import conversion
from godot._values.strings import StringName

import _godot


def like(model: Any, value: object, what: str) -> Any:
    """The value with the model's type and element types; else a TypeError about `what`."""
    if not issubclass(type(model), _godot.Value):  # it is a scalar or an object
        return value
    kind = vt.kind_of(type(model))
    converted = conversion.convert(value, kind, what=what)
    if kind not in (vt.ARRAY, vt.DICTIONARY) or model.is_same_typed(converted):
        return converted
    result = model.duplicate()
    result.clear()
    try:
        (result.extend if kind == vt.ARRAY else result.update)(converted)
    except TypeError as error:
        raise TypeError(f"{what}: {error}") from None
    return result


def arguments(methods: Any, method: str, values: tuple[Any, ...]) -> list[Any] | None:
    """The values as that method declares them; None if it is unknown, or they are too many."""
    found = next((each for each in methods if each["name"] == method), None)
    if found is None or len(values) > len(found["args"]):
        return None
    return [
        _argument(declared, value, f"{method}(): {declared['name']!r}")
        for declared, value in zip(found["args"], values, strict=False)
    ]


def _argument(declared: Any, value: object, what: str) -> Any:
    kind, hint = declared["type"], declared["hint_string"]
    if kind == vt.INT and isinstance(value, float):  # GDScript takes it
        return value
    if kind not in (vt.ARRAY, vt.DICTIONARY) or not hint:
        return conversion.convert(value, kind, what=what)
    elements: list[object] = []
    for element, class_name, script in map(_element, hint.split(";")):
        elements += element, StringName(class_name), script
    return like(_godot.construct(kind, _godot.construct(kind), *elements), value, what)


def _element(name: str) -> tuple[int, str, Any]:
    """The type, class and script that a typed container is made with."""
    if name in dump.index().classes:
        return vt.OBJECT, name, None
    if name in vt.TYPE_IDS:
        return vt.TYPE_IDS[name], "", None
    if named := named_class(name):
        script = load(named.path)
        return vt.OBJECT, script.get_instance_base_type(), script
    return vt.INT, "", None  # an enum
