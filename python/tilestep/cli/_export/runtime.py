"""The CPython of a desktop build: conda-forge's, in the project's version, kept in the cache."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Set
from functools import cached_property
from pathlib import Path

from .._setup import Target
from .._setup.steps import cached
from . import bytecode, conda, copying, licences

# Tools, tests and other ways to draw.
LEFT_OUT = frozenset(
    {"ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "venv", "distutils"}
    | {"tkinter", "_tkinter", "turtle", "turtledemo", "msilib", "_msi"}
    | {"curses", "_curses", "_curses_panel", "readline"}
    | {"_dbm", "_gdbm", "nis", "crypt", "_crypt", "ossaudiodev"}
)
USERS_OF_TLS = frozenset(
    {"ssl", "_ssl", "urllib", "http", "xmlrpc", "ftplib", "imaplib", "poplib", "smtplib"}
)
# OpenSSL and SQLite are a third of the runtime. They come with a game that may reach them.
_HEAVY = {
    ("_ssl", "_hashlib"): USERS_OF_TLS | {"hashlib", "hmac"},
    ("_sqlite3",): frozenset({"sqlite3", "_sqlite3", "dbm", "shelve"}),
}
_FOR_TESTS = re.compile(
    r"_?(test|xx|ctypes_test).*|__hello__|__phello__|(site|user)customize|_sysconfigdata.*conda.*"
)
_NO_MODULES = {"site-packages", "lib-dynload", "__pycache__", "tests", "test"}
# These are imported before zlib can be.
_EARLY = {f"encodings/{name}.pyc" for name in ("__init__", "aliases", "utf_8")}
_LIBRARY = re.compile(r".*\.(dll|dylib|so(\.\d+)*)")
_ARCHIVE = "standard-library.zip"
_LAYOUT = 1  # of the cached folder; raise it with any change to what `_fill` writes


class Runtime:
    """The parts of one CPython, from which a platform takes what a build needs."""

    def __init__(self, version: tuple[int, int], target: Target) -> None:
        self.version, self.target = version, target
        name = "python/{}.{}-{}-{}".format(*version, target.value, _LAYOUT)
        self._folder = cached(name, self._fill)

    def modules(self, mentioned: Set[str]) -> list[Path]:
        """The compiled modules for a game that mentions those of the standard library."""
        unused = {
            name for names, users in _HEAVY.items() if not users & mentioned for name in names
        }
        python = self._folder / "python"
        files = [*python.glob("DLLs/*.pyd"), *self._sources(python).glob("lib-dynload/*.so")]
        names = {file: file.name.partition(".")[0] for file in sorted(files)}
        return [file for file, name in names.items() if name not in unused and _is_shipped(name)]

    def library(self, name: str) -> Path | None:
        """The file of the library that a binary asks for by `name`."""
        return self._libraries.get(_stem(name))

    def copy_standard_library(self, folder: Path) -> None:
        """As the archive that this Python looks for in `folder`."""
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._folder / _ARCHIVE, folder / "python{}{}.zip".format(*self.version))

    def licences_of(self, libraries: Iterable[Path]) -> list[licences.Part]:
        """Python's own, and those of the packages that hold `libraries`."""
        others = {file.relative_to(self._folder).parts[0] for file in libraries}
        names = ["python", *sorted(others - {"python", "libpython"})]
        return [licences.of_conda_package(self._folder / name) for name in names]

    @cached_property
    def _libraries(self) -> dict[str, Path]:
        """By their names without a version: those are links, which Windows does not unpack."""
        patterns = ("*/lib/*", "*/*.dll", "*/Library/bin/*")
        files = [file for pattern in patterns for file in self._folder.glob(pattern)]
        files = [file for file in files if _LIBRARY.fullmatch(file.name) and not file.is_symlink()]
        files.sort(key=lambda file: (file.stat().st_size, file))
        return {_stem(file.name): file for file in files}

    def _sources(self, python: Path) -> Path:
        is_windows = self.target.system == "windows"
        return python / ("Lib" if is_windows else "lib/python{}.{}".format(*self.version))

    def _fill(self, folder: Path) -> None:
        conda.unpack_python(self.version, self.target, folder)
        for large in [*folder.rglob("*.pdb"), *folder.rglob("*.a")]:
            large.unlink()
        zip_standard_library(self._sources(folder / "python"), folder / _ARCHIVE, self.version)


def zip_standard_library(sources: Path, archive: Path, version: tuple[int, int]) -> None:
    """Write the modules under `sources` that a build has, as bytecode of that version."""
    names = sorted(file.relative_to(sources) for file in sources.rglob("*.py"))
    modules = [
        bytecode.Module(str(sources / name), name.as_posix(), lean=True)
        for name in names
        if _NO_MODULES.isdisjoint(name.parts) and _is_shipped(name.parts[0].removesuffix(".py"))
    ]
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(archive, "w") as output:
        copying.compile_modules(modules, Path(scratch), version)
        for file in sorted(Path(scratch).rglob("*.pyc")):
            name = file.relative_to(scratch).as_posix()
            method = zipfile.ZIP_STORED if name in _EARLY else zipfile.ZIP_DEFLATED
            output.writestr(zipfile.ZipInfo(name), file.read_bytes(), method)


def _is_shipped(module: str) -> bool:
    return not (module in LEFT_OUT or _FOR_TESTS.fullmatch(module) or module.startswith("config-"))


def _stem(library: str) -> str:
    return library.partition(".")[0].lower()
