"""Lets GDScript call a static method on a script: `Enemy.spawn()`.

The engine asks an extension's object only for methods that its class has registered. So each name
that any script uses is registered once, and looked up in the script that it is called on.
"""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from godot._objects.classes import engine_class

import _godot

script_class: object = None

_STATIC = re.compile(r"@(?:static|class)method\s+(?:async\s+)?def\s+(\w+)")
_offered: set[str] = set()


def offer(names: Iterable[str]) -> None:
    for name in names:
        if name not in _offered and not hasattr(engine_class("ScriptExtension"), name):
            _offered.add(name)
            _godot.add_method(script_class, name, partial(_call, name))


def offer_those_in(source: str) -> None:
    """Such a call may be the first use of a script, before its module has run."""
    offer(_STATIC.findall(source))


def _call(name: str, script: Any, *args: object) -> Any:
    return script.call_static(name, *args)
