"""The shared library and the headers of a Python, fetched from Debian where it lacks them."""

import json
from dataclasses import dataclass
from pathlib import Path

from . import debian
from .steps import SetupError, announce, cached, run

_QUESTION = """
import json, sys, sysconfig
ask = sysconfig.get_config_var
print(json.dumps([ask("LDVERSION"), sys.base_prefix, ask("LIBDIR"), sysconfig.get_path("include")]))
"""


@dataclass(frozen=True, slots=True)
class Runtime:
    """Where one Python says that its parts are. They may not be installed."""

    version: str
    prefix: Path
    libraries: Path
    headers: Path

    @classmethod
    def of(cls, python: Path) -> "Runtime":
        """Ask the interpreter `python`."""
        failure = f"{python} does not run. Delete its environment and run this again."
        answer = run(python, "-I", "-c", _QUESTION, failure=failure)
        version, *folders = json.loads(answer.splitlines()[-1])
        return cls(version, *map(Path, folders))

    def libpython(self) -> Path:
        """The shared library that the engine loads."""
        name = f"libpython{self.version}.so.1.0"
        for folder in (self.libraries, self.prefix / "lib", debian.library_folder(Path("/"))):
            if folder.is_relative_to(self.prefix) and (folder / name).exists():
                return folder / name
        return debian.library_folder(self._fetch("shared library")) / name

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

        problem = (
            f"The Python in {self.prefix} has no {missing}. Install its development package "
            "(python3-dev or python3-devel), or use a Python built with --enable-shared."
        )
        if self.prefix != Path("/usr"):  # the system's packages fit only the system's Python
            raise SetupError(problem)
        try:
            return cached(package, fill)
        except SetupError as error:
            raise SetupError(f"{problem}\n{error}") from None
