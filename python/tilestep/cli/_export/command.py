"""Run the engine's export, and sort what it prints into progress, faults and results."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from .._setup import Project, SetupError, announce, engine_template, find_project, prepare
from .presets import Preset, choose_preset, platform_named
from .staging import ENDINGS, holds_build, staged

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_OURS = re.compile(r"(?P<fault>ERROR: .*?)?python export: (?P<text>.*)")
_TEMPLATE = "GODOT_PYTHON_TEMPLATE"  # the export plugin reads it
_SIZE = re.compile(r"\d [kM]B$")
_COMPLAINT = re.compile(r"(SCRIPT )?(ERROR|WARNING): ")
_SHOWN_AFTER_A_CRASH = 40


def export(
    folder: str, *, debug: bool, preset: str | None, platform: str | None, template: str | None
) -> int:
    """Export the project into `folder`. Print the size of each part, then the executable's path."""
    executable, sizes = make_build(folder, debug, preset, platform, template)
    print(*sizes, executable, sep="\n")
    return 0


def make_build(
    folder: str | Path, debug: bool, preset: str | None, platform: str | None, template: str | None
) -> tuple[Path, list[str]]:
    """Export the project. Return what the player starts, and the lines that give the sizes."""
    wanted = platform_named(platform, "--platform") if platform is not None else None
    own_template = None if template is None else Path(template).expanduser().absolute()
    if own_template and not own_template.is_file():
        raise SetupError(f"--template: there is no file {own_template}.")
    root = find_project()
    target = Path(folder).expanduser().resolve()
    must_hide = _is_seen_by_editor(target, root)
    _check_target(target, root, must_hide)
    chosen = choose_preset(root, preset, wanted)
    for ending in set(ENDINGS) - {signal.SIGINT}:  # so that they clean up as Ctrl+C does
        signal.signal(ending, signal.default_int_handler)
    if must_hide and holds_build(target):
        (target / ".gdignore").touch()
    project = prepare(root)
    kind = "debug" if debug else "release"
    if not own_template:
        _provide_template(chosen, kind, project.engine)
    announce(f'exporting a {kind} build with preset "{chosen.name}"')
    with staged(target) as stage:
        mode = f"--export-{kind}"
        sizes = _run_engine(project, mode, chosen.name, stage / chosen.executable, own_template)
        if must_hide:
            (target / ".gdignore").touch()
    return target / chosen.executable, sizes


def _provide_template(preset: Preset, kind: str, engine: Path) -> None:
    """Have the official one where the editor looks for it, unless another is to be used."""
    architecture = preset.settings.get("binary_format/architecture", "")
    name = preset.platform.template_to_fetch(kind, architecture, engine)
    if name and not preset.settings.get(f"custom_template/{kind}"):
        try:
            engine_template(engine, name)
        except SetupError as error:  # an edition of the editor may have its own folder for them
            announce(f"{error}\nGoing on, in case the editor has this template elsewhere.")


def _is_seen_by_editor(target: Path, root: Path) -> bool:
    inside = [f for f in (target, *target.parents) if f.is_relative_to(root) and f != root]
    hidden = any(f.name.startswith(".") or (f / ".gdignore").exists() for f in inside)
    return bool(inside) and not hidden


def _check_target(target: Path, root: Path, must_hide: bool) -> None:
    if target.exists() and not target.is_dir():
        raise SetupError(f"{target} is a file. Name a folder for the build.")
    if target == root:
        raise SetupError(f"{target} is the project itself. Name a folder such as build/linux.")
    if must_hide and not holds_build(target) and any(target.glob("[!.]*")):
        raise SetupError(
            f"{target} has files of the project, and a build's folder is hidden from the editor. "
            "Name an empty folder, or one outside the project."
        )


def _run_engine(
    project: Project, mode: str, preset: str, executable: Path, template: Path | None
) -> list[str]:
    """Have the engine write the build. Return the lines that give its sizes."""
    sizes: list[str] = []
    faults: dict[str, None] = {}
    log: list[str] = []
    with subprocess.Popen(
        # The engine reads %20 in any argument as a space, and strips real ones from its ends.
        project.command("--headless", mode, preset.replace(" ", "%20"), str(executable)),
        env={**os.environ, "GODOT_SILENCE_ROOT_WARNING": "1", _TEMPLATE: str(template or "")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as engine:
        try:
            for printed in engine.stdout or ():
                line = _COLOUR.sub("", printed).rstrip()
                if not (ours := _OURS.match(line)):
                    log.append(line)
                elif ours["fault"]:
                    faults[_with_file_path(ours["text"], project.root)] = None
                elif _SIZE.search(line):
                    sizes.append(ours["text"])
                else:
                    announce(ours["text"])
        except BaseException:
            engine.kill()
            engine.communicate()  # until the builder, which shares the pipe, has cleared up
            raise
    failed = bool(faults or engine.returncode) or not sizes
    complaints = [line for line in log if _COMPLAINT.match(line)]
    for line in faults or (log[-_SHOWN_AFTER_A_CRASH:] if failed else complaints):
        print(line, file=sys.stderr)
    if failed:
        raise SetupError("The export failed, and has changed nothing in its folder.")
    return sizes


def _with_file_path(fault: str, root: Path) -> str:
    """The fault with its `res://` path as one from here, which a terminal or an editor can open."""
    if not fault.startswith("res://"):
        return fault
    base = os.path.relpath(root)
    return ("" if base == "." else f"{base}/") + fault.removeprefix("res://")
