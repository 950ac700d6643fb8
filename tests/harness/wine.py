"""Windows programs under Wine. Every workaround for a fault of Wine's own belongs here."""

import asyncio
import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import urlretrieve

import pefile
import pytest

from harness import CHECKOUT
from harness.projects import Run
from tilestep.cli._setup import Target, virtual_display
from tilestep.cli._setup.steps import cache_folder, cached, identity
from tilestep.cli._setup.zig import REQUIREMENT as ZIG
from tilestep.cli._setup.zig import compile_library

ENGINES = Path(os.environ.get("TILESTEP_ENGINES") or CHECKOUT.parent / "shared" / "engines")
# Each engine by our name for it, or by the name of the official file.
_PATTERNS = {
    "editor": ("windows-editor.exe*", "Godot_v*_win64.exe"),
    "template": ("windows-template.exe*", "windows_debug_x86_64.exe"),
}
# Wine's C library aborts in numpy, so the prefix has Microsoft's, as Windows does. Its stand-ins
# for the C++ runtime are off, since a new Windows has none.
_OVERRIDES = (
    "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b;vcruntime140,vcruntime140_1,msvcp140=n"
)
# Wine 8 lacks this function of Windows 10, without which nothing that is written in Rust loads.
_RANDOM_BYTES = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *out, unsigned long long size) {
    return SystemFunction036(out, size) & 1;
}
"""
# Wine 8 lacks the file locks that zig asks for, and one zig at a time can do without. It lacks the
# newer ways to rename and delete, and zig uses the older ones if it is told that those are invalid.
# And it looks for a file's attributes in the wrong folder, unless the file is opened first.
_FOR_ZIG = """
long NtSetInformationFile(void *, void *, void *, unsigned long, int);
long NtQueryInformationFile(void *, void *, void *, unsigned long, int);
long NtOpenFile(void **, unsigned long, void *, void *, unsigned long, unsigned long);
long NtClose(void *);
long succeed(void) { return 0; }
long set_information(void *file, void *status, void *data, unsigned long size, int kind) {
    int is_newer = kind == 64 || kind == 65;
    return is_newer ? 0xC000000D : NtSetInformationFile(file, status, data, size, kind);
}
long query_attributes(void *name, void *attributes) {
    enum { READ_ATTRIBUTES = 0x80, SHARE_ALL = 7, BASIC = 4, BASIC_BYTES = 40 };
    void *file, *status[2];
    long error = NtOpenFile(&file, READ_ATTRIBUTES, name, status, SHARE_ALL, 0);
    if (!error) {
        error = NtQueryInformationFile(file, status, attributes, BASIC_BYTES, BASIC);
        NtClose(file);
    }
    return error;
}
"""
_MENDED = {
    "NtLockFile": "succeed",
    "NtUnlockFile": "succeed",
    "NtSetInformationFile": "set_information",
    "NtQueryAttributesFile": "query_attributes",
}
# Wine's desktop inherits the pipes of the program that wakes it, whose reader then waits for ever.
_KEEP_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"
_SUBDIRS = ["win-64", "noarch"]
_NOT_INHERITED = ("GODOT", "CC", "TILESTEP_PROJECT", "TILESTEP_CACHE", "WAYLAND_DISPLAY", "XDG_")


def windows_path(path):
    """The absolute `path` as a Windows program writes it."""
    return "Z:" + str(path).replace("/", "\\")


def windows_engine(kind):
    """The file of the `editor` or the `template`, unpacked if need be. Skips if there is none."""
    found = [file for pattern in _PATTERNS[kind] for file in sorted(ENGINES.glob(pattern))]
    if not found:
        pytest.skip(f"there is no Windows {kind} in {ENGINES}; see docs/testing.md")
    if (file := found[0]).suffix != ".xz":
        return file

    def unpack(folder):
        with lzma.open(file) as packed, open(folder / file.stem, "wb") as program:
            shutil.copyfileobj(packed, program)

    return cached(f"wine/{kind}-{identity(file)[1]}", unpack) / file.stem


def windows_python(version="3.11"):
    """The `python.exe` of conda-forge's CPython for Windows. Install nothing in it: make a venv."""

    def fetch(folder):
        import rattler

        async def install():
            records = await _solve_python(version)
            platform = rattler.Platform("win-64")
            await rattler.install(records, folder, platform=platform, show_progress=False)

        asyncio.run(install())
        (folder / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # Wine 8 aborts in it

    return cached(f"wine/python-{version}", fetch) / "python.exe"


def windows_zig():
    """A folder for `PYTHONPATH` with the Windows wheel of `ziglang`, made to run under Wine."""

    def fetch(folder):
        pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-deps")
        subprocess.run([*pip, "--platform=win_amd64", "--target", folder, ZIG], check=True)
        program = folder / "ziglang/zig.exe"
        image = pefile.PE(data=program.read_bytes(), fast_load=True)
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        (ntdll,) = (each for each in image.DIRECTORY_ENTRY_IMPORT if each.dll == b"ntdll.dll")
        names = [each.name.decode() for each in ntdll.imports]
        exports = [f"{name} = {_MENDED.get(name, 'ntdll.' + name)}" for name in names]
        (listing := folder / "ntzig.def").write_text("\n".join(["EXPORTS", *exports]), "utf-8")
        (source := folder / "ntzig.c").write_text(_FOR_ZIG, "utf-8")
        arguments = ["-shared", source, listing, "-lntdll"]
        library = compile_library(Target.WINDOWS_X86_64, "ntzig.dll", arguments, None)
        program.with_name("ntzig.dll").write_bytes(library)
        with program.open("r+b") as file:
            file.seek(image.get_offset_from_rva(ntdll.struct.Name))
            file.write(b"ntzig.dll")

    return cached(f"wine/{ZIG.replace('==', '-')}", fetch)


@contextmanager
def conda_mirror(version="3.11"):
    """The address on 127.0.0.1 of a channel with conda-forge's CPython for Windows.

    Wine 8 refuses a certificate whose revocation it cannot look up, even when asked to allow that.
    """

    def fetch(folder):
        indexes = {subdir: {"packages": {}, "packages.conda": {}} for subdir in _SUBDIRS}
        for subdir in _SUBDIRS:
            (folder / subdir).mkdir(parents=True)
        for record in asyncio.run(_solve_python(version)):
            urlretrieve(record.url, folder / record.subdir / record.file_name)
            kind = "packages.conda" if record.file_name.endswith(".conda") else "packages"
            indexes[record.subdir][kind][record.file_name] = json.loads(record.to_json())
        for subdir, index in indexes.items():
            (folder / subdir / "repodata.json").write_text(json.dumps(index), encoding="utf-8")

    files = partial(SimpleHTTPRequestHandler, directory=cached(f"wine/channel-{version}", fetch))
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


async def _solve_python(version):
    import rattler

    return await rattler.solve(["conda-forge"], [f"python={version}"], platforms=_SUBDIRS)


class Wine(ExitStack):
    """A new Windows with a screen of its own. `close()` ends all that runs in it."""

    def __init__(self):
        super().__init__()
        if not shutil.which("wine"):
            pytest.skip("Wine is not installed; on Debian: apt-get install wine wine64")

    @cached_property
    def prefix(self):
        """The prefix: a copy of one that is made once, since that takes half a minute."""
        version = subprocess.check_output(["wine", "--version"], stderr=subprocess.DEVNULL)
        pristine = cached(f"wine/pristine-{version.split()[0].decode()}", _make_prefix) / "prefix"
        scratch = self.enter_context(tempfile.TemporaryDirectory(dir=cache_folder() / "wine"))
        prefix = Path(scratch, "prefix")
        shutil.copytree(pristine, prefix, symlinks=True, copy_function=_link_or_copy)
        return prefix

    @cached_property
    def environment(self):
        """The variables for a program in this Windows, which is started on first use."""
        variables = _variables(self.prefix) | self.enter_context(virtual_display()).environment
        self.callback(_quietly, variables, "wineserver", "--kill", check=False)
        # Started apart, or Wine's services would hold the first program's output open.
        _quietly(variables, "wineserver", "--persistent")
        _quietly(variables, "wine", "wineboot")
        keeper = subprocess.Popen(
            ["wine", windows_python(), "-c", _KEEP_DESKTOP],
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.enter_context(keeper).stdout.readline()
        return variables

    @property
    def app_data(self):
        """`%APPDATA%`, under which the engine keeps `user://`."""
        return next(self.prefix.glob("drive_c/users/*/AppData/Roaming"))

    def look(self, picture):
        """Save what the screen shows, and return it."""
        from PIL import ImageGrab

        screen = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
        screen.save(picture)
        return screen

    def start(self, program, *arguments, cwd=None, env=None):
        """Start `program`, with its output in a pipe: under Wine, Python fails on a plain file.

        An argument or variable that is a `Path` is passed as Windows writes it.
        """
        return subprocess.Popen(
            ["wine", program, *map(_spelt, arguments)],
            cwd=cwd,
            env=self.environment | {name: _spelt(value) for name, value in (env or {}).items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, program, *arguments, cwd=None, env=None, timeout=300, exit_code=0):
        """Run `program` to its end. Another exit code fails the test, unless that is None."""
        __tracebackhide__ = True
        process = self.start(program, *arguments, cwd=cwd, env=env)
        lines = []
        reader = threading.Thread(target=lambda: lines.extend(process.stdout), daemon=True)
        reader.start()
        try:
            status = process.wait(timeout)
        except subprocess.TimeoutExpired:
            process.kill()
            status = f"missing after {timeout} s"
        reader.join(2)  # a service that the program woke may keep the pipe
        log = "".join(line for line in lines if not line.startswith("wine: Read access denied"))
        if isinstance(status, str) or exit_code not in (None, status):
            pytest.fail(f"The exit code of {program} is {status}, not {exit_code}:\n{log}")
        return Run(status, log)


def _spelt(value):
    return windows_path(value) if isinstance(value, Path) else str(value)


def _variables(prefix):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
    own = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES}
    own["TILESTEP_GODOT_RELEASES"] = "off"
    return inherited | own | {"LC_ALL": "C.UTF-8"}  # or Wine cannot name a file with an accent


def _quietly(variables, *command, check=True):
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(command, env=variables, check=check, timeout=900, **nowhere)


def _make_prefix(folder):
    variables = _variables(folder / "prefix") | {"DISPLAY": ""}
    _quietly(variables, "wine", "wineboot", "--init")
    _quietly(variables, "wine", "winecfg", "-v", "win10")
    # Or a folder that was made under a name with a dot stays hidden, from the editor too.
    setting = (r"HKCU\Software\Wine", "/v", "ShowDotFiles", "/d", "Y", "/f")
    _quietly(variables, "wine", "reg", "add", *setting)
    _quietly(variables, "wineserver", "--wait")
    library = windows_python().with_name("ucrtbase.dll")
    system = folder / "prefix/drive_c/windows/system32"
    shutil.copyfile(library, system / library.name)
    if not (lacking := system / "bcryptprimitives.dll").exists():
        (source := folder / "random.c").write_text(_RANDOM_BYTES, encoding="utf-8")
        arguments = ["-shared", source, "-ladvapi32"]
        lacking.write_bytes(compile_library(Target.WINDOWS_X86_64, lacking.name, arguments, None))


def _link_or_copy(source, target):
    (os.link if source.endswith((".dll", ".exe")) else shutil.copy2)(source, target)
