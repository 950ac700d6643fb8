"""What a project's `pyproject.toml` says about its packages and its builds."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .steps import SetupError

FILE = "pyproject.toml"
_KEYS = ("include", "exclude")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")


class Line(NamedTuple):
    """An entry or a fault, with the number of its line."""

    text: str
    number: int


@dataclass(slots=True)
class Pyproject:
    """A project without the file has none of these."""

    dependencies: list[Line] = field(default_factory=list)  # the game's, as valid requirements
    to_install: list[str] = field(default_factory=list)  # with the group `dev`, without Tilestep
    include: list[Line] = field(default_factory=list)
    exclude: list[Line] = field(default_factory=list)
    faults: list[Line] = field(default_factory=list)
    build_faults: list[Line] = field(default_factory=list)  # these stop an export, but not set-up


def declared(root: Path) -> list[str]:
    """The packages for the project's environment. Never Tilestep, which no index has."""
    found = read_pyproject(root)
    if found.faults:
        raise SetupError("\n".join(f"{root / FILE}:{at}: {text}" for text, at in found.faults))
    return found.to_install


def read_pyproject(root: Path) -> Pyproject:
    """Read the file in `root`, and collect its faults rather than stop at one."""
    try:
        text = (root / FILE).read_text("utf-8-sig")
        document = tomllib.loads(text)
    except FileNotFoundError:
        return Pyproject()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Pyproject(faults=[Line("this is not UTF-8; save it as that", line)])
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        return Pyproject(faults=[Line(str(error), line)])
    except (OSError, RecursionError) as error:
        return Pyproject(faults=[Line(f"this cannot be read: {error}", 1)])
    return _Reader(text).read(document)


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._result = Pyproject()

    def read(self, document: dict[str, Any]) -> Pyproject:
        project = self._table(document, "project", self._result.faults)
        # The kit's own list is run.py's to install, and counts only when the game uses the kit.
        if canonicalize_name(str(project.get("name"))) != "tilestep":
            self._read_packages(project, document)
        self._read_settings(document)
        return self._result

    def _read_packages(self, project: dict[str, Any], document: dict[str, Any]) -> None:
        result = self._result
        own = self._strings(project, "project", "dependencies", result.faults)
        groups = self._table(document, "dependency-groups", result.faults)
        for entry in [*own, *self._group("dev", groups)]:
            if not (name := _NAME.match(entry.text)):
                advice = 'must begin with the name of a package, as "pillow>=10" does'
                result.faults.append(Line(f'"{entry.text}" {advice}', entry.number))
                continue
            if canonicalize_name(name[0]) != "tilestep":
                result.to_install.append(entry.text)
            if entry in own:
                self._add_dependency(entry)

    def _add_dependency(self, entry: Line) -> None:
        """pip takes more than the standard does, such as a bare URL. A build cannot follow that."""
        try:
            if marker := Requirement(entry.text).marker:
                marker.evaluate({"extra": ""})
        except (ValueError, LookupError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            message = f'"{entry.text}" is not a requirement, such as "numpy>=2": {cause}'
            self._result.build_faults.append(Line(message, entry.number))
        else:
            self._result.dependencies.append(entry)

    def _group(self, name: str, groups: dict[str, Any]) -> Iterator[Line]:
        entries, line = groups.get(name, []), self._line_of("dependency-groups", name)
        if not isinstance(entries, list):
            self._result.faults.append(Line(f'"{name}" must be a list: {name} = ["..."]', line))
            return
        others = {key: group for key, group in groups.items() if key != name}
        for entry in entries:
            if isinstance(entry, str):
                yield Line(entry.strip(), self._line_of("dependency-groups", name, entry))
            elif isinstance(entry, dict) and str(entry.get("include-group")) in others:
                yield from self._group(entry["include-group"], others)
            else:
                message = f"{entry!r} in {name} is neither a package nor another group"
                self._result.faults.append(Line(message, line))

    def _read_settings(self, document: dict[str, Any]) -> None:
        faults = self._result.build_faults
        tools = self._table(document, "tool", faults)
        for name in tools:
            if name != "godot_python" and canonicalize_name(name) == "godot-python":
                faults.append(Line("name this table [tool.godot_python]", self._line_of(name)))
        settings = self._table(tools, "godot_python", faults)
        for key in settings.keys() - _KEYS:
            close = difflib.get_close_matches(key.lower(), _KEYS, 1)
            advice = f'did you mean "{close[0]}"?' if close else 'it has "include" and "exclude"'
            line = self._line_of("godot_python", key)
            faults.append(Line(f'[tool.godot_python] has no "{key}"; {advice}', line))
        self._result.include = self._strings(settings, "godot_python", "include", faults)
        self._result.exclude = self._strings(settings, "godot_python", "exclude", faults)

    def _table(self, parent: dict[str, Any], name: str, faults: list[Line]) -> dict[str, Any]:
        if isinstance(value := parent.get(name, {}), dict):
            return value
        faults.append(Line(f'"{name}" must be a table', self._line_of(name)))
        return {}

    def _strings(
        self, table: dict[str, Any], name: str, key: str, faults: list[Line]
    ) -> list[Line]:
        value = table.get(key, [])
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            return [Line(each.strip(), self._line_of(name, key, each)) for each in value]
        message = f'"{key}" must be a list of strings: {key} = ["..."]'
        faults.append(Line(message, self._line_of(name, key)))
        return []

    def _line_of(self, *words: str) -> int:
        """Where the last word is, looking for each from the one before: tomllib keeps no lines."""
        at = 0
        for word in words:
            pattern = re.compile(rf"[^#]*?(?<![\w-]){re.escape(word)}\s*[]\"'=.]")
            later = range(at, len(self._lines))
            at = next((index for index in later if pattern.match(self._lines[index])), at)
        return at + 1
