"""Engine classes that are implemented in Python, for the places where a script will not do."""

from contextlib import ExitStack
from typing import Any, ClassVar, Self

from godot._api import dump, signatures
from godot._api.singletons import singleton

import _godot

# How the core answers a virtual. All but the first need no GIL.
BY_PYTHON, WITH_ZERO, WITH_TEXT, WITH_STACK, BY_FRAME = range(5)


class Extension:
    """The Python half of an engine object. Its methods answer the virtuals of their names.

    A virtual that is given as a `str` answers that text, and one given as an answer from above
    is answered that way. A required one that is missing answers zero.
    """

    engine_name: ClassVar[str]
    extends: ClassVar[str]
    methods: ClassVar[tuple[str, ...]] = ()  # further methods that the engine may call
    by_address: ClassVar[tuple[str, ...]] = ()  # virtuals that get their objects unwrapped

    def __init__(self, object_id: int) -> None:
        self.id = object_id

    @property
    def object(self) -> Any:
        """The engine's half. Keeping it in an attribute would keep both alive for ever."""
        return _godot.from_id(self.id)

    @classmethod
    def create(cls) -> tuple[Any, Self]:
        made = singleton("ClassDB").instantiate(cls.engine_name)
        return made, _godot.implementations[_godot.id_of(made)]

    @classmethod
    def of(cls, engine_object: Any) -> Self | None:
        """The Python half of that object, if it is one of this class."""
        half = _godot.implementations.get(_godot.id_of(engine_object)) if engine_object else None
        return half if isinstance(half, cls) else None

    @classmethod
    def register(cls, undo: ExitStack) -> Any:
        virtuals = []
        for function in dump.entry(cls.extends).get("methods", ()):
            answer = getattr(
                cls, function["name"], WITH_ZERO if function.get("is_required") else None
            )
            if function["is_virtual"] and answer is not None:
                virtuals.append(_virtual(function, answer, function["name"] in cls.by_address))
        methods = {name: getattr(cls, name) for name in cls.methods}
        handle = _godot.register_class(
            cls.engine_name, cls.extends, cls, tuple(virtuals), methods, hasattr(cls, "_get")
        )
        undo.callback(_godot.unregister_class, handle)
        return handle


def _virtual(function: dump.Entry, answer: object, by_address: bool) -> tuple[Any, ...]:
    how = answer if isinstance(answer, int) else WITH_TEXT if isinstance(answer, str) else BY_PYTHON
    arguments = function.get("arguments", ()) if how == BY_PYTHON else ()
    arguments = [each | {"type": "void*"} for each in arguments] if by_address else arguments
    parameters = tuple(signatures.parameter(each) for each in arguments)
    return function["name"], how, answer, signatures.result(function, with_enum=False), parameters
