"""A project's `.venv`: the kit from this installation, and the packages that the project lists."""

import importlib.metadata
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

from . import pyproject
from .host import host
from .install import PACKAGE, own_addons, packaged_sources
from .steps import SetupError, Stamp, announce, run

_WHEEL = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_SCRIPTS = "[console_scripts]\ntilestep = tilestep.cli:main\n"


def has_kit(venv: Path) -> bool:
    """Whether Tilestep is installed in `venv`, by set-up or by its user."""
    patterns = ("tilestep/__init__.py", "tilestep-*.dist-info")
    return any(_installed(venv, pattern) for pattern in patterns)


def _installed(venv: Path, pattern: str) -> list[Path]:
    return list(venv.glob(f"{host.VENV_PACKAGES}/{pattern}"))


def provide_environment(root: Path, *, update_kit: bool, replace_kit: bool = False) -> None:
    """Make `.venv` if need be, and install there what it lacks.

    A kit that set-up installed follows this installation if `update_kit`. One that the user
    installed is theirs, and stays unless `replace_kit`.
    """
    venv = root / ".venv"
    wanted = pyproject.declared(root)
    made = Stamp(venv / "tilestep.stamp")
    runs_from_it = Path(sys.prefix).resolve() == venv.resolve()
    has_moved = made.path.exists() and not made.matches(str(venv))
    can_be_made = host.REPLACES_RUNNING_PROGRAMS or not runs_from_it
    if not (venv / "pyvenv.cfg").exists() or (has_moved and can_be_made):
        _make(venv, made)
    kit = Stamp(venv / "tilestep" / "kit.stamp")
    is_ours = kit.path.exists() or not _installed(venv, "tilestep-*.dist-info")
    if not runs_from_it and (replace_kit or (update_kit and is_ours)):
        files = _kit_files()
        if not (kit.matches(files) and has_kit(venv)):
            announce("installing the kit in .venv")
            kit.clear()
            _install_kit(venv, files)
            kit.record(files)
    packages = Stamp(venv / "tilestep" / "packages.stamp")
    if wanted and not packages.matches(wanted):
        announce("installing the packages of pyproject.toml")
        packages.clear()
        # Given the kit's wheel, pip asks no index for it even when another package requires it.
        wheels = [str(wheel.relative_to(root)) for wheel in venv.glob("tilestep/*.whl")]
        failure = "pip could not install the packages of pyproject.toml:"
        _pip(venv, "install", "--", *wheels, *wanted, failure=failure)
        packages.record(wanted)
    if made.path.exists():
        for command in (venv / host.VENV_COMMANDS).iterdir():
            if command.is_file() and not command.is_symlink():
                host.make_movable(command)


def _make(venv: Path, made: Stamp) -> None:
    """Make `venv`, finish making it, or tell it where it has moved to. Its packages stay."""
    if os.pathsep in str(venv):
        raise SetupError(f'Python makes no environment in a path with "{os.pathsep}": {venv}')
    announce(f"making the Python environment in {venv}")
    made.clear()
    python = venv / host.VENV_PYTHON
    options = ["--without-pip"] if any(venv.glob(f"{host.VENV_COMMANDS}/pip*")) else []
    advice = "Could not make .venv. On Debian or Ubuntu, install python3-venv."
    base = _base_of(python) or _base_of(Path(sys.executable)) or sys.executable
    run(base, "-I", "-m", "venv", *options, venv, failure=advice)
    made.record(str(venv))


def _base_of(python: Path) -> str | None:
    """The Python that an environment's own was made from, unless it no longer runs."""
    question = "import json, os, sys; print(json.dumps(os.path.realpath(sys._base_executable)))"
    try:
        return str(json.loads(run(python, "-I", "-c", question, failure="").splitlines()[-1]))
    except SetupError:
        return None


def _kit_files() -> dict[str, bytes]:
    """This installation as the files of a wheel: where it came from may be long gone."""
    files = {}
    for prefix, folder in (("tilestep", PACKAGE), ("tilestep/addons", own_addons())):
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder)
            if file.is_file() and {"__pycache__", "native"}.isdisjoint(name.parts):
                files[f"{prefix}/{name.as_posix()}"] = file.read_bytes()
    files |= {f"tilestep/{name}": file.read_bytes() for name, file in packaged_sources().items()}
    installed = importlib.metadata.distribution("tilestep")
    about = {"METADATA": installed.read_text("METADATA") or "", "WHEEL": _WHEEL, "RECORD": ""}
    for title, text in (about | {"entry_points.txt": _SCRIPTS}).items():
        files[f"tilestep-{installed.version}.dist-info/{title}"] = text.encode()
    return files


def _install_kit(venv: Path, files: dict[str, bytes]) -> None:
    for old in venv.glob("tilestep/*.whl"):
        old.unlink()
    version = importlib.metadata.version("tilestep")
    wheel = Path(".venv", "tilestep", f"tilestep-{version}-py3-none-any.whl")
    with zipfile.ZipFile(venv.parent / wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if has_kit(venv):
        _pip(venv, "uninstall", "--yes", "tilestep", failure="pip could not remove the old kit:")
        for rest in _installed(venv, "tilestep"):
            shutil.rmtree(rest)
    _pip(venv, "install", str(wheel), failure="pip could not install the kit and its packages:")


def _pip(venv: Path, command: str, *arguments: str, failure: str) -> None:
    python = venv / host.VENV_PYTHON
    if not _installed(venv, "pip"):
        advice = f"{venv} has no pip. Install it there, or delete that folder, and run this again."
        run(python, "-I", "-m", "ensurepip", failure=advice)
    pip = (python, "-I", "-m", "pip", command, "--quiet", "--disable-pip-version-check")
    # Python compiles what is imported; compiling all of numpy would double the wait.
    options = ["--no-compile"] if command == "install" else []
    run(*pip, *options, *arguments, cwd=venv.parent, failure=failure)
