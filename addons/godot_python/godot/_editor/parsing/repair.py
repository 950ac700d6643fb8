"""Makes unfinished code parse, by giving up its faulty lines. Every other line keeps its number."""

import ast
import re
import warnings
from functools import lru_cache

MOST_REPAIRS = 60

_OPENER = re.compile(r"(if|elif|else|for|while|with|try|except|finally|def|class|async)\b")
_DEFINITION = re.compile(r"(?:async\s+)?(def|class)\s+(\w+)")


def lines_of(source: str) -> list[str]:
    """As Python counts them; `splitlines` also breaks at a form feed."""
    return re.split(r"\r\n|\r|\n", source)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


@lru_cache(maxsize=16)
def repair(source: str) -> str:
    """Source that parses. It is empty if too much is wrong."""
    lines = lines_of(source)
    for _ in range(MOST_REPAIRS):
        try:
            tolerant_parse(text := "\n".join(lines))
        except SyntaxError as error:
            _mend(lines, error)
        except (ValueError, RecursionError, MemoryError):
            break
        else:
            return text
    return ""


@lru_cache(maxsize=16)
def tolerant_parse(source: str) -> ast.Module:
    """Checks the grammar alone, and so accepts an `await` that lacks its `async def`."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _mend(lines: list[str], error: SyntaxError) -> None:
    at = min(error.lineno or 1, len(lines)) - 1
    empty_block = re.match(r"expected an indented block .* line (\d+)", error.msg)
    if empty_block:
        at = int(empty_block[1]) - 1
        if lines[at].rstrip().endswith(":"):
            lines[at] += " pass"
            return
    elif error.msg.startswith("expected 'except'"):
        at = max((i for i in range(at + 1) if lines[i].lstrip().startswith("try")), default=at)
    while at > 0 and not lines[at].strip():
        at -= 1
    indent, text = indent_of(lines[at]), lines[at].strip()
    if text in ("pass", "if 1:") or (error.msg.startswith("un") and "indent" in error.msg):
        lines[at] = ""
    elif (found := _DEFINITION.match(text)) and text != (plain := _plain(*found.groups())):
        lines[at] = indent + plain
    else:
        lines[at] = indent + ("if 1:" if _OPENER.match(text) else "pass")


def _plain(word: str, name: str) -> str:
    return f"def {name}(self):" if word == "def" else f"class {name}:"
