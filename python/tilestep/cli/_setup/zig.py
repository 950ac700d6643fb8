"""Compile a library for any target, on any system, with the C compiler in PyPI's `ziglang`."""

import importlib.util
import re
import shutil
import struct
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .steps import announce, cache_folder, cached, run
from .targets import Target

REQUIREMENT = "ziglang==0.17.1"
# Both tables name the oldest system on which a library loads.
_TRIPLES = {
    Target.LINUX_X86_64: "x86_64-linux-gnu.2.17",
    Target.LINUX_ARM64: "aarch64-linux-gnu.2.17",
    Target.WINDOWS_X86_64: "x86_64-windows-gnu",
    Target.MACOS_ARM64: "aarch64-macos.11.0",
    Target.MACOS_X86_64: "x86_64-macos.11.0",
}
WHEEL_TAGS = {
    Target.LINUX_X86_64: "manylinux_2_17_x86_64",
    Target.LINUX_ARM64: "manylinux_2_17_aarch64",
    Target.WINDOWS_X86_64: "win_amd64",
    Target.MACOS_ARM64: "macosx_11_0_universal2",
    Target.MACOS_X86_64: "macosx_11_0_universal2",
}
_FLAGS = {
    "linux": ("-flto", "-fno-plt", "-ldl", "-lm"),
    "windows": (),
    "macos": ("-undefined", "dynamic_lookup", "-headerpad_max_install_names"),
}
# The limited API is the same everywhere but for pyconfig.h, of which it reads little.
_PYCONFIG = """
#pragma once
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>
#include <wchar.h>
#define HAVE_SSIZE_T 1
#define HAVE_SYS_STAT_H 1
#define HAVE_WCHAR_H 1
#define WITH_DOC_STRINGS 1
#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define SIZEOF_VOID_P __SIZEOF_POINTER__
#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__
#ifdef _WIN32
#define MS_WINDOWS 1
#define Py_ENABLE_SHARED 1
#define HAVE_DECLSPEC_DLL 1
#endif
"""
# Before 3.13, only these variants of the functions understand a "#" in a format.
_SIZED = (
    *("PyArg_Parse", "PyArg_ParseTuple", "PyArg_ParseTupleAndKeywords", "Py_BuildValue"),
    *("PyObject_CallFunction", "PyObject_CallMethod"),
)
# Some headers of 3.12 and 3.13 leave the reference uncounted, which 3.11 does not survive.
_COUNTED = "".join(
    f"#undef Py_RETURN_{name.upper()}\n"
    f"#define Py_RETURN_{name.upper()} return Py_NewRef(Py_{name})\n"
    for name in ("None", "True", "False", "NotImplemented")
)
_DECLARATION = re.compile(rb"PyAPI_(FUNC|DATA)\([^)]*\)[\s*]*(?:_Py_NO_RETURN\s+)?\(?\*?(_?Py\w+)")


def compile_library(
    target: Target, name: str, arguments: Sequence[str | Path], headers: Path | None
) -> bytes:
    """The library `name`. `headers` are those of any CPython, if the sources include them."""
    with tempfile.TemporaryDirectory(prefix="tilestep-zig-") as folder:
        scratch = Path(folder)
        arguments = [*arguments, "-s", *_FLAGS[target.system]]
        if target.system == "macos":
            arguments += ["-install_name", f"@rpath/{name}"]
        if headers:
            arguments.append(f"-I{portable_headers(headers, scratch / 'include')}")
            if target.system == "windows":
                arguments.append(_import_library(headers, scratch))
        slices = []
        for each in (each for each in Target if each.folder == target.folder):
            file = scratch / each.value / name
            file.parent.mkdir()
            failure = f"{name} did not compile for {each.value}:"
            run_zig("cc", "-target", _TRIPLES[each], *arguments, "-o", file, failure=failure)
            slices.append(file.read_bytes())
    return _universal(slices) if len(slices) > 1 else slices[0]


def portable_headers(headers: Path, folder: Path) -> Path:
    """A copy of CPython's `headers` in `folder`, with which its limited API suits any target."""
    shutil.copytree(headers, folder, ignore=shutil.ignore_patterns("internal"))
    sized = "".join(f"#define {name} _{name}_SizeT\n" for name in _SIZED)
    (folder / "pyconfig.h").write_text(_PYCONFIG + sized, encoding="utf-8")
    with (folder / "Python.h").open("a", encoding="utf-8") as file:
        file.write(_COUNTED)
    return folder


def _import_library(headers: Path, folder: Path) -> Path:
    """What tells the linker that Python's functions are in python3.dll, which every version has."""
    text = b"".join(file.read_bytes() for file in sorted(headers.glob("*.h")))
    kinds = {name: kind for kind, name in _DECLARATION.findall(text)}
    kinds |= {f"_{name}_SizeT".encode(): b"FUNC" for name in _SIZED}
    lines = [name + b" DATA" * (kind == b"DATA") for name, kind in kinds.items()]
    listing, library = folder / "python3.def", folder / "python3.lib"
    listing.write_bytes(b"\n".join([b"LIBRARY python3.dll", b"EXPORTS", *lines, b""]))
    run_zig("dlltool", "-m", "i386:x86-64", "-d", listing, "-l", library, failure="dlltool failed:")
    return library


def _universal(slices: list[bytes]) -> bytes:
    """Join Mach-O files of one processor each, as Apple's `lipo` does."""
    alignment = 14  # as a power of two
    table, body = struct.pack(">II", 0xCAFEBABE, len(slices)), b""
    for content in slices:
        processor, variant = struct.unpack_from("<II", content, 4)
        offset = (1 << alignment) + len(body)
        table += struct.pack(">5I", processor, variant, offset, len(content), alignment)
        body += content + bytes(-len(content) % (1 << alignment))
    return table.ljust(1 << alignment, b"\0") + body


def run_zig(*arguments: str | Path, failure: str) -> None:
    """Run one of its tools, such as `cc`."""
    cache = str(cache_folder() / "zig-cache")
    environment = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
    print(run(_program(), *arguments, env=environment, failure=failure), end="", file=sys.stderr)


def _program() -> Path:
    """An installed `ziglang`, or else one that pip fetches into the user's cache."""
    if (installed := importlib.util.find_spec("ziglang")) and installed.origin:
        return Path(installed.origin).with_name("zig")
    return cached(REQUIREMENT.replace("==", "-"), _fetch) / "ziglang" / "zig"


def _fetch(folder: Path) -> None:
    announce(f"fetching the C compiler ziglang into {folder} (100 MB, once)")
    pip = (sys.executable, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    failure = f"pip could not fetch a C compiler. Install {REQUIREMENT} beside Tilestep."
    run(*pip, "--no-compile", "--target", folder, REQUIREMENT, failure=failure)
