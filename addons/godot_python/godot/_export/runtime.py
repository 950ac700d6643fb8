"""Copies the project's own CPython and its standard library into a build's `python/`."""

import os
import re
import shutil
import sys
import sysconfig
import zipfile
from collections.abc import Set
from pathlib import Path

from godot._api import dump
from godot._export import programs
from godot._export.bytecode import compiled
from godot._export.lacking import LEFT_OUT_OF_STDLIB
from godot._export.messages import announce

FOLDER = "python"
CORE = "libgodot_python_core.so"

_FOR_TESTS = re.compile(r"_?(test|xx|ctypes_test).*|__hello__|__phello__|(site|user)customize")
_NO_MODULES = ("site-packages", "dist-packages", "lib-dynload", "__pycache__", "tests", "test")

# OpenSSL and SQLite are a third of the runtime. They come with a game that may reach them.
_HEAVY = {
    ("_ssl", "_hashlib"): {"ssl", "_ssl", "hashlib", "hmac", "urllib", "http", "xmlrpc"}
    | {"ftplib", "imaplib", "poplib", "smtplib"},
    ("_sqlite3",): {"sqlite3", "_sqlite3", "dbm", "shelve"},
}


def _is_left_out(module: str) -> bool:
    return module in LEFT_OUT_OF_STDLIB or bool(_FOR_TESTS.fullmatch(module))


def _settings() -> Path:
    return Path(sys.prefix, "godot_python")


def libpython() -> Path:
    lines = (_settings() / "runtime.cfg").read_text(encoding="utf-8").splitlines()
    return Path(dict(line.split("=", 1) for line in lines if "=" in line)["libpython"])


def copy_interpreter(home: Path, addon: Path, mentioned: Set[str]) -> list[Path]:
    """Returns the binaries that were copied, at their own places."""
    version = "{}.{}".format(*sys.version_info)
    modules = home / sys.platlibdir / f"python{version}" / "lib-dynload"
    modules.mkdir(parents=True)
    unused = {name for names, users in _HEAVY.items() if not users & mentioned for name in names}
    core = addon / "bin" / f"linux-{os.uname().machine.replace('aarch64', 'arm64')}" / CORE
    copies = {libpython(): home / libpython().name, core: home / CORE}
    for folder in (Path(each) for each in sys.path if each.endswith("lib-dynload")):
        for file in sorted(folder.glob("*.so")):
            name = file.name.partition(".")[0]
            if name not in unused and not _is_left_out(name):
                copies[file] = modules / file.name
    for source, target in copies.items():
        shutil.copyfile(source, target)
    if not programs.strip(copies.values()):
        announce("there is no `strip`, so Python keeps its symbols; install binutils")
    (home / dump.CACHE).write_bytes(dump.content())
    _zip_standard_library(home / sys.platlibdir / f"python{version.replace('.', '')}.zip")
    return list(copies)


def _zip_standard_library(target: Path) -> None:
    root = Path(sysconfig.get_path("stdlib", vars={"installed_base": sys.base_prefix}))
    tops = [each for each in root.iterdir() if each.name not in _NO_MODULES]
    tops = [each for each in tops if not _is_left_out(each.stem) and "config-" not in each.name]
    sources = [file for top in tops for file in (top.rglob("*.py") if top.is_dir() else [top])]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(file for file in sources if file.suffix == ".py"):
            name = source.relative_to(root)
            if set(name.parts) & set(_NO_MODULES):
                continue
            if code := compiled(source, str(name), lean=True):
                # These are imported before zlib can be.
                is_early = str(name) in (
                    f"encodings/{n}.py" for n in ("__init__", "aliases", "utf_8")
                )
                method = zipfile.ZIP_STORED if is_early else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(f"{name}c"), code, method)


def carry_libraries(home: Path, binaries: list[Path], present: Set[str]) -> dict[str, Path]:
    """Copy the system's libraries that `binaries` need, and list them for the loader.

    Those that are `present` in the build already, and those that a package brings, are left.
    """
    needed = {
        name: path
        for name, path in programs.libraries_of(binaries).items()
        if name not in present
        and not programs.is_part_of_any_system(name)
        and not path.resolve().is_relative_to(Path(sys.prefix).resolve())
        and name != libpython().name
    }
    for name, path in needed.items():
        shutil.copyfile(path, home / name)
    # Each is opened after those that it needs, which are then found by their names.
    order = sorted(needed, key=lambda name: len(programs.libraries_of([needed[name]])))
    lines = [*(f"preload={name}" for name in order), f"libpython={libpython().name}", ""]
    (home / "runtime.cfg").write_text("\n".join(lines), encoding="utf-8")
    return needed
