"""Copy packages into a build, as bytecode and without what only developers need."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

from .._setup import elf
from .._setup.steps import run
from . import bytecode, conda
from .abi import OWN_VERSION

_FOR_DEVELOPERS = {
    *(".pyi", ".pyc", ".pxd", ".pyx", ".h", ".hpp", ".c", ".cpp", ".pc", ".uid"),
    *(".a", ".lib", ".pdb", ".stamp", ".part"),
}
_LEFT_OUT = (
    *("godot/_editor/", "godot/_export/", "tilestep/cli/", "tilestep/addons/"),
    *("tilestep/nodes/_editor/", "tilestep/_data/rewriting."),
    *("numpy/distutils/", "numpy/_pyinstaller/", "numpy/random/_examples/"),
    "numpy/_core/_simd.",  # only its own tests use this
)
_OF_THE_INSTALLER = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")

Files = dict[PurePosixPath, Path]
"""Each file's place among a build's packages, and where it is now."""


def files_of_distribution(distribution: Distribution) -> Files:
    """Those that a game needs."""
    return dict(_needed(_recorded(distribution)))


def files_of_folder(name: str, source: Path) -> Files:
    """Those that a game needs of a package, or of a module that is one file."""
    if source.is_file():
        return {PurePosixPath(source.name): source}
    files = sorted(source.rglob("*"))
    return dict(_needed((PurePosixPath(name, *f.relative_to(source).parts), f) for f in files))


def copy(files: Files, folder: Path, version: tuple[int, int]) -> None:
    """Copy them into `folder`, with the modules compiled for that version of Python."""
    modules = []
    for name, source in files.items():
        if name.suffix == ".py":
            lean = name.parts[0] == "numpy"  # Half of its Python is its manual.
            modules.append(bytecode.Module(str(source), str(name), lean))
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / name)
            if ".so" in name.suffixes and (content := source.read_bytes()).startswith(elf.MAGIC):
                (folder / name).write_bytes(elf.stripped(content))
    compile_modules(modules, folder, version)


def compile_modules(modules: list[bytecode.Module], folder: Path, version: tuple[int, int]) -> None:
    """Each version of Python has a bytecode of its own, which only that version can write."""
    is_own = version == OWN_VERSION and sys.version_info.releaselevel in ("final", "candidate")
    python = sys.executable if is_own else conda.python_program(version)
    with tempfile.TemporaryDirectory() as scratch:
        (listing := Path(scratch, "modules.json")).write_text(json.dumps(modules), "utf-8")
        # The columns of each instruction only place marks under source text, which a build lacks.
        script = (python, "-I", "-X", "no_debug_ranges", bytecode.__file__)
        run(*script, listing, folder, failure="The build's modules could not be compiled:")


def _recorded(distribution: Distribution) -> Iterator[tuple[PurePosixPath, Path]]:
    for file in distribution.files or ():
        is_record = file.parts[0].endswith(".dist-info") and file.name in _OF_THE_INSTALLER
        if file.parts[0] != ".." and not is_record:  # `..` leads to its command-line scripts
            yield PurePosixPath(file), Path(str(distribution.locate_file(file)))


def _needed(files: Iterable[tuple[PurePosixPath, Path]]) -> Iterator[tuple[PurePosixPath, Path]]:
    for name, source in files:
        if not (
            name.suffix in _FOR_DEVELOPERS
            or name.name in ("conftest.py", ".gdignore", "py.typed")
            or str(name).startswith(_LEFT_OUT)
            or {"tests", "__pycache__"} & set(name.parts[:-1])
            or not source.is_file()
        ):
            yield name, source
