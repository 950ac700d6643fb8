"""What can be told of a game's scripts from their text, since the editor must not run them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from godot import Node, ProjectSettings

from ..._data.files import note_read
from ...levels._internal import GameCode, Lore
from .._layers.level_file import stamp_of
from .edited import path_in

_MOST_FILES = 500
_WORD = re.compile(r"""(["'])([^"'\n]{1,200})\1|(?:flags|stats)\.(\w+)""")
_STORY = re.compile(
    r"^\s*@(?:\w+\.)?story\b(.*?)^\s*(?:async +)?def (\w+)", re.DOTALL | re.MULTILINE
)
_NAME = re.compile(r"""\bname *= *["']([^"'\n]+)""")
_DATA = re.compile(r"res://.*\.ya?ml")
_KEY = re.compile(r"^ +([\w ]+):|(?:flags|stats)\.(\w+)|(?:give|who): *([\w ]+)", re.MULTILINE)


def code_files(nodes: Iterable[Node], lores: Iterable[Lore]) -> list[str]:
    """The game's scripts on these nodes, its stories in Python, and all beside its rules."""
    paths = [it for lore in lores for it in lore.story_files if it.endswith(".py")]
    for node in nodes:
        if (script := node.get_script()) is None:
            continue
        if not script.resource_path.startswith("res://addons/"):
            paths.append(script.resource_path)
        if rules := path_in(node, "rules_script"):
            folder = rules.rpartition("/")[0] + "/"
            beside = sorted(_file(folder).glob("*.py"))[:_MOST_FILES]
            paths += [rules, *(folder + it.name for it in beside)]
    return list(dict.fromkeys(paths))


def read_code(paths: Iterable[str]) -> GameCode:
    """The names in these scripts, and in the YAML files that they load."""
    words, stories = set[str](), list[str]()
    for path in paths:
        own, named = _read(path, stamp_of(path))
        words |= own
        stories += named
    for path in [it for it in words if _DATA.fullmatch(it)]:
        words |= _read(path, stamp_of(path))[0]
    return GameCode(frozenset(words), tuple(dict.fromkeys(stories)))


def _file(path: str) -> Path:
    return Path(ProjectSettings.globalize_path(path))


@lru_cache(_MOST_FILES)
def _read(path: str, stamp: object) -> tuple[frozenset[str], tuple[str, ...]]:
    try:
        text = _file(path).read_text("utf-8", errors="replace")
    except OSError:
        return frozenset(), ()
    note_read(path)
    if _DATA.fullmatch(path):
        return frozenset(it.strip() for found in _KEY.findall(text) for it in found if it), ()
    named = ((_NAME.search(options), name) for options, name in _STORY.findall(text))
    return frozenset(_words(text)), tuple(given[1] if given else name for given, name in named)


def _words(text: str) -> Iterator[str]:
    for _, quoted, member in _WORD.findall(text):
        yield from (quoted or member, quoted.rpartition("/")[2])
