"""Find a Godot that is new enough, or fetch Debian's."""

import os
import re
import shutil
from pathlib import Path

from . import debian
from .steps import SetupError, announce, cached, run

OLDEST = (4, 6)
_SUITE = "forky"
_PROGRAMS = ("godot", "godot-template-release", "godot-template-debug")
_SOFTWARE_RENDERING = ("libgl1", "libegl1", "libgl1-mesa-dri")
_FONT_SETTINGS = Path("/etc/fonts/fonts.conf")
_ADVICE = (
    "Install Godot 4.6 or newer from godotengine.org, then put it on the PATH as `godot` "
    "or set GODOT to its path."
)


def find_engine() -> Path:
    """The engine in `$GODOT`, else on the PATH, else in the user's cache, fetched if need be."""
    if chosen := os.environ.get("GODOT"):
        program = shutil.which(os.path.expanduser(chosen))
        if program and _is_new_enough(program):
            return Path(program).absolute()
        announce(f"passing over GODOT={chosen}, which is not Godot 4.6 or newer")
    for name in ("godot", "godot4"):
        if (program := shutil.which(name)) and _is_new_enough(program):
            return Path(program).absolute()
    try:
        prefix = cached(f"godot-{_SUITE}", _fetch)
    except SetupError as error:
        raise SetupError(f"Godot 4.6 was not found. {_ADVICE}\n{error}") from None
    # Its fontconfig prints errors at every start on a system that has no settings for it.
    if not _FONT_SETTINGS.exists():
        os.environ.setdefault("FONTCONFIG_PATH", str(prefix / "etc" / "fonts"))
    return prefix / "usr" / "bin" / "godot"


def _is_new_enough(program: str | Path) -> bool:
    try:
        printed = run(program, "--headless", "--version", failure="", timeout=30)
    except SetupError:
        return False
    version = re.search(r"^(\d+)\.(\d+)\.", printed, re.MULTILINE)
    return version is not None and (int(version[1]), int(version[2])) >= OLDEST


def _fetch(prefix: Path) -> None:
    announce(f"fetching Godot from Debian into {prefix} (200 MB, once)")
    debian.unpack([*_PROGRAMS, *_SOFTWARE_RENDERING, "patchelf"], prefix, suite=_SUITE)
    _relocate(prefix)
    if not _is_new_enough(prefix / "usr" / "bin" / "godot"):
        raise SetupError("Debian's Godot does not start here, or is too old.")


def _relocate(prefix: Path) -> None:
    """Make the programs use the C library that came with them, which is newer than the system's.

    The paths go into the programs themselves: LD_LIBRARY_PATH would reach their child processes
    and crash them, and the engine must also start with no launcher.
    """
    libraries = debian.library_folder(prefix)
    loader = next(libraries.glob("ld-linux*.so.*"))
    programs = prefix / "usr" / "bin"

    def patch(*arguments: str | Path) -> None:
        patchelf = (loader, "--library-path", libraries, programs / "patchelf")
        run(*patchelf, *arguments, failure="patchelf failed:")

    search_path = f"{libraries}:{libraries / 'pulseaudio'}"
    for program in _engine_programs(prefix):
        patch("--set-interpreter", loader, "--force-rpath", "--set-rpath", search_path, program)
    # A library with a search path of its own would ignore the program's.
    for pattern in ("libpulse.so.*", "libpulse-simple.so.*", "libLLVM*.so.*"):
        for library in {path.resolve() for path in libraries.glob(pattern)}:
            patch("--remove-rpath", library)


def _engine_programs(prefix: Path) -> list[Path]:
    return [prefix / "usr" / "bin" / name for name in _PROGRAMS]


def dump_api(engine: Path, folder: Path, *, with_docs: bool = False) -> None:
    """Write the engine's `extension_api.json` in `folder`, replacing an older one in one step."""
    scratch = folder / "dump"
    scratch.mkdir(parents=True, exist_ok=True)
    command = (engine, "--headless", "--dump-extension-api" + "-with-docs" * with_docs)
    run(*command, cwd=scratch, timeout=300, failure=f"{engine} could not write its API:")
    if not (dump := scratch / "extension_api.json").exists():
        raise SetupError(f"{engine} is an export template, not the editor. {_ADVICE}")
    dump.replace(folder / dump.name)
    shutil.rmtree(scratch)
