"""The packages that a project asks for in its `pyproject.toml`."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .steps import SetupError

_NAME = re.compile(r"\s*([A-Za-z0-9][A-Za-z0-9._-]*)")


def declared(root: Path) -> list[str]:
    """The project's dependencies and its group `dev`, but never Tilestep, which no index has."""
    file = root / "pyproject.toml"
    if not file.exists():
        return []
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        project, groups = (_table(tables, name) for name in ("project", "dependency-groups"))
        if project.get("name") == "tilestep" and (root / "run.py").exists():
            return []  # the checkout, whose environment run.py keeps
        wanted = list(_listed(project.get("dependencies", []), "dependencies", {}))
        wanted += _listed(groups.pop("dev", []), "dev", groups)
        return [entry for entry in wanted if _name_of(entry) != "tilestep"]
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{file}: {error}") from None


def _table(tables: dict[str, Any], name: str) -> dict[str, Any]:
    if isinstance(table := tables.get(name, {}), dict):
        return table
    raise ValueError(f"{name} must be a table, headed [{name}]")


def _listed(entries: object, what: str, groups: dict[str, Any]) -> Iterator[str]:
    if not isinstance(entries, list):
        raise ValueError(f'{what} must be a list, such as ["pillow>=10"]')
    for entry in entries:
        if isinstance(entry, str):
            yield entry.strip()
        elif isinstance(entry, dict) and (name := str(entry.get("include-group"))) in groups:
            others = {key: group for key, group in groups.items() if key != name}
            yield from _listed(groups[name], name, others)
        else:
            raise ValueError(f"{entry!r} in {what} is neither a package nor another group")


def _name_of(requirement: str) -> str:
    if match := _NAME.match(requirement):
        return match[1].lower()
    raise ValueError(f'{requirement!r} must begin with the name of a package, as "pillow>=10" does')
