"""The compiled core, loaded on first use: set-up imports the kit before it has compiled it."""

from typing import TYPE_CHECKING


class _Core:
    def __getattr__(self, name: str) -> object:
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
        function: object = getattr(_core, name)
        setattr(self, name, function)
        return function


if TYPE_CHECKING:
    from .paths import _core as core
else:
    core = _Core()

__all__ = ["core"]
