"""Chooses the engine's export template, and carries the libraries that Debian's needs."""

import os
import shutil
from pathlib import Path

from godot._export import programs
from godot._export.messages import ExportError
from godot._objects.classes import singleton

KINDS = ("debug", "release")
FOLDER = "engine"
# Python, its packages and the player's drivers may ask for these, which must be of one make with
# the C library.
_REST_OF_C_LIBRARY = (
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
    "libresolv.so.2",
)


def architecture() -> str:
    return str(singleton("Engine").get_architecture_name())


def official(kind: str) -> Path | None:
    version = singleton("Engine").get_version_info()
    numbers = [version["major"], version["minor"], *filter(None, [version["patch"]])]
    folder = ".".join(map(str, [*numbers, version["status"]]))
    data = singleton("EditorInterface").get_editor_paths().get_data_dir()
    template = Path(data, "export_templates", folder, f"linux_{kind}.{architecture()}")
    return template if template.exists() else None


def debians(kind: str) -> Path | None:
    """It lies beside Debian's editor, so the two are of one version."""
    template = Path(singleton("OS").get_executable_path()).with_name(f"godot-template-{kind}")
    return template if template.exists() else None


def needs_libraries(template: Path) -> bool:
    if template in map(official, KINDS):
        return False
    if template in map(debians, KINDS):
        return True
    try:
        return not all(map(programs.is_part_of_any_system, programs.libraries_of([template])))
    except ExportError:  # the system's loader is too old for it
        return True


def carry_libraries(template: Path, build: Path) -> dict[str, Path]:
    """Copy its libraries, down to the C library and its loader. Returns where each came from.

    Graphics and sound drivers are opened while the game runs, so they stay the player's own.
    """
    patchelf = programs.Patchelf(template)
    loader = Path(patchelf("--print-interpreter", template))
    libraries = programs.libraries_of([template], loader) | {loader.name: loader}
    for name in _REST_OF_C_LIBRARY:
        if (source := libraries["libc.so.6"].with_name(name)).exists():
            libraries[name] = source
    (build / FOLDER).mkdir()
    for name, source in libraries.items():
        shutil.copy(source, build / FOLDER / name)
    # A library with a search path of its own would ignore the program's.
    patchelf(
        "--remove-rpath", *(build / FOLDER / name for name in libraries if name != loader.name)
    )
    return libraries


def relocate(template: Path, executable: Path) -> Path:
    """Make the exported program use what was carried, and put a launcher in its place."""
    patchelf = programs.Patchelf(template)
    loader = Path(patchelf("--print-interpreter", executable)).name
    program = executable.with_suffix(".bin")  # the engine finds its pack by the same stem
    if program == executable:
        program = executable.with_suffix(".elf")
    os.replace(executable, program)
    search = f"$ORIGIN/{FOLDER}:{FOLDER}"  # the second serves where /proc is not mounted
    patchelf(
        "--set-interpreter", f"{FOLDER}/{loader}", "--force-rpath", "--set-rpath", search, program
    )
    # Loaded from the start, as a driver with a search path of its own would take the system's.
    patchelf(*(word for name in _REST_OF_C_LIBRARY for word in ("--add-needed", name)), program)
    executable.write_text(programs.launcher(program.name), encoding="utf-8")
    executable.chmod(0o755)
    return program
