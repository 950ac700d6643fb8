"""Choose among the presets of the editor's Export dialog, adding one for Linux if need be."""

import codecs
import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from .._setup import SetupError, announce

_LINUX = ("linux", "linux/x11")  # the second is its name before Godot 4.3
_STRING = r'"(?:[^"\\]|\\.)*"'
# Strings and comments are matched too, so that nothing inside one is taken for a setting.
_TOKEN = re.compile(
    rf"^[ \t]*\[(?P<section>[\w.]+)\]"
    rf"|^[ \t]*(?P<key>[\w/]+)[ \t]*=[ \t]*(?P<value>{_STRING})|{_STRING}|;[^\n]*",
    re.MULTILINE | re.DOTALL,
)
_NEW_PRESET = """\
[preset.{index}]

name="{name}"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
export_path=""

[preset.{index}.options]

binary_format/embed_pck=false
binary_format/architecture="{architecture}"
"""


@dataclass(frozen=True, slots=True)
class Preset:
    """A preset's name, and the name of the file that starts its build."""

    name: str
    executable: str


def require_linux(platform: str, asked_by: str) -> None:
    """Refuse any other platform."""
    if platform.lower() not in _LINUX:
        raise SetupError(
            f"{asked_by}: cannot export for {platform}. A build carries this machine's Python and "
            "its compiled packages, so Tilestep exports for Linux only."
        )


def choose_preset(root: Path, wanted: str | None) -> Preset:
    """The preset named `wanted`, else the project's first for Linux, else a new one."""
    file = root / "export_presets.cfg"
    if file.exists() and (saved := file.read_bytes()).startswith(codecs.BOM_UTF8):
        announce(f"removing the byte-order mark of {file.name}, which Godot cannot read")
        file.write_bytes(saved.removeprefix(codecs.BOM_UTF8))
    presets = _read_presets(file)
    if wanted is None:
        found = [preset for preset in presets if preset.get("platform", "").lower() in _LINUX]
    else:
        found = [preset for preset in presets if preset.get("name") == wanted]
    if not found:
        names = [preset.get("name", "") for preset in presets]
        if wanted is not None and (names or wanted != "Linux"):
            known = ", ".join(f'"{name}"' for name in names) or "none"
            raise SetupError(f'{file.name} has no preset "{wanted}". It has {known}.')
        _add_preset(file, names)
        found = _read_presets(file)[len(names) :]
    if not found or "name" not in found[0]:
        raise SetupError(f"{file.name} is damaged. Repair it, or delete it to get a new one.")
    preset = found[0]
    require_linux(preset.get("platform", "no platform"), f'preset "{preset["name"]}"')
    stem = PurePosixPath(preset.get("export_path", "")).stem or _game_name(root)
    return Preset(preset["name"], f"{stem}.{preset.get('binary_format/architecture', 'x86_64')}")


def _read_presets(file: Path) -> list[dict[str, str]]:
    """Each preset's settings with its options. Like the editor, this stops at a missing number."""
    sections = _read_strings(file) if file.exists() else {}
    titles = (f"preset.{index}" for index in itertools.count())
    return [
        sections.get(f"{title}.options", {}) | sections[title]
        for title in itertools.takewhile(sections.__contains__, titles)
    ]


def _read_strings(file: Path) -> dict[str, dict[str, str]]:
    """The settings of a Godot configuration file whose values are strings, by section."""
    sections: dict[str, dict[str, str]] = {}
    settings: dict[str, str] = {}
    for token in _TOKEN.finditer(file.read_text(encoding="utf-8-sig", errors="replace")):
        if token["section"]:
            settings = sections.setdefault(token["section"], {})
        elif token["key"]:
            settings[token["key"]] = re.sub(r'\\(["\\])', r"\1", token["value"][1:-1])
    return sections


def _add_preset(file: Path, taken: list[str]) -> None:
    candidates = itertools.chain(["Linux"], (f"Linux {n}" for n in itertools.count(2)))
    name = next(candidate for candidate in candidates if candidate not in taken)
    architecture = os.uname().machine.replace("aarch64", "arm64")
    announce(f'adding the preset "{name}" to {file.name}')
    text = _NEW_PRESET.format(index=len(taken), name=name, architecture=architecture)
    with file.open("a", encoding="utf-8") as presets:
        presets.write(f"\n{text}" if presets.tell() else text)


def _game_name(root: Path) -> str:
    title = _read_strings(root / "project.godot").get("application", {}).get("config/name", "")
    return "-".join(re.findall(r"\w+", title.lower()))[:50] or "game"
