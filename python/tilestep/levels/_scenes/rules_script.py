"""A scene's `rules_script`: the engine-free module that sets its world up."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._data.files import project_folder
from .source import scene_source

_ROOTS = ("python", "")


def rules_of(script: str, project: Path | None = None) -> Callable[..., Any]:
    """The `set_up` of the module at a `res://` path. Raises `ImportError` if there is none."""
    module = module_of(script, project)
    set_up: Callable[..., Any] | None = getattr(module, "set_up", None)
    if not callable(set_up):
        raise ImportError(f"{script}: a rules_script needs a function set_up(realm, scene)")
    return set_up


def maker_of(script: str, project: Path | None = None) -> Callable[..., Any] | None:
    """The `make_actor` of that module, if there is a script and it has one."""
    return getattr(module_of(script, project), "make_actor", None) if script else None


def migrations_of(script: str, project: Path | None = None) -> dict[int, Any]:
    """The `MIGRATIONS` of that module, if there is a script and it has any."""
    return dict(getattr(module_of(script, project), "MIGRATIONS", {})) if script else {}


def module_of(script: str, project: Path | None = None) -> ModuleType:
    """The module at a `res://` path."""
    if not (script.startswith("res://") and script.endswith(".py")):
        raise ImportError(f"{script}: a rules_script is a .py file in the project")
    if (source := scene_source()) is not None:
        return source.module(script)
    return _import_from(project or project_folder(), script)


def _import_from(project: Path, script: str) -> ModuleType:
    """Under the name that it has in the engine, so that it runs once and finds its neighbours."""
    file = project / script.removeprefix("res://")
    if not file.is_file():
        raise ImportError(f"{script}: no such file")
    roots = [project / root for root in _ROOTS]
    sys.path += [str(root) for root in roots if root.is_dir() and str(root) not in sys.path]
    root = next(root for root in roots if file.is_relative_to(root))
    name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(name)  # noqa: TID251 (the scene names it)
    except ModuleNotFoundError as error:
        if error.name in ("godot", "_godot"):
            error.add_note(f"{script} is a rules_script, and must run without the engine")
        raise
    if not (module.__file__ and file.samefile(module.__file__)):
        raise ImportError(f"{script}: the name {name} is taken by {module.__file__}; rename it")
    return module
