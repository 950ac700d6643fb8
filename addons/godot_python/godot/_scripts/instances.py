"""Giving objects their Python script, whichever side makes them, and taking it away."""

from typing import Any

from godot._async.tasks import cancel_tasks_of
from godot._classes import named
from godot._classes.class_scripts import script_of
from godot._classes.description import describe
from godot._log import report
from godot._objects.base import call_virtual, engine_name, nothing, script_class
from godot._objects.classes import engine_class
from godot._scripts import members

import _godot

language_id = 0


def create(cls: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """`MyNode(...)`. If that raises, it leaves no object behind."""
    if cls.__abstractmethods__:
        raise TypeError(f"{cls.__name__} is abstract: it lacks {min(cls.__abstractmethods__)}()")
    describe(cls)
    script = script_of(script_class(cls))
    instance = _godot.create(cls, engine_name(cls))
    try:
        _attach(instance, _godot.id_of(script))
        _initialize(instance, args, keywords)
    except BaseException:
        if instance and not instance.is_class("RefCounted"):
            instance.free()
        raise
    return instance


def _initialize(instance: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> None:
    """The arguments go to `__init__`; or to GDScript's `_init`, if the class has only that."""
    cls = type(instance)
    has_init = cls.__init__ is not object.__init__
    if has_init:
        instance.__init__(*args, **keywords)
    elif (args or keywords) and cls._init is nothing:
        raise TypeError(f"{type(instance).__name__}() takes no arguments")
    for exported in describe(type(instance)).properties:
        exported.apply_default(instance)
    if has_init:
        call_virtual(instance, "_init")
    else:
        call_virtual(instance, "_init", *args, **keywords)


def attach(instance: Any, cls: Any, script_id: int) -> int:
    """`set_script`: the object's one wrapper takes the script's class."""
    if type(instance) is not cls:
        instance.__class__ = cls
    address = _attach(instance, script_id)
    try:
        _initialize(instance, (), {})
    except BaseException as error:  # the engine holds the instance by now, and must be told of it
        report(error, f"{cls.__name__}()")
    return address


def _attach(instance: Any, script_id: int) -> int:
    named.settle()
    description = describe(type(instance))
    for export in description.exports.values():
        export.initialize(instance)
    return _godot.attach(instance, script_id, language_id, members.table_for(description))


def detached(instance: Any) -> None:
    """The object is dying, or lives on without this script."""
    cancel_tasks_of(instance)
    if _godot.is_alive(instance):
        vars(instance).clear()
        instance.__class__ = engine_class(engine_name(type(instance)))


def instances_of(script_id: int) -> list[Any]:
    return [each for each in _godot.wrappers() if _godot.script_id(each) == script_id]
