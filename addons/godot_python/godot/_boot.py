"""What the C core calls as the engine starts and ends."""

import sys
import types
from contextlib import ExitStack

from godot import _debugging, _engine_change, _log, _registration, _shipped
from godot._api import dump, errors
from godot._api.singletons import singleton
from godot._async import awaiting, loop, tasks
from godot._objects import base, box, classes, methods
from godot._project import importer, opening
from godot._scripts import instances, members
from godot._values import bound_methods, callables, conversion, in_json, strings
from godot._values import types as value_types

import _godot

SCENE, EDITOR = 2, 3

# What to undo when the engine takes each level down.
_undo = {SCENE: ExitStack(), EDITOR: ExitStack()}


def start(data_folder: str) -> None:
    """Lend the core what it needs. An error here leaves Python switched off, with one message."""
    dump.open_in(data_folder)
    _shipped.furnish(data_folder)
    _godot.set_hooks(
        {
            "report": _log.report,
            "drain": loop.drain,
            "frame": loop.frame,
            "start_task": tasks.start_callback,
            "detached": instances.detached,
            "wrapper_class": classes.wrapper_class,
            "value_class": value_types.value_class,
            "bind_method": methods.bind_method,
            "coerce": conversion.coerce,
            "adapt": box.adapt,
            "construct": value_types.construct,
            "get_member": members.get_member,
            "set_member": members.set_member,
            "property_list": members.property_list,
            "property_type": members.property_type,
            "method_list": members.method_list,
            "validate_property": members.validate_property,
            "describe": members.text_of,
            "argument_count": callables.argument_count,
            "FreedObjectError": errors.FreedObjectError,
            "StringName": strings.StringName,
            "MethodType": types.MethodType,
            "CoroutineType": types.CoroutineType,
        }
    )
    strings.furnish()
    bound_methods.install()
    in_json.install()
    awaiting.install()
    base.build_scripted_with(instances.create)
    # A busy Python thread delays every callback by up to this long; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    _log.install()
    importer.install()
    opening.install()
    loop.install(tasks.make_task)
    _engine_change.renew_api(data_folder)
    if sys.platform == "emscripten":
        from godot import _browser

        _browser.install()


def initialize(level: int) -> None:
    if level == SCENE:
        _registration.register(_undo[SCENE])
        _debugging.wait_if_asked()
        _shipped.check_if_asked()
    elif level == EDITOR and singleton("Engine").is_editor_hint():
        from godot._editor import plugin

        plugin.register(_undo[EDITOR])


def deinitialize(level: int) -> None:
    _undo[level].close()
