"""Everything that a project needs before the engine can run its Python scripts.

Each step checks whether its result is current, does its work under a lock if not, and records
success last. Set-up is therefore quick the second time, and repairs itself when interrupted.

This package uses the standard library alone and imports nothing above itself, since the wheel's
build hook loads it before any dependency is installed.
"""

from .display import find_xvfb, has_display, virtual_display
from .project import Project, find_project, prepare
from .steps import SetupError, announce

__all__ = [
    "Project",
    "SetupError",
    "announce",
    "find_project",
    "find_xvfb",
    "has_display",
    "prepare",
    "virtual_display",
]
