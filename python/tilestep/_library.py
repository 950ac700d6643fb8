"""The compiled core, loaded on first use: set-up imports the kit before it has compiled it."""

from types import ModuleType
from typing import TYPE_CHECKING


def _load(name: str) -> object:
    """Makes the stand-in a plain module, whose names Python looks up far sooner."""
    if name.startswith("__"):  # tools that inspect modules ask for these
        raise AttributeError(name)
    try:
        from .paths import _core
    except ImportError as error:
        if error.name != f"{__package__}.paths":  # It is there, and something else is wrong.
            raise
        raise ImportError(
            "Tilestep's pathfinding library is not compiled. Run `python3 run.py setup` in "
            "Tilestep's checkout, or install Tilestep again with pip."
        ) from None
    vars(core).update({key: it for key, it in vars(_core).items() if not key.startswith("__")})
    vars(core).pop("__getattr__", None)
    return getattr(_core, name)


if TYPE_CHECKING:
    from .paths import _core as core
else:
    core = ModuleType(f"{__name__}.core")
    core.__getattr__ = _load

__all__ = ["core"]
