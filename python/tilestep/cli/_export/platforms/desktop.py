"""What Linux, Windows and macOS share: conda-forge's CPython, and the binding's libraries."""

import re
import shutil
from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path

from ..._setup import Libraries, SetupError, Target, announce, provide_libraries
from .. import copying, runtime, trial
from ..abi import Abi
from ..build import Build
from ..staging import LISTING
from .base import Platform

ONLY_ON_WINDOWS = frozenset({"winreg", "msvcrt", "winsound", "nt", "_winapi", "_overlapped"})
ONLY_ON_UNIX = frozenset(
    {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "posix", "syslog"}
)
HOME = "python"


def plain_name(game: str) -> str:
    """The game's name in small letters, with hyphens between its words."""
    return "-".join(re.findall(r"\w+", game.lower()))[:50] or "game"


def shown_name(game: str) -> str:
    """The game's name as near as a file's may be, on any system."""
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*%.]', " ", game).split())[:50].strip() or "Game"


class Desktop(Platform):
    """Its builds hold a Python for each of `targets`."""

    libraries: Libraries  # the binding's and the kit's, once the build is filled

    @property
    def targets(self) -> list[Target]:
        """The processors of the build."""
        return [Target(f"{self.name}-{self.architecture}")]

    @property
    def abi(self) -> Abi:
        return self.abi_of(self.targets[0])

    @abstractmethod
    def abi_of(self, target: Target) -> Abi:
        """That of the Python for one of `targets`."""

    @abstractmethod
    def copy_python(
        self, build: Build, python: runtime.Runtime, home: Path, local: copying.Files
    ) -> Iterable[Path]:
        """Lay Python out in `home`, which has the packages. Returns the libraries that it took.

        `local` are the modules among the packages that were compiled on this machine.
        """

    def fill(self, build: Build) -> None:
        if (build.folder / HOME).exists() and not (build.folder / LISTING).exists():
            raise SetupError(f"{build.folder / HOME} is in the way; export elsewhere")
        self.fill_home(build, self.targets[0], build.stage / HOME)
        (build.stage / HOME / ".gdignore").touch()  # a build may lie in its project

    def fill_home(self, build: Build, target: Target, home: Path) -> None:
        """Make `home` a whole Python for `target`, with the game's packages."""
        python = runtime.Runtime(self.abi_of(target).version, target)
        self.libraries = provide_libraries(build.order.root, target)
        local = build.add_game_packages(home, self.abi_of(target), self.libraries.kit)
        shutil.copy(self.libraries.core, home)
        build.credit("Python", python.licences_of(self.copy_python(build, python, home, local)))

    def try_out(self, program: Path) -> None:
        """Start the build, if this machine can."""
        if Target.host() in self.targets:
            trial.start_once(program)
        else:
            announce(f"this machine cannot start a build for {self.title}: it is built, never run")


def write_settings(home: Path, libpython: str, preloaded: Iterable[str] = ()) -> None:
    """Tell the loader which libraries to open, by their paths from `home`."""
    lines = [*(f"preload={name}" for name in preloaded), f"libpython={libpython}", ""]
    (home / "runtime.cfg").write_bytes("\n".join(lines).encode())
