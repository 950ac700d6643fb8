"""The attributes of a scripted object that are not exports, as GDScript's plain variables are."""

from typing import Any

from godot._api.constants import PROPERTY_USAGE_NIL_IS_VARIANT, PROPERTY_USAGE_SCRIPT_VARIABLE
from godot._classes.description import Row, describe
from godot._objects.classes import engine_class


def plain(instance: Any) -> dict[str, Any]:
    """With their values, or None for one that is only announced. No property runs."""
    description = describe(type(instance))
    native = engine_class(description.engine_name)
    of_class = {
        name: value
        for name, value in description.members.items()
        if not (name.isupper() or callable(value) or hasattr(type(value), "__get__"))
    }
    announced = [name for name in sorted(description.annotated) if name not in description.members]
    declared = dict.fromkeys([*announced, *description.onready]) | of_class
    found = {k: v for k, v in declared.items() if k not in vars(native)} | vars(instance)
    return {
        name: value
        for name, value in found.items()
        if name not in description.exports
        and name not in description.signals
        and not description.is_native(name)
    }


def rows(instance: Any) -> list[Row]:
    """For its property list. They are neither stored nor shown in the editor's own inspector."""
    usage = PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_NIL_IS_VARIANT
    return [{"name": name, "usage": usage} for name in plain(instance)]
