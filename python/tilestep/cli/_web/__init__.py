"""Build the web runtime from its sources, and serve a web build."""

from .server import DEFAULT_PORT
from .wheel import build_runtime

__all__ = ["DEFAULT_PORT", "build_runtime"]
