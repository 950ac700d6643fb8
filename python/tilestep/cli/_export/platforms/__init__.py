"""What is particular to each platform that a game is exported for."""

from .base import Platform
from .linux import Linux
from .macos import MacOS
from .web import Web
from .windows import Windows

PLATFORMS: dict[str, type[Platform]] = {each.name: each for each in (Linux, Windows, MacOS, Web)}

__all__ = ["PLATFORMS", "Platform"]
