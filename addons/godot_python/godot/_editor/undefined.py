"""Names that nothing defines, as pyflakes finds them."""

import ast
import re
import warnings

from godot import _names
from godot._editor.parsing.repair import lines_of
from godot._project.faults import UNREADABLE, Fault

_EXCUSED = re.compile(r"#\s*noqa\b(?!:)|#\s*noqa:.*\bF(82\d|405)\b", re.IGNORECASE)
_ENGINE_MODULES = {"godot", "godot.bindings"}


def names_in(path: str, source: str) -> list[Fault]:
    """Nothing for a file that does not parse, which has a fault of its own."""
    try:
        from pyflakes import checker, messages
    except ImportError:
        warnings.warn("undefined names are not marked: run `tilestep setup`", stacklevel=1)
        return []
    try:
        found = checker.Checker(ast.parse(source), path, withDoctest=False).messages
    except UNREADABLE:
        return []
    lines, faults = lines_of(source), []
    for each in found:
        if isinstance(each, messages.ImportStarUsage):
            if not _is_not_the_engines(*each.message_args):
                continue
            words = f"undefined name {each.message_args[0]!r}"
        elif isinstance(each, messages.UndefinedName | messages.UndefinedLocal):
            words = each.message % each.message_args
        else:
            continue
        line = lines[each.lineno - 1]
        if not _EXCUSED.search(line):
            column = len(line.encode()[: each.col].decode(errors="ignore")) + 1
            faults.append(Fault(path, each.lineno, column, words))
    return sorted(faults)


def _is_not_the_engines(name: str, starred: str) -> bool:
    """After `from godot import *` the names are known. After any other, it may be one of those."""
    return set(starred.split(", ")) <= _ENGINE_MODULES and name not in _names.everything()
