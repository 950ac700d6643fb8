"""`dataclasses.dataclass` for the kit's own classes, in a fraction of its time.

The standard decorator compiles up to six methods for each class, which would be a third of the time
that the kit takes to import. Here it makes only the fields and the slots. A method is compiled once
for all classes of a shape, with numbered fields, and each class gets a copy of that code with its
own names, which runs as fast. Type checkers see the standard decorator.
"""

import dataclasses
import sys
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, FrozenInstanceError, InitVar
from functools import cache, partial
from reprlib import recursive_repr
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

__all__ = ["dataclass"]

_USUAL = {"init": True, "repr": True, "eq": True, "frozen": False}


class _FromFactory:
    """The default of a parameter whose field has a factory."""

    def __repr__(self) -> str:
        return "<factory>"


_FROM_FACTORY = _FromFactory()


def _dataclass(cls: Any = None, /, **given: bool) -> Any:
    if cls is None:
        return partial(_dataclass, **given)
    options = _USUAL | given
    if options.get("order") or options.get("unsafe_hash"):
        return dataclasses.dataclass(cls, **options)
    # Python sets `__hash__` to None in a class that has only written `__eq__`.
    written = {name for name, member in vars(cls).items() if member is not None}
    if options["init"] and "__init__" not in written:
        cls.__init__ = lambda self: None  # Python 3.14.1 makes no slots without one.
    # Freezing compiles two methods, but the standard decorator insists on it below a frozen class.
    freezes = options["frozen"] and dataclasses.is_dataclass(cls)
    bare = {"init": False, "repr": False, "eq": False, "frozen": freezes}
    cls = dataclasses.dataclass(cls, **options | bare)
    for name in _USUAL:
        setattr(cls.__dataclass_params__, name, options[name])
    if any(map(_is_rare, cls.__dataclass_fields__.values())):
        raise TypeError(f"{cls.__name__} has a kind of field that needs `dataclasses.dataclass`")
    fields = dataclasses.fields(cls)
    for name, method in _methods(cls, fields, options).items():
        if name not in written:
            setattr(cls, name, method)
    if options["frozen"] and not freezes:
        _freeze(cls, frozenset(it.name for it in fields))
    return cls


if TYPE_CHECKING:
    from dataclasses import dataclass
else:
    dataclass = _dataclass


def _is_rare(field: Field[Any]) -> bool:
    is_preset = not field.init and _default_of(field) is not MISSING
    return is_preset or field.hash is not None or isinstance(field.type, InitVar)


def _methods(cls: type, fields: Sequence[Field[Any]], options: dict[str, bool]) -> dict[str, Any]:
    made: dict[str, Any] = {}
    if options["init"]:
        made["__init__"] = _init(cls, [it for it in fields if it.init], options["frozen"])
    if options["repr"]:
        made["__repr__"] = _repr([it.name for it in fields if it.repr])
    if options["eq"]:
        names = [it.name for it in fields if it.compare]
        equals, hashes = (_method(cls, it, names) for it in _comparisons(len(names)))
        made |= {"__eq__": equals, "__hash__": hashes if options["frozen"] else None}
    if options["frozen"] and options.get("slots"):  # `copy` and `pickle` would assign each slot.
        made |= {"__getstate__": _get_state, "__setstate__": _set_state}
    return made


def _get_state(self: Any) -> list[object]:
    return [getattr(self, it.name) for it in dataclasses.fields(self)]


def _set_state(self: Any, state: list[object]) -> None:
    for field, value in zip(dataclasses.fields(self), state, strict=False):
        object.__setattr__(self, field.name, value)


def _freeze(cls: Any, names: frozenset[str]) -> None:
    def __setattr__(self: Any, name: str, value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    cls.__setattr__, cls.__delattr__ = __setattr__, __delattr__


def _repr(names: list[str]) -> Callable[[object], str]:
    def __repr__(self: object) -> str:
        values = ", ".join([f"{name}={getattr(self, name)!r}" for name in names])
        return f"{type(self).__qualname__}({values})"

    guarded = recursive_repr()(__repr__)
    # By these two marks `pprint` knows that it may break the text into lines.
    __repr__.__qualname__ = "__create_fn__.<locals>.__repr__"
    vars(guarded)["__wrapped__"] = __repr__
    return guarded


def _default_of(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else _FROM_FACTORY


def _init(cls: type, fields: list[Field[Any]], frozen: bool) -> FunctionType:
    by_place = [it for it in fields if not it.kw_only]
    by_name = [it for it in fields if it.kw_only]
    taken = by_place + by_name
    factories = [it.default_factory for it in taken]
    with_factory = tuple(n for n, it in enumerate(factories) if it is not MISSING)
    maker = _init_maker(len(taken), with_factory, frozen, hasattr(cls, "__post_init__"))
    model = maker(object.__setattr__, _FROM_FACTORY, factories)
    counts = {"co_argcount": 1 + len(by_place), "co_kwonlyargcount": len(by_name)}
    init = _method(cls, model, [it.name for it in taken], **counts)
    init.__defaults__ = tuple(it for it in map(_default_of, by_place) if it is not MISSING) or None
    named = {it.name: default for it in by_name if (default := _default_of(it)) is not MISSING}
    init.__kwdefaults__ = named or None
    init.__annotations__ = {it.name: it.type for it in taken} | {"return": None}
    return init


@cache
def _init_maker(count: int, with_factory: tuple[int, ...], frozen: bool, goes_on: bool) -> Any:
    lines = []
    for n in range(count):
        value = f"__make[{n}]() if _{n} is __lacking else _{n}" if n in with_factory else f"_{n}"
        lines.append(f"__set(self, '_{n}', {value})" if frozen else f"self._{n} = {value}")
    lines.append("self.__post_init__()" if goes_on else "pass")
    parameters = "".join(f", _{n}" for n in range(count))
    text = f"""
def maker(__set, __lacking, __make):
    def __init__(self{parameters}): {"; ".join(lines)}
    return __init__"""
    return _functions_in(text)[0]


@cache
def _comparisons(count: int) -> list[FunctionType]:
    mine, others = ("".join(f"{it}._{n}, " for n in range(count)) for it in ("self", "other"))
    return _functions_in(f"""
def __eq__(self, other):
    return ({mine}) == ({others}) if other.__class__ is self.__class__ else NotImplemented
def __hash__(self):
    return hash(({mine}))""")


def _functions_in(text: str) -> list[FunctionType]:
    functions: dict[str, FunctionType] = {}
    exec(text, {}, functions)
    return list(functions.values())


def _method(cls: type, model: FunctionType, names: Sequence[str], **changes: Any) -> FunctionType:
    """A copy of a function in which `_0`, `_1` and so on stand for `names`."""
    code: CodeType = model.__code__
    real = {f"_{n}": name for n, name in enumerate(names)}.get
    code = code.replace(
        co_names=tuple(map(real, code.co_names, code.co_names)),
        co_varnames=tuple(map(real, code.co_varnames, code.co_varnames)),
        co_consts=tuple(map(real, code.co_consts, code.co_consts)),
        co_qualname=f"{cls.__qualname__}.{code.co_name}",
        **changes,
    )
    # With its class's globals, `get_type_hints` can read annotations that are text.
    module = sys.modules[cls.__module__]  # noqa: TID251
    return FunctionType(code, vars(module), closure=model.__closure__)
