"""Carry the libraries that a distribution's template needs, as Debian's does. Only on Linux.

The player's graphics and sound drivers are loaded into the game, and need their own system's C
library, or a newer one. So a build prefers the system's wherever that can run the engine.
"""

import os
import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from ..._setup import SetupError, Target, elf
from ..._setup.steps import run
from ..build import Order

FOLDER = "engine"
_OWN = f"{FOLDER}/own"
# Python, its packages and the player's drivers may ask for these, which must be of one make with
# the C library.
_REST_OF_C_LIBRARY = (
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
    "libresolv.so.2",
)
# What drivers use too. Each keeps one interface on all distributions, so the system's will do.
_SHARED_WITH_DRIVERS = re.compile(
    r"lib(z|zstd|expat|ffi|atomic|drm|gbm|asound|pulse.*|systemd|dbus-1|X\w+|X11-xcb|xcb.*"
    r"|wayland-.*)\.so.*"
)
# The program names its loader and its libraries by relative paths, which lead to the system's from
# the root folder, and to the build's own from `engine/`. The engine then enters the build's folder.
_LAUNCHER = """\
#!/bin/sh
launcher=$(command -p readlink -f -- "$0")
folder=${{launcher%/*}}/
program="$folder"{program}
# Use the system's libraries if they can run the engine, since its drivers are made for those.
cd /
if lacks=$(LD_TRACE_LOADED_OBJECTS=1 LD_WARN=1 LD_BIND_NOW=1 {loader} "$program" 2>&1); then
    case $lacks in
    *"not found"* | *"undefined symbol"* | *"no version"* | */{engine}/libc.so*) ;;
    *) exec "$program" "$@" ;;
    esac
fi
cd "$folder"{engine} && exec "$program" "$@"
"""


def are_needed(template: Path) -> bool:
    """Whether it needs more than every Linux has."""
    return not all(map(elf.is_part_of_any_system, elf.needed_by(template)))


def loaded_by(binaries: Iterable[Path], loader: Path | None = None) -> dict[str, Path]:
    """Every library that they load here, directly or not, by the name that they ask for."""
    lister = (loader, "--list") if loader else ("ldd",)
    listing = run(*lister, *binaries, failure="What is exported cannot be loaded on this machine:")
    if missing := re.search(r"^\s+(\S+) => not found", listing, re.MULTILINE):
        raise SetupError(f"{missing[1]} is needed by what is exported, but is not installed")
    found = re.findall(r"^\s+([^/\s]+) => (/.*) \(0x", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found}


def carry(order: Order, stage: Path) -> dict[str, Path]:
    """Copy the template's libraries, down to the C library. Returns where each came from."""
    template = order.template
    if Target.host().system != "linux":
        raise SetupError(f"{template} needs its system's libraries. Use one of Godot's own.")
    if order.options.get("binary_format/embed_pck"):
        raise SetupError(f"{template} must be rewritten, which loses its pack. Untick Embed PCK.")
    loader = Path(_patchelf(template, "--print-interpreter", template))
    libraries = loaded_by([template], loader)
    libraries.pop(loader.name, None)
    for name in _REST_OF_C_LIBRARY:
        if (source := libraries["libc.so.6"].with_name(name)).exists():
            libraries[name] = source
    copies = {stage / _folder_of(name) / name: source for name, source in libraries.items()}
    own_loader = stage / FOLDER / _system_loader(loader.name)
    for target, source in (copies | {own_loader: loader}).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
    # A library with a search path of its own would ignore the program's.
    _patchelf(template, "--remove-rpath", *copies)
    return libraries | {loader.name: loader}


def relocate(template: Path, executable: Path) -> Path:
    """Make the exported program use what was carried, and put a launcher in its place."""
    loader = _system_loader(Path(_patchelf(template, "--print-interpreter", executable)).name)
    program = executable.with_suffix(".bin")  # the engine finds its pack by the same stem
    if program == executable:
        program = executable.with_suffix(".elf")
    os.replace(executable, program)
    machine = Target.host().architecture.replace("arm64", "aarch64")
    systems = [f"usr/lib/{machine}-linux-gnu", "usr/lib64", "lib64", "usr/lib"]
    # The last two serve where /proc, and so $ORIGIN, is not there.
    search = ":".join([f"$ORIGIN/{_OWN}", *systems, f"$ORIGIN/{FOLDER}", "own", "."])
    _patchelf(
        template, "--set-interpreter", loader, "--force-rpath", "--set-rpath", search, program
    )
    # Loaded from the start, as a driver with a search path of its own would take the system's.
    _patchelf(
        template, *(w for name in _REST_OF_C_LIBRARY for w in ("--add-needed", name)), program
    )
    text = _LAUNCHER.format(program=shlex.quote(program.name), loader=f"/{loader}", engine=FOLDER)
    executable.write_text(text, encoding="utf-8")
    executable.chmod(0o755)
    return program


def _folder_of(library: str) -> str:
    is_shared = elf.is_part_of_any_system(library) or _SHARED_WITH_DRIVERS.fullmatch(library)
    return FOLDER if is_shared else _OWN


def _system_loader(name: str) -> str:
    """Where every Linux has its loader, from the root folder."""
    return f"{'lib64' if 'x86-64' in name else 'lib'}/{name}"


def _patchelf(template: Path, *arguments: str | Path) -> str:
    """Run the one beside a template that set-up fetched, else the system's."""
    loader = next(template.parent.parent.glob("lib/*-linux-gnu/ld-linux*.so.*"), None)
    command: tuple[str | Path, ...]
    if loader and (own := template.with_name("patchelf")).exists():
        command = (loader, "--library-path", loader.parent, own)
    elif installed := shutil.which("patchelf"):
        command = (installed,)
    else:
        raise SetupError("This template needs its libraries carried: install patchelf.")
    return run(*command, *arguments, failure="patchelf failed:").strip()
