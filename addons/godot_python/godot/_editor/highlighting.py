"""Colours Python in the script editor, with the colours of the editor's theme."""

import builtins
import keyword
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from godot import _names
from godot._api import dump
from godot._api.singletons import singleton
from godot._objects.classes import engine_class

CONTROL_FLOW = frozenset(
    {"if", "elif", "else", "match", "case", "for", "while", "break", "continue", "pass"}
    | {"return", "yield", "await", "try", "except", "finally", "raise", "with"}
)

# A string that is not closed runs to the end of its line, or with triple quotes of the file.
STRING_OR_COMMENT = (
    r"(?P<comment>#[^\n]*)|(?P<string>(?:\b[rRbBfFuU]{1,2})?(?:"
    r"(?P<triple>'''|\"\"\")(?:\\[\s\S]?|[^\\])*?(?:(?P=triple)|\Z)"
    r"|(?P<quote>['\"])(?:\\[\s\S]?|[^\\\n])*?(?:(?P=quote)|(?=\n)|\Z)))"
)
_TEXTS = re.compile(STRING_OR_COMMENT)
_TOKENS = re.compile(
    STRING_OR_COMMENT + r"|(?P<decorator>^\s*@[\w.]*)|(?P<word>[^\W\d]\w*)"
    r"|(?P<number>\.?\d(?:[eE][-+]\d|[\w.])*)|(?P<symbol>[^\w\s])"
)
_SOFT_KEYWORD = re.compile(r"\s*(match|case)\s+[^\s=.].*:\s*(#.*)?$")
_SETTINGS = {"decorator": "gdscript/annotation"} | {
    name: f"gdscript/{name}" for name in ("function_definition", "global_function")
}


@lru_cache(maxsize=4)
def _open_quotes(source: str) -> dict[int, str]:
    """The lines that begin within a string, each with the quotes that opened it."""
    found: dict[int, str] = {}
    line = position = 0
    for text in _TEXTS.finditer(source):
        if breaks := text[0].count("\n"):
            line += source.count("\n", position, text.start())
            position = text.start()
            found |= dict.fromkeys(
                range(line + 1, line + breaks + 1), text["triple"] or text["quote"]
            )
    return found


def roles(line: str, open_quotes: str = "") -> Iterator[tuple[int, str]]:
    """The column at which each token starts, and the name of its colour."""
    line = open_quotes + line
    for token in _TOKENS.finditer(line):
        role = _role_of_word(token) if token["word"] else str(token.lastgroup)
        yield max(0, token.start() - len(open_quotes)), role


def _role_of_word(token: re.Match[str]) -> str:
    word, before = token[0], token.string[: token.start()].rstrip()
    is_called = token.string[token.end() :].startswith("(")
    if before.endswith("."):
        return "function" if is_called else "member_variable"
    if keyword.iskeyword(word) or (not before and _SOFT_KEYWORD.match(token.string)):
        return "control_flow_keyword" if word in CONTROL_FLOW else "keyword"
    if word in ("self", "cls"):
        return "keyword"
    if before.split()[-1:] == ["def"]:
        return "function_definition"
    if before.endswith(("(", ",")) and re.match("=[^=]", token.string[token.end() :]):
        return "text"  # a keyword argument, such as `range=`
    index = dump.index()
    if word in index.classes or word in index.enums:
        return "engine_type"
    if word in index.value_types or isinstance(vars(builtins).get(word), type):
        return "base_type"
    if word[0].isupper() and not word.isupper():
        return "user_type"
    if is_called:
        is_global = word in vars(builtins) or word in _names.OWN or word in index.utilities
        return "global_function" if is_global else "function"
    return "text"


class PythonHighlighter(engine_class("EditorSyntaxHighlighter")):  # type: ignore[misc]
    def _get_name(self) -> str:
        return "Python"

    def _get_supported_languages(self) -> list[str]:
        return ["Python"]

    def _create(self) -> Any:
        return PythonHighlighter()

    def _get_line_syntax_highlighting(self, line: int) -> dict[int, Any]:
        edit, settings = self.get_text_edit(), singleton("EditorInterface").get_editor_settings()
        prefix = "text_editor/theme/highlighting/"
        return {
            column: {"color": settings.get_setting(f"{prefix}{_SETTINGS.get(role, role)}_color")}
            for column, role in roles(edit.get_line(line), _open_quotes(edit.text).get(line, ""))
        }
