"""Names that are imported when they are first asked for, so that a game pays only for its own.

A module that hands names on lists its imports under `if TYPE_CHECKING:`, and then calls `defer`.
That one list serves type checkers, the editor and the running program alike.

The kit itself never imports in the middle of play: each of its modules names at its top all that
play may need. The exception is data that names a class or a part which nothing has imported.
"""

# ruff: noqa: TID251

import dis
import gc
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import CodeType, ModuleType

_KIT = __name__.rpartition(".")[0]
# From Python 3.15, the number of an imported name has bits of flags below it.
_IMPORT_FLAGS = next(
    (it.arg or 0).bit_length() - 1
    for it in dis.Bytecode("first; import second")
    if it.opname == "IMPORT_NAME"
)


class _Deferred:
    """The `__getattr__` and `__dir__` of one module."""

    def __init__(self, module: ModuleType, imports: dict[str, tuple[str, str]]) -> None:
        self._module = module
        self._sources = {name: it for name, it in imports.items() if name not in vars(module)}
        # An import makes a submodule an attribute of its package, as in `tilestep.motion`.
        submodules = {source.partition(".")[0] for source, _ in self._sources.values()}
        self._submodules = submodules if hasattr(module, "__path__") else set()

    def get(self, name: str) -> object:
        if name in self._sources:
            source, original = self._sources[name]
            value = getattr(self._import(source), original)
        elif name in self._submodules:
            value = self._import(name)
        else:
            message = f"module {self._module.__name__!r} has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self._module)
        setattr(self._module, name, value)
        return value

    def names(self) -> list[str]:
        return sorted({*vars(self._module), *self._sources, *self._submodules})

    def _import(self, source: str) -> ModuleType:
        name = f"{self._module.__package__}.{source}"
        try:
            with nullcontext() if name in sys.modules else collector_aside():
                return importlib.import_module(name)
        except AttributeError as error:  # Python would take it to mean that there is no such name.
            raise ImportError(f"{self._module.__name__} cannot import {source}") from error


@contextmanager
def collector_aside() -> Iterator[None]:
    """For an import, which leaves little garbage, while the search for it is slow."""
    collects = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collects:
            # This makes all objects old at a stroke, which spares them the searches among the
            # young. It would also undo a freeze of the game's own.
            if not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def defer() -> None:
    """Give the calling module each name of its `from .source import name` lines on first use."""
    caller = sys._getframe(1)  # noqa: SLF001
    module = sys.modules[caller.f_globals["__name__"]]
    deferred = _Deferred(module, dict(_imports_in(caller.f_code)))
    vars(module).update(__getattr__=deferred.get, __dir__=deferred.names)


def import_rules() -> None:
    """Import all but the nodes, for data that names a class which is not known yet."""
    _import_names(sys.modules[_KIT])


def import_what_scripts_may_reach() -> None:
    """Call this before play, so that no frame waits for an import.

    After `from tilestep import Space` a script has what it needs. After `import tilestep` it may
    first ask for `tilestep.Space` at any moment, so all the names of that package are imported now.
    """
    modules = [it for it in list(sys.modules.values()) if type(it) is ModuleType]
    held: set[int] = set()
    for module in modules:
        # The add-on's scripts take one name of `nodes` each, as they are loaded.
        if not (_is_the_kits(module) or f"addons.{_KIT}." in module.__name__):
            held.update(map(id, list(vars(module).values())))
    holds_all = id(sys.modules[_KIT]) in held
    for package in filter(_is_the_kits, modules):
        if id(package) in held or (holds_all and "__path__" in vars(package)):
            _import_names(package)


def _imports_in(code: CodeType) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each name that a module imports, with its source and its name there.

    An exported game has no source text, but lines that did not run are still in its bytecode.
    `dis` would take five times as long over it.
    """
    source, original, high, names = "", "", 0, code.co_names
    for operation, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        argument, high = high | low, 0
        match dis.opname[operation]:
            case "EXTENDED_ARG":
                high = argument << 8
            case "IMPORT_NAME":
                source = names[argument >> _IMPORT_FLAGS]
            case "IMPORT_FROM":
                original = names[argument]
            case "STORE_NAME" if original:
                yield names[argument], (source, original)
                original = ""


def _is_the_kits(module: ModuleType) -> bool:
    return module.__name__.partition(".")[0] == _KIT


def _import_names(module: ModuleType) -> None:
    for name in vars(module).get("__all__", ()):
        getattr(module, name)
