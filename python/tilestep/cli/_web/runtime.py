"""The web runtime: Python, the kit's packages and Tilestep's own C, compiled to WebAssembly.

It is one folder, in the user's cache or in the installed package `tilestep_web`.
"""

import hashlib
import importlib.util
import json
import shutil
import sys
from collections.abc import Set
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from .._setup import SetupError, announce, install, native
from . import cpython, interpreter, libraries
from .stages import is_done, stage
from .toolchain import COMPILE, LINK, PYTHON_VERSION, Toolchain

PACKAGE = "tilestep_web"
COMMAND = "tilestep web-runtime"
_DESCRIPTION = "runtime.json"
# Every player downloads the standard library, so these parts come with a game that may use them.
_TOOLS = ("unittest", "doctest", "pdb", "pydoc", "_pyrepl", "bdb", "trace", "pickletools")
_NETWORK = ("xmlrpc", "wsgiref", "ftplib", "imaplib", "poplib", "smtplib", "mailbox")
_HEAVY = {_TOOLS: frozenset(_TOOLS), _NETWORK: frozenset([*_NETWORK, "urllib"])}
# These two stand in for compiled modules, which the runtime has.
_NEVER_NEEDED = frozenset({"_pydecimal", "_pydatetime"})


@dataclass(frozen=True, slots=True)
class WebRuntime:
    """Where the parts of the runtime are."""

    folder: Path

    @property
    def loader(self) -> Path:
        """The library that the engine opens."""
        return self.folder / "libgodot_python.wasm"

    @property
    def kit(self) -> Path:
        """The kit's extension module."""
        return self.folder / "_core.abi3.so"

    @property
    def python(self) -> Path:
        """A build's `python` folder, before it has any packages."""
        return self.folder / "python"

    @property
    def site(self) -> Path:
        """The folder in which numpy, PyYAML and zstd are installed."""
        return self.folder / "site"

    @property
    def licences(self) -> list[interpreter.Licence]:
        """Of each thing in `python`."""
        return list(self._description()["licences"])

    def copy_python(self, home: Path, left_out: Set[str], mentioned: Set[str]) -> None:
        """Copy `python` for a game whose code has `mentioned` those standard modules."""
        unused = {
            name for names, users in _HEAVY.items() if not users & mentioned for name in names
        }
        skipped = left_out | unused | _NEVER_NEEDED

        def ignore(folder: str, names: list[str]) -> list[str]:
            is_top = folder.endswith((f"python{PYTHON_VERSION}", "lib-dynload"))
            return [name for name in names if is_top and name.partition(".")[0] in skipped]

        shutil.copytree(self.python, home, ignore=ignore)

    def fits(self) -> bool:
        """Whether it was built from the C sources of this installation of Tilestep."""
        return bool(self._description()["sources"] == digest_of_sources())

    def _description(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / _DESCRIPTION).read_bytes()))


def find() -> WebRuntime:
    """The installed runtime, or else the one in the cache, which is brought up to date."""
    spec = importlib.util.find_spec(PACKAGE)
    installed = WebRuntime(Path(spec.origin).parent) if spec and spec.origin else None
    if installed and installed.fits():
        return installed
    other = f"The installed {PACKAGE} was built for another version of Tilestep."
    if not is_done("zstd"):  # the last of the long stages
        raise SetupError(
            f"{other if installed else 'There is no web runtime here.'} Install the wheel of "
            f"tilestep-web {metadata.version('tilestep')}, or build it once with `{COMMAND}`."
        )
    if installed:
        announce(f"{other} Using the runtime in the cache.")
    return build(jobs=1)


def build(jobs: int) -> WebRuntime:
    """Build what the cache lacks. After a change to Tilestep's own C, that takes seconds."""
    tools = Toolchain.install(jobs)
    python = cpython.build(tools)
    sites = libraries.build(tools, python)
    home = interpreter.build(tools, python, install.binding_sources())
    description = {"sources": digest_of_sources(), "licences": interpreter.licences(python)}

    def fill(folder: Path) -> None:
        runtime = WebRuntime(folder)
        shutil.copytree(home, runtime.python, dirs_exist_ok=True)
        for site in sites:
            shutil.copytree(site, runtime.site, dirs_exist_ok=True)
        _compile_own(runtime, tools, python)
        (runtime.python / "runtime.cfg").write_text(f"libpython={interpreter.LIBRARY}\n", "utf-8")
        (folder / _DESCRIPTION).write_text(json.dumps(description), "utf-8")

    made = [(each.stat().st_mtime_ns, str(each)) for each in (home, *sites)]
    name = f"runtime-{description['sources']}"
    return WebRuntime(stage(name, made, fill, "compiling Tilestep's own C for the web"))


def _compile_own(runtime: WebRuntime, tools: Toolchain, python: cpython.CPython) -> None:
    binding, kit = install.binding_sources(), install.kit_sources()
    modules = runtime.python / interpreter.STANDARD_LIBRARY / "lib-dynload"
    parts: dict[Path, list[str | Path]] = {
        runtime.loader: native.arguments_for_web([binding / "loader"]),
        runtime.python / "libgodot_python_core.wasm": native.arguments_for_web([binding / "core"]),
        runtime.kit: native.arguments_for_web(kit),
        modules / "_godot_browser.abi3.so": ["-O2", binding / "web" / "browser.c"],
    }
    for library, arguments in parts.items():
        options = (*COMPILE, *LINK, *python.includes, "-o", str(library))
        print(tools.run("emcc", *arguments, *options, cwd=runtime.folder), end="", file=sys.stderr)


def digest_of_sources() -> str:
    """What tells the C of this installation from that of any other."""
    folders = [install.binding_sources(), *install.kit_sources()]
    files = [file for folder in folders for file in folder.rglob("*.[ch]")]
    contents = sorted((file.name, file.read_text("utf-8")) for file in files)
    return hashlib.sha256(ascii(contents).encode()).hexdigest()[:16]
