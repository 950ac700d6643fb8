"""Requirements such as `rich[jupyter]>=13; python_version < "3.12"`.

The `packaging` library reads these too, but a game's environment need not have it, nor pip's copy.
"""

import operator
import os
import platform
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

_REQUIREMENT = re.compile(
    r"\s*(?P<name>[A-Za-z0-9][\w.-]*)\s*(?:\[(?P<extras>[\w\s,.-]*)\])?"
    r"\s*(?:@\s*\S+(?!\S)|[(<>=!~][^;]*)?\s*(?:;(?P<marker>.*))?",
    re.DOTALL,
)
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[<>=!~]+|not\s+in\b|[\w.]+|\S""")
_VERSION = re.compile(r"(\d+(?:\.\d+)*)(\.\*)?")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "===": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "~=": operator.ge,
    ">": operator.gt,
    "in": lambda part, whole: part in whole,
    "not in": lambda part, whole: part not in whole,
}
_VERSION_HERE = ".".join(map(str, sys.version_info[:3]))
_ENVIRONMENT = {
    "implementation_name": sys.implementation.name,
    "implementation_version": _VERSION_HERE,
    "os_name": os.name,
    "platform_machine": platform.machine(),
    "platform_python_implementation": platform.python_implementation(),
    "platform_release": platform.release(),
    "platform_system": platform.system(),
    "platform_version": platform.version(),
    "python_full_version": _VERSION_HERE,
    "python_version": _VERSION_HERE.rpartition(".")[0],
    "sys_platform": sys.platform,
}


class Requirement(NamedTuple):
    """Versions are the installer's business: a build takes what is installed."""

    name: str
    extras: frozenset[str] = frozenset()
    marker: str = ""

    def applies(self, extra: str = "") -> bool:
        """Whether it holds on this system, for a package that was asked for with `extra`."""
        return not self.marker or _Marker(self.marker, extra).value()


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.strip()).lower()


def parse_requirement(text: str) -> Requirement:
    found = _REQUIREMENT.fullmatch(text)
    if not found:
        raise ValueError(f'"{text}" is not a requirement, such as "numpy>=2"')
    extras = frozenset(map(canonical, (found["extras"] or "").split(","))) - {""}
    requirement = Requirement(canonical(found["name"]), extras, (found["marker"] or "").strip())
    try:
        requirement.applies()
    except (LookupError, RecursionError):
        raise ValueError(f'the condition after ";" in "{text}" cannot be read') from None
    return requirement


class _Marker:
    """Evaluates as it reads. Whatever is malformed raises a LookupError."""

    def __init__(self, text: str, extra: str) -> None:
        self.tokens: list[str] = ["", *reversed(_TOKEN.findall(text))]
        self.names = {**_ENVIRONMENT, "extra": extra}

    def value(self, end: str = "") -> bool:
        alternatives = [self.term()]
        while (word := self.tokens.pop()) != end:
            if word == "and":
                alternatives[-1] &= self.term()
            elif word == "or":
                alternatives.append(self.term())
            else:
                raise LookupError(word)
        return any(alternatives)

    def term(self) -> bool:
        first = self.tokens.pop()
        if first == "(":
            return self.value(")")
        sign, second = " ".join(self.tokens.pop().split()), self.tokens.pop()
        left, right = self.operand(first), self.operand(second)
        if "extra" in (first, second):
            return _COMPARISONS[sign](canonical(left), canonical(right))
        return _compare(left, sign, right)

    def operand(self, token: str) -> str:
        if len(token) > 1 and token[0] in "'\"":
            return token[1:-1]
        return self.names[token.replace(".", "_")]


def _compare(left: str, sign: str, right: str) -> bool:
    compare = _COMPARISONS[sign]
    have, want = _VERSION.match(left), _VERSION.match(right)
    if not have or not want or sign in ("in", "not in", "==="):
        return compare(left, right)
    ours, theirs = ([int(part) for part in each[1].split(".")] for each in (have, want))
    ours += [0] * (len(theirs) - len(ours))
    if want[2]:
        return compare(ours[: len(theirs)], theirs)
    if sign == "~=" and ours[: len(theirs) - 1] != theirs[:-1]:
        return False
    return compare(ours, theirs + [0] * (len(ours) - len(theirs)))
