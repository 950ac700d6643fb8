"""Learns what a script declares without running it.

The result is a skeleton of the script's class: its real exports and signals, and methods with
signatures but no bodies. The code that describes a running class then describes the skeleton, so
the editor and the game cannot disagree about anything that both can see.
"""

import ast
from typing import NamedTuple

from godot._classes.description import Description
from godot._editor.parsing.modules import Modules
from godot._editor.parsing.scopes import Unknown, parse
from godot._editor.parsing.skeletons import exposing_decorator
from godot._project.faults import UNREADABLE, Fault, fault_of


class Parsed(NamedTuple):
    """A script with no exposed class, such as a plain module, has neither description nor fault."""

    description: Description | None
    faults: list[Fault]


def parse_script(path: str, source: str, headings_only: bool = False) -> Parsed:
    """With `headings_only` the class has no members, so a fault in one costs it nothing."""
    try:
        tree = parse(source)
    except UNREADABLE as error:
        return Parsed(None, [fault_of(path, error)])
    modules = Modules(headings_only)
    scope = modules.open_script(path, tree)
    exposed = [node for node in scope.classes if exposing_decorator(node, scope)]
    if not exposed:
        return Parsed(None, [])
    try:
        if len(exposed) > 1:
            raise Unknown(
                "a file has one @exposed class, and this is its second", scope, exposed[1]
            )
        cls = scope.look_up(exposed[0].name, (exposed[0].end_lineno or 0) + 1)
        description = None if modules.faults else _describe(cls, scope, exposed[0])
    except Unknown as error:
        description = None
        modules.faults.append(error)
    return Parsed(description, [_fault(each, path, exposed[0]) for each in modules.faults])


def _describe(cls: type, scope: object, node: ast.ClassDef) -> Description:
    try:
        return Description(cls)
    except TypeError as error:
        raise Unknown(str(error), scope, node) from None


def _fault(error: Unknown, path: str, cls: ast.ClassDef) -> Fault:
    """A fault in another file is shown at the class that needs it."""
    if error.path == path:
        return Fault(path, error.line, error.column, str(error))
    return Fault(path, cls.lineno, 1, f"{error.path}:{error.line}: {error}")
