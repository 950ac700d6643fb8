"""# The godot package

Godot's API, and the means to write scripts for it.

Every class, singleton, value type, enum, constant and utility function of the engine is imported
from `godot` by its own name, and is built when it is first asked for. Godot's own documentation
describes those. The package can be imported only inside the engine. `from godot import *` leaves
Python's `print`, `max`, `str` and the like as they are.

## What godot adds to the engine's names

| Name | What it is |
|---|---|
| `exposed`, `export`, `signal`, `onready`, `rpc` | what a [script](scripts.md) declares |
| `start_task`, `awaited` | for [coroutines](signals-and-await.md) |
| `load` | loads a resource |
| `is_instance_valid`, `FreedObjectError` | for [freed objects](values-and-objects.md#objects) |
| `is_instance_of`, `type_exists` | as in GDScript |
| `print_debug`, `print_stack`, `get_stack` | as in GDScript, but the stack is Python's |
| `PI`, `TAU`, `INF`, `NAN` | the same numbers as in GDScript |
| `Variant` | holds the enums `Variant.Type` and `Variant.Operator` |

`from godot.globals import Music` gives an autoload, or a [named
class](beside-gdscript.md#named-classes) of either language.

Some [older twins](names.md#older-twins) let scripts from elsewhere run unchanged. `preload` is the
same function as `load`. The others are godot-python's names: `GDString` for `String`,
`PropertyUsageFlag` for `PropertyUsageFlags`, the module `godot.bindings` for `godot` itself, and
`PoolByteArray`, `PoolIntArray`, `PoolRealArray`, `PoolStringArray`, `PoolVector2Array`,
`PoolVector3Array` and `PoolColorArray` for the packed arrays, with 32-bit numbers.

::: godot._project

::: godot._log
"""

import sys
from typing import Any

if "_godot" not in sys.modules:
    raise ImportError(
        "`godot` can only be imported inside the Godot engine. Run the project with "
        "`tilestep play` or from the editor, and keep code that is tested without the engine "
        "in modules that do not import it.",
        name="godot",
    )


def __getattr__(name: str) -> Any:
    if name.startswith("_") and name != "__all__":  # a module of this package, not imported yet
        raise AttributeError(f"module 'godot' has no attribute {name!r}")
    from godot import _names

    # Not `globals()`, which means the submodule of that name once it is imported.
    value = vars(sys.modules[__name__])[name] = _names.look_up(name)
    return value


def __dir__() -> list[str]:
    from godot import _names

    return _names.everything()
