"""The systems and processors that Tilestep has libraries for, and what each calls them."""

import platform
import sysconfig
from enum import Enum
from typing import NamedTuple

from .steps import SetupError


class FileNames(NamedTuple):
    """The three libraries: the binding's loader and core, and the kit's extension module."""

    loader: str
    core: str
    kit: str


_FILE_NAMES = {
    "linux": FileNames("libgodot_python.so", "libgodot_python_core.so", "_core.abi3.so"),
    "windows": FileNames("godot_python.dll", "godot_python_core.dll", "_core.pyd"),
    "macos": FileNames("libgodot_python.dylib", "libgodot_python_core.dylib", "_core.abi3.so"),
}


class Target(Enum):
    """A system and a processor, in the engine's own words."""

    LINUX_X86_64 = "linux-x86_64"
    LINUX_ARM64 = "linux-arm64"
    WINDOWS_X86_64 = "windows-x86_64"
    MACOS_ARM64 = "macos-arm64"
    MACOS_X86_64 = "macos-x86_64"

    @classmethod
    def host(cls) -> "Target":
        """The one that this Python runs on."""
        system, _, rest = sysconfig.get_platform().partition("-")
        machine = rest if system == "win" else platform.machine()
        system = {"win": "windows", "macosx": "macos"}.get(system, system)
        machine = {"amd64": "x86_64", "aarch64": "arm64"}.get(machine, machine)
        try:
            return cls(f"{system}-{machine}")
        except ValueError:
            known = ", ".join(target.value for target in cls)
            raise SetupError(
                f"This Python is for {sysconfig.get_platform()}. Use one for any of: {known}."
            ) from None

    @property
    def system(self) -> str:
        """`linux`, `windows` or `macos`."""
        return self.value.partition("-")[0]

    @property
    def architecture(self) -> str:
        """`x86_64` or `arm64`."""
        return self.value.partition("-")[2]

    @property
    def folder(self) -> str:
        """Its folder in `addons/godot_python/bin`. A library for macOS holds both processors."""
        return self.system if self.system == "macos" else self.value

    @property
    def file_names(self) -> FileNames:
        """What its libraries are called."""
        return _FILE_NAMES[self.system]
