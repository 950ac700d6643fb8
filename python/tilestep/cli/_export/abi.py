"""What tells which wheels and which bytecode fit the Python of a build."""

import sys
from dataclasses import dataclass
from functools import cached_property

from packaging import tags

OWN_VERSION = sys.version_info[:2]


@dataclass(frozen=True)
class Abi:
    """One version of CPython on one system and processor."""

    version: tuple[int, int]
    platform_tags: tuple[str, ...]  # of wheels, the best first
    sys_platform: str
    system: str  # as `platform.system()` gives it
    machine: str  # as `platform.machine()` gives it
    is_native: bool = False  # whether what was compiled for the project's environment runs on it

    @property
    def dotted(self) -> str:
        """Such as `3.11`."""
        return "{}.{}".format(*self.version)

    @cached_property
    def wheel_tags(self) -> frozenset[tags.Tag]:
        """Those of every wheel that fits."""
        interpreter = "cp{}{}".format(*self.version)
        compiled = tags.cpython_tags(self.version, [interpreter], self.platform_tags)
        plain = tags.compatible_tags(self.version, interpreter, self.platform_tags)
        return frozenset([*compiled, *plain])

    def markers(self) -> dict[str, str]:
        """What the condition of a requirement, such as `os_name == "nt"`, is held against."""
        full = f"{self.dotted}.{sys.version_info.micro if self.version == OWN_VERSION else 0}"
        return {
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "sys_platform": self.sys_platform,
            "platform_system": self.system,
            "platform_machine": self.machine,
            "python_version": self.dotted,
            "python_full_version": full,
            "implementation_version": full,
        }
