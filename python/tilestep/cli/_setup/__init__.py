"""# Set-up

Everything that a project needs before the engine can run its Python scripts.

Each step checks whether its result is current, does its work under a lock if not, and records
success last. Set-up is therefore quick the second time, and repairs itself when interrupted.

The wheel's build hook loads `native` before any dependency is installed, so that module and those
that it imports use only what `build-system.requires` lists, and nothing above this package.
"""

from .display import find_xvfb, virtual_display
from .engine import engine_at, engine_template, templates_folder
from .host import host
from .native import Libraries, libraries_for, provide_libraries
from .project import Project, build_kit, find_project, prepare
from .steps import SetupError, announce
from .targets import Target

__all__ = [
    "Libraries",
    "Project",
    "SetupError",
    "Target",
    "announce",
    "build_kit",
    "engine_at",
    "engine_template",
    "find_project",
    "find_xvfb",
    "host",
    "libraries_for",
    "prepare",
    "provide_libraries",
    "templates_folder",
    "virtual_display",
]
