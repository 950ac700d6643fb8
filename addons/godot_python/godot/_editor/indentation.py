"""Each Python file keeps its own indentation, whatever the editor's settings say."""

import ast
import re

from godot._editor.parsing.repair import indent_of, lines_of, tolerant_parse

FOUR_SPACES = "    "

_FIRST_BLOCK = re.compile(
    r"^(?:class|def|async|if|for|while|with|try)\b[^\n]*?(?:\n[ \t)][^\n]*?)*?"
    r":[ \t]*(?:#[^\n]*)?\r?\n"
    r"(?:[ \t]*(?:#[^\n]*)?\r?\n)*([ \t]+)\S",
    re.MULTILINE,
)
_DOCSTRING = re.compile(r'""".*?"""' r"|'''.*?'''", re.DOTALL)


def unit_of(source: str) -> str:
    """One level of indentation, as the file's first block has it."""
    found = _FIRST_BLOCK.search(_DOCSTRING.sub('""', source))
    return FOUR_SPACES if not found else "\t" if "\t" in found[1] else found[1]


def without_retabbing(old: str, new: str) -> str:
    """The new text, with the lines that only the editor's conversion changed as they were.

    That conversion knows one kind of indentation, and so rewrites the spaces that align a
    continued line in a file of tabs.
    """
    unit = unit_of(old)
    if unit != unit_of(new):  # the user converted it
        return new
    before, after = (FOUR_SPACES, "\t") if unit == "\t" else ("\t", unit)
    lines = lines_of(old)
    originals = {indent_of(e).replace(before, after) + e.lstrip(): e for e in lines}
    for line in lines:
        originals.pop(line, None)
    restored = "\n".join(originals.get(line, line) for line in lines_of(new))
    if restored == new or (meaning := _meaning(restored)) is None:
        return new
    return restored if _meaning(new) in (meaning, None) else new


def _meaning(source: str) -> str | None:
    try:
        return ast.dump(tolerant_parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
