"""Cross-compile CPython and zlib."""

import platform
from dataclasses import dataclass
from pathlib import Path

from . import sources
from .stages import stage
from .toolchain import COMPILE, LINK, PYTHON_VERSION, Toolchain

EXTENSION_SUFFIX = f".cpython-{PYTHON_VERSION.replace('.', '')}-wasm32-emscripten.so"
_ZLIB = ("adler32", "crc32", "deflate", "inffast", "inflate", "inftrees", "trees", "zutil")
# These are large, and most games need few of them, so each is a file that an export may leave out.
_APART = (
    *(f"_codecs_{region}" for region in ("cn", "hk", "iso2022", "jp", "kr", "tw")),
    *("_multibytecodec", "_decimal", "_elementtree", "pyexpat", "unicodedata"),
)
_CONFIGURE = (
    "--host=wasm32-unknown-emscripten",
    "--with-emscripten-target=browser",
    "--enable-wasm-dynamic-linking",
    "--with-pymalloc",
    "--without-system-libmpdec",
    "--without-doc-strings",
    "--disable-test-modules",
    "--disable-ipv6",
    "--prefix=/python",
    f"CFLAGS={' '.join(COMPILE)}",
    "OPT=-DNDEBUG -O2",
    "PKG_CONFIG=false",
    # Given no flags for a library, Emscripten would download its own port of it.
    *("ZLIB_CFLAGS=-I../zlib", "BZIP2_CFLAGS=-I.", "LIBSQLITE3_CFLAGS=-I."),
    *("ZLIB_LIBS=-lm", "BZIP2_LIBS=-lm", "LIBSQLITE3_LIBS=-lm"),
    *("ac_cv_lib_z_gzread=yes", "ac_cv_lib_z_inflateCopy=yes"),
    *(f"py_cv_module_{name}=n/a" for name in ("_bz2", "_sqlite3", "_lsprof", "mmap")),
)


@dataclass(frozen=True, slots=True)
class CPython:
    """A finished build, in the folder of its sources."""

    top: Path
    #: What it was built from, for the stages that build on it.
    inputs: object

    @property
    def includes(self) -> list[str]:
        """The compiler's options for finding `Python.h` and `zlib.h`."""
        return [f"-I{it}" for it in (self.top, self.top / "Include", self.top.parent / "zlib")]

    @property
    def zlib(self) -> Path:
        """The static library of zlib."""
        return self.top.parent / "libz.a"

    @property
    def generated(self) -> Path:
        """The folder that holds the module from which `sysconfig` reads this build's settings."""
        return self.top / (self.top / "pybuilddir.txt").read_text("utf-8")


def build(tools: Toolchain) -> CPython:
    """Return CPython for the web, which is compiled the first time."""
    archives = (sources.CPYTHON.sha256, sources.ZLIB.sha256)
    inputs = (tools.version, archives, _CONFIGURE, _APART, LINK)

    def fill(folder: Path) -> None:
        zlib, top = sources.ZLIB.unpack(folder, tools), sources.CPYTHON.unpack(folder, tools)
        flags = (*COMPILE, "-O2", "-fvisibility=hidden")
        tools.run("emcc", *flags, "-c", *(f"{name}.c" for name in _ZLIB), cwd=zlib)
        tools.run("emar", "rcs", folder / "libz.a", *(f"{name}.o" for name in _ZLIB), cwd=zlib)
        if not (top / "Makefile").exists():
            _configure(top, tools)
        _make(top, tools)

    doing = "compiling CPython for the web, which takes about ten minutes"
    return CPython(stage("cpython", inputs, fill, doing) / sources.CPYTHON.name, inputs)


def _configure(top: Path, tools: Toolchain) -> None:
    this_machine = f"--build={platform.machine()}-linux-gnu"
    options = (this_machine, f"--with-build-python={tools.python}", "--config-cache", *_CONFIGURE)
    site = "Tools/wasm/config.site-wasm32-emscripten"
    tools.run("emconfigure", "./configure", *options, cwd=top, CONFIG_SITE=site)


def _make(top: Path, tools: Toolchain) -> None:
    listed = (top / "Modules" / "Setup.stdlib").read_text("utf-8").splitlines()
    apart = [line for line in listed if line.partition(" ")[0] in _APART]
    local, wanted = top / "Modules" / "Setup.local", "\n".join(["*shared*", *apart, ""])
    if local.read_text("utf-8") != wanted:
        local.write_text(wanted, "utf-8")
    tools.run("make", "Makefile", cwd=top)
    targets = (
        *(f"libpython{PYTHON_VERSION}.a", "Modules/_hacl/libHacl_Hash_SHA2.a", "pybuilddir.txt"),
        *(f"Modules/{name}{EXTENSION_SUFFIX}" for name in _APART),
    )
    linker = f"BLDSHARED=emcc -O2 {' '.join(LINK)}"
    tools.run("make", f"--jobs={tools.jobs}", linker, *targets, cwd=top)
