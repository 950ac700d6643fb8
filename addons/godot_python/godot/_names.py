"""What `from godot import name` gives."""

import builtins
import math
from typing import Any

from godot import _utilities
from godot._api import dump, enums
from godot._api.errors import FreedObjectError
from godot._api.resources import load
from godot._api.signatures import utility
from godot._api.singletons import AbsentSingleton, present_singletons, singleton
from godot._api.variant_types import TYPE_IDS
from godot._async.awaiting import awaited
from godot._async.tasks import start_task
from godot._classes.declarations import exposed, onready, rpc, signal
from godot._classes.exports import export
from godot._objects.base import is_instance_valid
from godot._objects.classes import engine_class
from godot._values import arithmetic
from godot._values.strings import String
from godot._values.types import value_class

OWN: dict[str, object] = {
    "exposed": exposed,
    "export": export,
    "signal": signal,
    "onready": onready,
    "rpc": rpc,
    "awaited": awaited,
    "start_task": start_task,
    "load": load,
    "preload": load,
    "is_instance_valid": is_instance_valid,
    "is_instance_of": _utilities.is_instance_of,
    "type_exists": _utilities.type_exists,
    "get_stack": _utilities.get_stack,
    "print_stack": _utilities.print_stack,
    "print_debug": _utilities.print_debug,
    "FreedObjectError": FreedObjectError,
    "GDString": String,
    "PI": math.pi,
    "TAU": math.tau,
    "INF": math.inf,
    "NAN": math.nan,
}

# godot-python's names for things that Godot 4 still has.
RENAMED = {
    "PropertyUsageFlag": "PropertyUsageFlags",
    "PoolByteArray": "PackedByteArray",
    "PoolIntArray": "PackedInt32Array",
    "PoolRealArray": "PackedFloat32Array",
    "PoolStringArray": "PackedStringArray",
    "PoolVector2Array": "PackedVector2Array",
    "PoolVector3Array": "PackedVector3Array",
    "PoolColorArray": "PackedColorArray",
}


def look_up(name: str) -> Any:
    index = dump.index()
    name = RENAMED.get(name, name)
    if name in OWN:
        return OWN[name]
    if name == "__all__":
        # A star import must not replace `print`, `max` or `str`.
        return [each for each in everything() if not hasattr(builtins, each)]
    if name in index.singletons:
        return singleton(name) if name in present_singletons() else AbsentSingleton(name)
    if name in index.classes:
        return engine_class(name)
    if name in index.value_types:
        return value_class(TYPE_IDS[name])
    if name in index.enums:
        return enums.named(name)
    if name in index.constants:
        return enums.named(index.constants[name])[name]
    if name in index.utilities:
        return arithmetic.checked(name) if name in arithmetic.GENERIC else utility(name)
    if name == "Variant":
        parts = {part: enums.named(f"Variant.{part}") for part in ("Type", "Operator")}
        about = "The enums `Variant.Type` and `Variant.Operator`. Any value is a Variant."
        return type(name, (), {"__module__": "godot", "__doc__": about, **parts})
    raise AttributeError(f"module 'godot' has no attribute {name!r}")


def everything() -> list[str]:
    index = dump.index()
    global_enums = [name for name in index.enums if "." not in name]
    engine = [*index.classes, *index.value_types, *global_enums, *index.constants, *index.utilities]
    return sorted({*OWN, *RENAMED, *engine, "Variant"})
