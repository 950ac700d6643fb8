"""The shared library and the headers of a Python, fetched from Debian where it lacks them."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from . import debian, elf
from .host import host
from .steps import SetupError, Stamp, announce, cached, identity, run

_QUESTION = """
import json, sys, sysconfig
ask, paths = sysconfig.get_config_var, sysconfig.get_paths()
version = ask("LDVERSION") or sysconfig.get_python_version()
folders = [sys.base_prefix, ask("LIBDIR") or sys.base_prefix, paths["include"], paths["purelib"]]
print(json.dumps([version, ask("Py_GIL_DISABLED"), *folders]))
"""
_NOT_FOR_GAMES = ("_tkinter", "_curses", "readline")


@dataclass(frozen=True, slots=True)
class Runtime:
    """Where one Python says that its parts are. They may not be installed."""

    version: str
    prefix: Path
    libraries: Path
    headers: Path
    packages: Path

    @classmethod
    def of(cls, python: Path) -> "Runtime":
        """Ask the interpreter `python`."""
        failure = f"{python} does not run. Delete its environment and run this again."
        answer = run(python, "-I", "-c", _QUESTION, failure=failure)
        version, is_free_threaded, *folders = json.loads(answer.splitlines()[-1])
        if is_free_threaded:
            raise SetupError(
                f"The Python in {folders[0]} is free-threaded, and Tilestep needs the usual kind, "
                "which has the GIL. Make the environment with that one."
            )
        return cls(version, *map(Path, folders))

    def libpython(self) -> Path:
        """The shared library that the engine loads."""
        if "WindowsApps" in self.prefix.parts:
            raise SetupError(
                "This Python is from the Microsoft Store, which lets no other program load it. "
                "Install one from python.org, delete .venv, and run this again with that one."
            )
        names = host.libpython_names(self.version)
        system_libraries = debian.library_folder(Path("/"))
        for folder in (self.libraries, self.prefix / "lib", self.prefix, system_libraries):
            for name in names:
                if folder.is_relative_to(self.prefix) and (folder / name).is_file():
                    return folder / name
        return debian.library_folder(self._fetch("shared library")) / names[0]

    def isolate_modules(self, folder: Path) -> None:
        """Give conda's modules private copies of their libraries, in `folder`, for the binding.

        They need libraries as new as conda's, and the engine may have loaded the system's first.
        """
        history, stamp = self.prefix / "conda-meta" / "history", Stamp(folder / "modules.stamp")
        modules = Path("lib", f"python{self.version}", "lib-dynload")
        is_needed = sys.platform == "linux" and history.exists()
        if is_needed and stamp.matches(identity(history)):
            return
        shutil.rmtree(folder / "lib", ignore_errors=True)
        stamp.path.unlink(missing_ok=True)
        if not is_needed:
            return

        def find(name: str) -> Path | None:
            return file if (file := self.prefix / "lib" / name).exists() else None

        def has_libraries(module: Path) -> bool:
            names = (name for name in elf.needed_by(module) if not elf.is_part_of_any_system(name))
            return any(map(find, names)) and not module.name.startswith(_NOT_FOR_GAMES)

        announce("giving conda's Python its own libraries inside the engine")
        found = filter(has_libraries, sorted((self.prefix / modules).glob("*.so")))
        elf.copy_with_private_libraries(found, folder / modules, find)
        stamp.record(identity(history))

    def include_folders(self) -> list[Path]:
        """The folders in which a compiler finds `Python.h` and what that includes."""
        if (self.headers / "Python.h").exists():
            return [self.headers]
        include = self._fetch("headers") / "usr" / "include"
        return [include / f"python{self.version}", include]

    def _fetch(self, missing: str) -> Path:
        package = f"libpython{self.version}"

        def fill(prefix: Path) -> None:
            announce(f"fetching {package} and its headers into {prefix}")
            debian.unpack([package, f"{package}-dev"], prefix, dependencies=False)

        advice = (
            f"Run `conda install libpython={self.version}` in that environment."
            if (self.prefix / "conda-meta").exists()
            else "Install its development package (python3-dev or python3-devel), "
            "or use a Python built with --enable-shared."
        )
        problem = f"The Python in {self.prefix} has no {missing}. {advice}"
        if self.prefix != Path("/usr"):  # the system's packages fit only the system's Python
            raise SetupError(problem)
        try:
            return cached(package, fill)
        except SetupError as error:
            raise SetupError(f"{problem}\n{error}") from None
