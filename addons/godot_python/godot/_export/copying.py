"""Copies the packages that a game uses into a build, without what only developers need."""

import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path, PurePath

from godot._export import programs
from godot._export.bytecode import compiled

FOLDER = "packages"

_FOR_DEVELOPERS = {".pyi", ".pyc", ".pxd", ".pyx", ".h", ".hpp", ".c", ".cpp", ".a", ".pc", ".uid"}
_LEFT_OUT = (
    *("godot/_editor", "godot/_export", "tilestep/cli", "tilestep/addons"),
    *("numpy/distutils", "numpy/_pyinstaller", "numpy/random/_examples"),
)

Files = Iterator[tuple[Path, PurePath]]


def files_of_distribution(distribution: Distribution) -> Files:
    for file in distribution.files or ():
        is_record = file.parts[0].endswith(".dist-info") and file.name in (
            "RECORD",
            "direct_url.json",
        )
        if file.parts[0] != ".." and not is_record:  # `..` leads to its command-line scripts
            yield Path(str(distribution.locate_file(file))), PurePath(file)


def files_of_folder(name: str, source: Path) -> Files:
    if source.is_file():
        yield source, PurePath(source.name)
    for file in source.rglob("*"):
        yield file, name / file.relative_to(source)


def copy(files: Files, target: Path) -> list[Path]:
    """Returns the binaries among them, at their own places."""
    binaries, strippable = [], []
    for source, name in files:
        if not _is_needed(name) or not source.is_file():
            continue
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        lean = name.parts[0] == "numpy"  # Half of its Python is its manual.
        if name.suffix == ".py" and (code := compiled(source, str(name), lean=lean)):
            (target / name).with_suffix(".pyc").write_bytes(code)
            continue
        shutil.copy(source, target / name)
        is_vendored = name.parent.name.endswith(".libs")  # found through the module that needs it
        if ".so" in name.suffixes and programs.is_binary(source) and not is_vendored:
            binaries.append(source)
            # `strip` can break a module whose search path was rewritten to reach such a library.
            if b"$ORIGIN" not in source.read_bytes():
                strippable.append(target / name)
    if strippable:
        programs.strip(strippable)
    return binaries


def _is_needed(name: PurePath) -> bool:
    if name.suffix in _FOR_DEVELOPERS or name.name in ("conftest.py", ".gdignore", "py.typed"):
        return False
    is_left_out = any(name.is_relative_to(each) for each in _LEFT_OUT)
    is_left_out |= name.match("numpy/_core/_simd.*.so")  # only its own tests use this
    return not is_left_out and not {"tests", "__pycache__"} & set(name.parts[:-1])
