"""`dataclasses.dataclass` for the kit's own classes, in a fraction of its time.

The standard decorator compiles up to six methods for each class, which would be a third of the time
that the kit takes to import. Here a method is compiled once for all classes of a shape, with
numbered fields, and each class gets a copy of that code with its own names. The result is a real
dataclass, and its methods run as fast. Type checkers see the standard decorator, which also takes
over for an option that is rare in the kit.
"""

import dataclasses
import sys
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import KW_ONLY, MISSING, Field, FrozenInstanceError, InitVar
from functools import cache, partial
from reprlib import recursive_repr
from types import CodeType, FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar

__all__ = ["dataclass"]

_USUAL = {"init": True, "repr": True, "eq": True, "frozen": False, "slots": False}


@dataclasses.dataclass(init=False, repr=False, eq=False, frozen=True, slots=True)
class _Sample:
    """Lends what the standard library gives each dataclass, but has no public way to make."""

    value: int


_ORDINARY_FIELD = dataclasses.fields(_Sample)[0]._field_type  # type: ignore[attr-defined]  # noqa: SLF001
_PICKLING = {name: vars(_Sample)[name] for name in ("__getstate__", "__setstate__")}


class _FromFactory:
    """The default of a parameter whose field has a factory."""

    def __repr__(self) -> str:
        return "<factory>"


_FROM_FACTORY = _FromFactory()


def _dataclass(cls: type | None = None, /, **options: bool) -> Any:
    if cls is None:
        return partial(_dataclass, **options)
    own = _own_fields(cls) if options.keys() <= _USUAL.keys() else None
    if own is None:
        return dataclasses.dataclass(cls, **options)
    options = _USUAL | options
    named: dict[str, Field[Any]] = {}
    for base in reversed(cls.__mro__[1:]):
        named |= getattr(base, "__dataclass_fields__", {})
    named |= own
    fields = [it for it in named.values() if it._field_type is _ORDINARY_FIELD]  # type: ignore[attr-defined]  # noqa: SLF001
    members = _members(cls, fields, options)
    members |= {"__dataclass_fields__": named, "__dataclass_params__": _parameters(**options)}
    if options["slots"]:
        cls = _with_slots(cls, fields, members)
    else:
        for name in own.keys() & vars(cls).keys():
            delattr(cls, name)
        members |= {name: it.default for name, it in own.items() if it.default is not MISSING}
        for name, member in members.items():
            setattr(cls, name, member)
    if options["frozen"]:
        _freeze(cls, frozenset(it.name for it in fields))
    return cls


if TYPE_CHECKING:
    from dataclasses import dataclass
else:
    dataclass = _dataclass


def _own_fields(cls: type) -> dict[str, Field[Any]] | None:
    """The fields that a class declares, or None if one is of a rare kind."""
    found, by_name_only = {}, False
    for name, hint in cls.__annotations__.items():
        text = hint.partition("[")[0].rpartition(".")[2] if isinstance(hint, str) else ""
        if hint is KW_ONLY or text == "KW_ONLY":
            by_name_only = True
            continue
        if getattr(hint, "__origin__", hint) is ClassVar or text == "ClassVar":
            continue
        field: Any = getattr(cls, name, MISSING)
        if not isinstance(field, Field):
            is_slot = isinstance(field, MemberDescriptorType)
            field = dataclasses.field(default=MISSING if is_slot else field)
        if isinstance(hint, InitVar) or text == "InitVar":
            return None
        if field.hash is not None or (not field.init and _default_of(field) is not MISSING):
            return None
        field.name, field.type = name, hint
        field.kw_only = by_name_only if field.kw_only is MISSING else field.kw_only
        field._field_type = _ORDINARY_FIELD  # noqa: SLF001 (`fields` gives only those so marked)
        found[name] = field
    return found


def _members(cls: type, fields: list[Field[Any]], options: dict[str, bool]) -> dict[str, Any]:
    """What the options ask for, and the class has not written itself."""
    written = vars(cls)
    made: dict[str, Any] = {
        "__match_args__": tuple(it.name for it in fields if it.init and not it.kw_only)
    }
    if options["init"]:
        made["__init__"] = _init(cls, [it for it in fields if it.init], options["frozen"])
    if options["repr"]:
        made["__repr__"] = _repr([it.name for it in fields if it.repr])
    if options["eq"]:
        names = [it.name for it in fields if it.compare]
        equals, hashes = (_method(cls, it, names) for it in _comparisons(len(names)))
        made |= {"__eq__": equals, "__hash__": hashes if options["frozen"] else None}
    if options["frozen"] and options["slots"]:
        made |= _PICKLING
    if sys.version_info >= (3, 13):
        made["__replace__"] = dataclasses.replace
    # Python sets `__hash__` to None in a class that has only written `__eq__`.
    return {name: it for name, it in made.items() if written.get(name) is None}


@cache
def _parameters(**options: bool) -> object:
    parameters = copy(vars(_Sample)["__dataclass_params__"])
    for name in options.keys() & parameters.__slots__:
        setattr(parameters, name, options[name])
    return parameters


def _with_slots(cls: type, fields: list[Field[Any]], members: dict[str, Any]) -> type:
    """A class gets slots only as it is made, so this makes it again."""
    inherited = {name for base in cls.__mro__[1:] for name in vars(base).get("__slots__", ())}
    names = [it.name for it in fields]
    slots = tuple(name for name in names if name not in inherited)
    namespace = {**vars(cls), **members, "__slots__": slots, "__qualname__": cls.__qualname__}
    for name in (*names, "__dict__", "__weakref__"):
        namespace.pop(name, None)
    return type(cls)(cls.__name__, cls.__bases__, namespace)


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
