"""What a project's `pyproject.toml` says about its builds."""

import difflib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from godot._export.requirements import Requirement, canonical, parse_requirement
from godot._scripts.faults import Fault, fault_of

KEYS = ("include", "exclude")


@dataclass(slots=True)
class Pyproject:
    """Each entry comes with its line."""

    path: str = "res://pyproject.toml"
    dependencies: list[tuple[Requirement, int]] = field(default_factory=list)
    include: list[tuple[str, int]] = field(default_factory=list)
    exclude: list[tuple[str, int]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def refuse(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.path, line, 1, message))


def read_pyproject(root: Path) -> Pyproject:
    result = Pyproject()
    try:
        text = (root / "pyproject.toml").read_text("utf-8-sig")
        document = tomllib.loads(text)
    except FileNotFoundError:
        pass
    except UnicodeDecodeError as error:
        result.faults.append(fault_of(result.path, error))
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        result.refuse(int(found[1]) if found else text.rstrip().count("\n") + 1, str(error))
    except (OSError, RecursionError) as error:
        result.refuse(1, f"this cannot be read: {error}")
    else:
        _Reader(text, result).read(document)
    return result


class _Reader:
    def __init__(self, text: str, result: Pyproject) -> None:
        self.lines = text.split("\n")
        self.result = result

    def read(self, document: dict[str, Any]) -> None:
        project = self.table(document, "project")
        # The kit's own list counts only when the game uses the kit.
        if canonical(str(project.get("name"))) != "tilestep":
            for text, line in self.strings(project, "project", "dependencies"):
                try:
                    self.result.dependencies.append((parse_requirement(text), line))
                except ValueError as error:
                    self.result.refuse(line, str(error))

        tools = self.table(document, "tool")
        for name in tools:
            if name != "godot_python" and canonical(name) == "godot-python":
                self.result.refuse(self.line_of(name), "name this table [tool.godot_python]")
        settings = self.table(tools, "godot_python")
        for key in settings.keys() - KEYS:
            close = difflib.get_close_matches(key.lower(), KEYS, 1)
            advice = f'did you mean "{close[0]}"?' if close else 'it has "include" and "exclude"'
            self.result.refuse(
                self.line_of("godot_python", key), f'[tool.godot_python] has no "{key}"; {advice}'
            )
        self.result.include = self.strings(settings, "godot_python", "include")
        self.result.exclude = self.strings(settings, "godot_python", "exclude")

    def table(self, parent: dict[str, Any], name: str) -> dict[str, Any]:
        value = parent.get(name, {})
        if isinstance(value, dict):
            return value
        self.result.refuse(self.line_of(name), f'"{name}" must be a table')
        return {}

    def strings(self, table: dict[str, Any], name: str, key: str) -> list[tuple[str, int]]:
        value = table.get(key, [])
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            return [(each, self.line_of(name, key, each)) for each in value]
        self.result.refuse(
            self.line_of(name, key), f'"{key}" must be a list of strings: {key} = ["..."]'
        )
        return []

    def line_of(self, *words: str) -> int:
        """Where the last word is, looking for each from the one before: tomllib keeps no lines."""
        at = 0
        for word in words:
            pattern = re.compile(rf"[^#]*?(?<![\w-]){re.escape(word)}\s*[]\"'=.]")
            later = range(at, len(self.lines))
            at = next((index for index in later if pattern.match(self.lines[index])), at)
        return at + 1
