"""Choose among the presets of the editor's Export dialog, adding one if need be."""

import codecs
import itertools
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .._setup import SetupError, Target, announce
from .platforms import PLATFORMS, Platform

FILE = "export_presets.cfg"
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
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
export_path={path}

[preset.{index}.options]

"""


@dataclass(frozen=True, slots=True)
class Preset:
    """A preset's name, the name of the file that starts its build, and its platform."""

    name: str
    executable: str
    platform: type[Platform]
    settings: Mapping[str, str] = field(default_factory=dict, compare=False)


def platform_named(name: str, asked_by: str) -> type[Platform]:
    """By our name for it or the engine's, in any letter case."""
    for platform in PLATFORMS.values():
        if name.lower() in (platform.name, *map(str.lower, platform.engine_names)):
            return platform
    raise SetupError(
        f"{asked_by}: cannot export for {name}. There is a Python for {', '.join(PLATFORMS)}."
    )


def presets_for_all(game: str) -> str:
    """The text of a new project's file, for the game of that name.

    Each has a path in `build`, since the Export dialog would offer the project's own folder.
    """
    numbered = enumerate(PLATFORMS.values())
    return "\n".join(
        _new_preset(index, it.title, it, game, f"build/{it.name}/{it.file_name('', game, '')}")
        for index, it in numbered
    )


def choose_preset(root: Path, wanted: str | None, platform: type[Platform] | None = None) -> Preset:
    """The preset named `wanted`, else the first for `platform` or this machine, else a new one."""
    file = root / FILE
    if file.exists() and (saved := file.read_bytes()).startswith(codecs.BOM_UTF8):
        announce(f"removing the byte-order mark of {file.name}, which Godot cannot read")
        file.write_bytes(saved.removeprefix(codecs.BOM_UTF8))
    presets = _read_presets(file)
    game = _read_strings(root / "project.godot").get("application", {}).get("config/name", "")
    titled = (each for each in PLATFORMS.values() if each.title == wanted)
    default = platform or next(titled, PLATFORMS[Target.host().system])
    if wanted is None:
        own = {name.lower() for name in default.engine_names}
        found = [preset for preset in presets if preset.get("platform", "").lower() in own]
    else:
        found = [preset for preset in presets if preset.get("name") == wanted]
    if not found:
        names = [preset.get("name", "") for preset in presets]
        if wanted is not None and (names or wanted != default.title):
            known = ", ".join(f'"{name}"' for name in names) or "none"
            raise SetupError(f'{file.name} has no preset "{wanted}". It has {known}.')
        _add_preset(file, names, default, game)
        found = _read_presets(file)[len(names) :]
    if not found or "name" not in found[0]:
        raise SetupError(f"{file.name} is damaged. Repair it, or delete it to get a new one.")
    settings = found[0]
    title = f'preset "{settings["name"]}"'
    its_own = platform_named(settings.get("platform", "no platform"), title)
    if platform not in (None, its_own):
        raise SetupError(f"The {title} is for {its_own.title}, not for {default.title}.")
    stem = PurePosixPath(settings.get("export_path", "").replace("\\", "/")).stem
    executable = its_own.file_name(stem, game, settings.get("binary_format/architecture", ""))
    return Preset(settings["name"], executable, its_own, settings)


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


def _add_preset(file: Path, taken: list[str], platform: type[Platform], game: str) -> None:
    numbered = (f"{platform.title} {n}" for n in itertools.count(2))
    name = next(each for each in itertools.chain([platform.title], numbered) if each not in taken)
    announce(f'adding the preset "{name}" to {file.name}')
    text = _new_preset(len(taken), name, platform, game)
    with file.open("a", encoding="utf-8", newline="\n") as presets:
        presets.write(f"\n{text}" if presets.tell() else text)


def _new_preset(index: int, name: str, platform: type[Platform], game: str, path: str = "") -> str:
    quoted, engine_name = json.dumps(path, ensure_ascii=False), platform.engine_names[0]
    head = _NEW_PRESET.format(index=index, name=name, platform=engine_name, path=quoted)
    options = platform.preset_options(game).items()
    return head + "".join(f"{option}={json.dumps(value)}\n" for option, value in options)
