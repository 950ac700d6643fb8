"""What the game's scenes, resources, settings and scripts refer to."""

import ast
import re
from collections.abc import Iterator

from godot._api.singletons import singleton
from godot._export.contents import Contents
from godot._export.imports import Source
from godot._project.faults import Fault

SETTINGS = "res://project.godot"
TEXT = (".tscn", ".tres", ".gd")
BINARY = (".scn", ".res")
MAGIC = (b"RSRC", b"RSCC")  # plain and compressed
# What the engine loads as soon as it loads the file that names it.
_LOADED = re.compile(
    r"""^(?:\[ext_resource\b.*?\bpath=|run/main_scene=|extends\s+|[^#\n]*\bpreload\(\s*"""
    r"""|[^\s=/;]+=(?="\*))["']\*?((?:res|uid)://[^"\n]*?)["'](?=[\s)\]]|$)""",
    re.MULTILINE,
)


def any_to(scripts: dict[str, Source], contents: Contents, code: dict[str, Source]) -> bool:
    """Whether the game names one of the scripts, by its path, its uid or its class name."""
    names = [name for path in scripts for name in _names_of(path, scripts[path], contents)]
    if not names:
        return False
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    beside = tuple({f"{path.rpartition('/')[0]}/" for path in scripts})  # their own scenes
    others = (text for path, text in _texts(contents) if not path.startswith(beside))
    texts = (re.sub(r"(?m)^\s*#.*", "", text) for text in others)
    words = (word for source in code.values() for word in _words_in(source))
    return any(map(pattern.search, texts)) or any(map(pattern.search, words))


def to_what_is_left_out(contents: Contents) -> Iterator[Fault]:
    uids = singleton("ResourceUID")
    for path, text in _texts(contents):
        for found in _LOADED.finditer(text):
            target = found[1]
            if target.startswith("uid://") and uids.has_id(number := uids.text_to_id(target)):
                target = str(uids.get_id_path(number))
            if target in contents.left_out:
                line = 1 if path.endswith(BINARY) else text.count("\n", 0, found.start()) + 1
                yield Fault(path, line, 1, contents.why_left_out(target))


def _texts(contents: Contents) -> Iterator[tuple[str, str]]:
    for path in [SETTINGS, *sorted(contents.shipped)]:
        if path == SETTINGS or path.endswith(TEXT):
            yield path, contents.on_disk(path).read_text("utf-8-sig", "replace")
        elif _is_binary(path, contents) or _is_imported_as_text(path, contents):
            yield path, _dependencies(path)


def _is_binary(path: str, contents: Contents) -> bool:
    return path.endswith(BINARY) and contents.on_disk(path).read_bytes()[:4] in MAGIC


def _is_imported_as_text(path: str, contents: Contents) -> bool:
    """Whether an addon's importer makes a text scene of it, which may name scripts."""
    settings = contents.on_disk(f"{path}.import")
    return settings.is_file() and bool(re.search(rb'(?m)^path=".*\.tscn"', settings.read_bytes()))


def _dependencies(path: str) -> str:
    """Those of a binary resource, as a text resource would list them."""
    found = singleton("ResourceLoader").get_dependencies(path)
    paths = (str(each).split("::")[-1] for each in found)
    return "".join(f'[ext_resource path="{each}"]\n' for each in paths)


def _names_of(path: str, source: Source, contents: Contents) -> Iterator[str]:
    yield path
    yield path.removeprefix("res://").removesuffix(".py").replace("/", ".")
    if (uid := contents.on_disk(f"{path}.uid")).is_file():
        yield from uid.read_text("utf-8").split()
    for node in ast.walk(source.tree):
        match node:
            case ast.keyword("class_name", ast.Constant(str(name))):
                yield name


def _words_in(source: Source) -> Iterator[str]:
    """A game's own class may share a name with one of the kit's, so bare names do not count."""
    for each in source.imports:
        yield each.module
        for name in each.names:
            if each.module.startswith(("godot", "addons", "res.")):
                yield f"{each.module}.{name}"
    for node in ast.walk(source.tree):
        match node:
            case ast.Constant(str(text)) if text.split() == [text]:
                yield text
            case ast.Attribute(ast.Name("godot"), name):
                yield name
