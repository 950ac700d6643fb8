"""Windows."""

import ctypes
import glob
import io
import re
import signal
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

assert sys.platform == "win32"

VENV_COMMANDS = "Scripts"
VENV_PYTHON = "Scripts/python.exe"
VENV_PACKAGES = "Lib/site-packages"
REPLACES_RUNNING_PROGRAMS = False

# pip's commands are a launcher, a line that names Python, and a zip archive.
_FIXED_START = re.compile(
    rb'#!"?(?:[A-Za-z]:|\\)\\[^\n"\0]*\\(pythonw?\.exe)"?(?=[\r\n]+PK\x03\x04)'
)
_ENDS_WITH_ITS_OWNER, _CHILDREN_GO_FREE = 0x2000, 0x1000
_EXTENDED_LIMITS = 9


def make_movable(command: Path) -> None:
    """Let a command that pip installed find the Python beside it, wherever the project goes."""
    if command.suffix == ".exe" and command.stat().st_size < 1 << 20:
        content, count = _FIXED_START.subn(rb"#!<launcher_dir>\\\1", command.read_bytes())
        if count:
            with suppress(PermissionError):  # it is running; the next set-up comes back to it
                command.write_bytes(content)


def libpython_names(version: str) -> tuple[str, ...]:
    """What the shared library of Python `version` may be called."""
    return (f"python{version.replace('.', '')}.dll",)


def has_display() -> bool:
    """Windows always has a desktop."""
    return True


def become(command: list[str]) -> NoReturn:
    """Run `command` and end with its status. Ctrl+C is left to it, and it ends if this does."""
    signal.signal(signal.SIGINT, lambda *_: None)
    # Without these three, a program with windows of its own would not get redirected streams.
    with subprocess.Popen(command, stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr) as child:
        _end_with_this_process(child.pid)
    # A crash's status is above 2**31, which `exit` would not take.
    sys.exit(ctypes.c_int32(child.returncode).value)


def _end_with_this_process(pid: int) -> None:
    """What it starts lives on, as the editor must when it restarts itself."""
    kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
    job = handle(kernel.CreateJobObjectW(None, None))
    limits = struct.pack("16xI124x", _ENDS_WITH_ITS_OWNER | _CHILDREN_GO_FREE)
    kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
    set_quota_and_terminate = 0x101
    process = handle(kernel.OpenProcess(set_quota_and_terminate, False, pid))
    kernel.AssignProcessToJobObject(job, process)


def prepare_output() -> None:
    """Write UTF-8 to a pipe or file, as the engine does: the code page lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def expand_wildcards(names: list[str]) -> list[str]:
    """The files that `*` and `?` stand for, which the shells of Windows leave to each program."""
    return [
        file for name in names for file in sorted(glob.glob(name.replace("[", "[[]"))) or [name]
    ]
