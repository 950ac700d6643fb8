"""What is particular to each platform that a game is exported for."""

from .base import Platform
from .linux import Linux
from .macos import MacOS
from .windows import Windows

PLATFORMS: dict[str, type[Platform]] = {each.name: each for each in (Linux, Windows, MacOS)}

__all__ = ["PLATFORMS", "Platform"]
