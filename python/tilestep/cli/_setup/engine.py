"""Find a Godot that is new enough, or fetch one; and find its export templates."""

import os
import platform
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..._data.system import engine_data_folder
from . import debian, releases
from .steps import SetupError, announce, cache_folder, cached, is_cached, run
from .targets import Target

OLDEST = (4, 6)
_SUITE = "forky"
# That suite moves on to newer engines, and only this minor version has been tested.
_TESTED = ".".join(releases.EDITOR_RELEASE.split(".")[:2])
_PROGRAMS = ("godot", "godot-template-release", "godot-template-debug")
_SOFTWARE_RENDERING = ("libgl1", "libegl1", "libgl1-mesa-dri")
_FONT_SETTINGS = Path("/etc/fonts/fonts.conf")
_VERSION = re.compile(r"^((\d+)\.(\d+)(?:\.\d+)?)\.([a-z]+\d*)(\.mono\b)?", re.MULTILINE)
_ADVICE = (
    "Install Godot 4.6 or newer from godotengine.org, then name it once: run "
    "`tilestep setup --godot PATH`, or set GODOT to its path."
)


class Version(NamedTuple):
    """What an engine says of itself, such as 4.6.3, stable, and not .NET."""

    number: str
    status: str
    dotnet: bool


def find_engine(root: Path) -> Path:
    """The engine for the project in `root`: named now or earlier, on the PATH, or fetched."""
    of_project, of_user = root / ".godot" / "tilestep_engine.txt", cache_folder() / "engine.txt"
    if chosen := os.environ.get("GODOT"):
        if program := engine_at(chosen):
            for record in (of_project, of_user):
                _remember(record, program)
            return program
        announce(f"passing over GODOT={chosen}, which is not Godot 4.6 or newer")
    if of_project.exists():
        if program := engine_at(earlier := os.fsdecode(of_project.read_bytes())):
            return program
        announce(f"forgetting the engine {earlier}, which is gone or no longer runs")
        of_project.unlink()
    if program := engine_at("godot") or engine_at("godot4"):
        return program
    from_debian = _is_debian() and not releases.mirror()
    name = f"godot-{_SUITE if from_debian else releases.EDITOR_RELEASE}"
    # Nothing is fetched for someone who has named an engine for another project.
    is_named = of_user.exists() and not is_cached(name)
    if is_named and (program := engine_at(os.fsdecode(of_user.read_bytes()))):
        return program
    try:
        return _debians(name) if from_debian else _official(name)
    except debian.NotOffered as error:
        instead = f"now has Godot {error.offered}" if error.offered else "has no Godot now"
        raise SetupError(
            f"Debian's {_SUITE} suite {instead}. Tilestep is tested with Godot {_TESTED}, so "
            f"set-up fetches no other. Download Godot {_TESTED} from the archive at "
            "godotengine.org, and name it once: run `tilestep setup --godot PATH`, or set GODOT to "
            "its path. You can name a newer engine in the same way, though it is untested."
        ) from None
    except SetupError as error:
        raise SetupError(f"Godot 4.6 was not found. {_ADVICE}\n{error}") from None


def engine_at(name: str) -> Path | None:
    """The program that a user means by `name`, if it is a Godot that is new enough."""
    path = os.path.expanduser(name.strip('"'))  # cmd.exe keeps the quotes of `set GODOT="..."`
    program = shutil.which(path) or shutil.which(os.path.join(path, "Contents", "MacOS", "Godot"))
    return Path(program).absolute() if program and version_of(program) else None


def version_of(program: str | Path) -> Version | None:
    """None for what is no Godot, or too old a one."""
    try:
        printed = run(program, "--headless", "--version", failure="", timeout=60)
    except SetupError:
        return None
    found = _VERSION.search(printed)
    if not found or (int(found[2]), int(found[3])) < OLDEST:
        return None
    return Version(found[1], found[4], bool(found[5]))


def templates_folder(engine: Path) -> Path:
    """Where the editor `engine` looks for its export templates."""
    return _templates_folder(engine, _known_version(engine))


def engine_template(engine: Path, file_name: str) -> Path:
    """The official export template of that name for `engine`, downloaded if it is not installed."""
    version = _known_version(engine)
    file = _templates_folder(engine, version) / file_name
    if not file.exists():
        try:
            release = f"{version.number}-{version.status}"
            releases.download_template(release, file, dotnet=version.dotnet)
        except SetupError as error:
            raise SetupError(
                f"{error}\nThe export needs {file}. The editor installs it too, under "
                "Editor > Manage Export Templates, and `--template PATH` names another."
            ) from None
    return file


def _known_version(engine: Path) -> Version:
    if version := version_of(engine):
        return version
    raise SetupError(f"{engine} does not say which version it is. {_ADVICE}")


def _templates_folder(engine: Path, version: Version) -> Path:
    home = engine.resolve().parent
    if home.match("*.app/Contents/MacOS"):
        home = home.parents[2]
    is_self_contained = any((home / mark).exists() for mark in ("_sc_", "._sc_"))
    data = home / "editor_data" if is_self_contained else engine_data_folder()
    return (
        data / "export_templates" / f"{version.number}.{version.status}{'.mono' * version.dotnet}"
    )


def _remember(record: Path, program: Path) -> None:
    if not (record.exists() and record.read_bytes() == os.fsencode(program)):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(os.fsencode(program))


def _is_debian() -> bool:
    with suppress(OSError):
        return (
            Target.host().system == "linux" and platform.freedesktop_os_release()["ID"] == "debian"
        )
    return False


def _official(name: str) -> Path:
    target = Target.host()

    def fetch(folder: Path) -> None:
        announce(f"fetching Godot {releases.EDITOR_RELEASE} into {folder} (once)")
        releases.download_editor(target, folder)
        if not version_of(folder / releases.editor_program(target)):
            raise SetupError("The official Godot does not start here.")

    return cached(name, fetch) / releases.editor_program(target)


def _debians(name: str) -> Path:
    prefix = cached(name, _fetch)
    # Its fontconfig prints errors at every start on a system that has no settings for it.
    if not _FONT_SETTINGS.exists():
        os.environ.setdefault("FONTCONFIG_PATH", str(prefix / "etc" / "fonts"))
    return prefix / "usr" / "bin" / "godot"


def _fetch(prefix: Path) -> None:
    announce(f"fetching Godot from Debian into {prefix} (200 MB, once)")
    packages = [*_PROGRAMS, *_SOFTWARE_RENDERING, "patchelf"]
    debian.unpack(packages, prefix, suite=_SUITE, version=_TESTED)
    _relocate(prefix)
    if not version_of(prefix / "usr" / "bin" / "godot"):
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
