"""# The godot package

Godot's API, and the means to write scripts for it.

Every class, singleton, value type, enum, constant and utility function of the engine is imported
from here by its own name, and is built when it is first asked for.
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
