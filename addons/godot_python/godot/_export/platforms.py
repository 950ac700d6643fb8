"""What the editor must know of each platform at once, before any export begins."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from godot._api.singletons import singleton

KINDS = ("debug", "release")
# `tilestep export --template` sets this, which is stronger than the preset.
CHOSEN_TEMPLATE = "GODOT_PYTHON_TEMPLATE"

Options = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Platform:
    name: str  # as the builder knows it
    architectures: tuple[str, ...]  # the first serves where a preset names none
    official: Callable[[str, Any], str]  # the file name of the template, for a kind and a preset
    overrides: Callable[[Any], Options]  # what a build with Python needs of a preset
    notice: str = ""
    # Setting this option makes the engine ask for the overrides again.
    refreshing: str = "ssh_remote_deploy/enabled"

    def architecture(self, preset: Any) -> str:
        return str(preset.get("binary_format/architecture") or self.architectures[0])


def _for_linux(preset: Any) -> Options:
    return {"debug/export_console_wrapper": 0}  # it would outlive its build


def _for_windows(preset: Any) -> Options:
    """Left empty, these make Windows call the game by its file, or by the engine's name."""
    name = preset.get_project_setting("application/config/name")
    options = ("application/product_name", "application/file_description")
    name = preset.get(options[0]) or name
    return {option: name for option in options if not preset.get(option)}


def _for_macos(preset: Any) -> Options:
    versions = (f"application/min_macos_version_{each}" for each in ("x86_64", "arm64"))
    older = [each for each in versions if str(preset.get(each)).partition(".")[0] in ("10", "11")]
    return {
        **dict.fromkeys(older, "12.0"),  # what its Python and wheels are chosen for
        "codesign/entitlements/disable_library_validation": True,  # others have signed those
    }


PLATFORMS = {
    "Linux": Platform(
        "linux",
        ("x86_64", "arm64"),
        lambda kind, preset: f"linux_{kind}.{preset.get('binary_format/architecture')}",
        _for_linux,
    ),
    "Windows": Platform(
        "windows", ("x86_64",), lambda kind, _: f"windows_{kind}_x86_64.exe", _for_windows
    ),
    "macOS": Platform(
        "macos",
        ("universal", "arm64", "x86_64"),
        lambda *_: "macos.zip",
        _for_macos,
        notice="Python for macOS is built, never run: try the app on a Mac before you ship it.",
    ),
    "Web": Platform(
        "web",
        ("wasm32",),
        lambda kind, _: f"web_dlink_nothreads_{kind}.zip",
        lambda _: {"variant/extensions_support": True, "variant/thread_support": False},
        refreshing="variant/thread_support",
    ),
}
"""By the engine's name for the system."""


def official_template(platform: Any, kind: str, preset: Any) -> str:
    """Its path, or "" if it is not installed. Only the engine knows the folder of its edition."""
    name = PLATFORMS[platform.get_os_name()].official(kind, preset)
    return str(platform.find_export_template(name)["path"])


def template_overrides(platform: Any, preset: Any) -> Options:
    """The template that the command line names; or Debian's, where there is no other."""
    overrides: Options = {}
    for kind in KINDS:
        option, template = f"custom_template/{kind}", os.environ.get(CHOSEN_TEMPLATE)
        if not (template or preset.get(option) or official_template(platform, kind, preset)):
            template = _debians(platform, kind, preset)
        if template:
            overrides[option] = Path(template).as_posix()
        if template and template == _debians(platform, kind, preset):
            # Pointing the program at its libraries rewrites it, which would lose the pack.
            overrides["binary_format/embed_pck"] = False
    return overrides


def _debians(platform: Any, kind: str, preset: Any) -> str:
    """It lies beside Debian's editor, so the two are of one version."""
    template = Path(singleton("OS").get_executable_path()).with_name(f"godot-template-{kind}")
    here = singleton("Engine").get_architecture_name()
    fits = platform.get_os_name() == "Linux" and preset.get("binary_format/architecture") == here
    return str(template) if fits and template.exists() else ""
