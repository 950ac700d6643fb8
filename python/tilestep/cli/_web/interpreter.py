"""Link libpython, and lay it out with its standard library as a build's `python` folder."""

import shutil
from pathlib import Path

from . import sources
from .cpython import EXTENSION_SUFFIX, CPython
from .stages import stage
from .toolchain import COMPILE, LINK, PYTHON_VERSION, Toolchain

LIBRARY = f"libpython{PYTHON_VERSION}.wasm"
STANDARD_LIBRARY = f"lib/python{PYTHON_VERSION}"
_NO_MODULES = ("test", "tests", "idlelib", "turtledemo", "site-packages", "__pycache__")

Licence = tuple[str, str, str, dict[str, str]]
"""A name, a version, where the source is, and notices by their headings."""


def build(tools: Toolchain, python: CPython, own_sources: Path) -> Path:
    """Return the folder. Its modules are bytecode, without docstrings."""
    calls = own_sources / "web" / "calls.c"

    def fill(folder: Path) -> None:
        _link(folder / LIBRARY, calls, tools, python)
        modules = folder / STANDARD_LIBRARY
        shutil.rmtree(modules, ignore_errors=True)
        shutil.copytree(python.top / "Lib", modules, ignore=_all_but_modules)
        shutil.copy(next(python.generated.glob("_sysconfigdata*.py")), modules)
        lean = ("-q", "-b", "-o", "2", "-s", modules, "--invalidation-mode", "unchecked-hash")
        tools.run(tools.python, "-m", "compileall", *lean, modules, cwd=folder)
        for source in list(modules.rglob("*.py")):
            source.unlink()
        (modules / "lib-dynload").mkdir()
        for compiled in python.top.glob(f"Modules/*{EXTENSION_SUFFIX}"):
            shutil.copy(compiled, modules / "lib-dynload")

    inputs = (python.inputs, calls.read_bytes())
    return stage("interpreter", inputs, fill, "linking Python for the web")


def licences(python: CPython) -> list[Licence]:
    """Of each thing in the folder."""
    parts = {
        sources.CPYTHON: (python.top / "Doc" / "license.rst", "https://www.python.org/"),
        sources.ZLIB: (python.top.parent / "zlib" / "LICENSE", "https://zlib.net/"),
    }
    return [
        (source.name, source.version, home, {source.name: file.read_text("utf-8")})
        for source, (file, home) in parts.items()
    ]


def _link(library: Path, calls: Path, tools: Toolchain, python: CPython) -> None:
    archive = library.with_name("libpython.a")
    shutil.copy(python.top / f"libpython{PYTHON_VERSION}.a", archive)
    tools.run("emar", "d", archive, "emscripten_trampoline.o", cwd=library.parent)
    others = (python.top / "Modules" / "_hacl" / "libHacl_Hash_SHA2.a", python.zlib)
    flags = ("-O2", *COMPILE, *LINK, *python.includes)
    tools.run("emcc", *flags, calls, archive, *others, "-o", library, cwd=library.parent)
    archive.unlink()


def _all_but_modules(folder: str, names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if name in _NO_MODULES or not (name.endswith(".py") or Path(folder, name).is_dir())
    ]
