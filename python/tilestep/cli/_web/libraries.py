"""Cross-compile the packages with compiled code that the kit needs: numpy, PyYAML and zstd.

Each stage ends with a folder `site`, which holds the package as pip would have installed it.
"""

import json
import shutil
from pathlib import Path

from . import sources
from .cpython import EXTENSION_SUFFIX, CPython
from .stages import stage
from .toolchain import COMPILE, LINK, PYTHON_VERSION, Toolchain

_NUMPY_OPTIONS = (
    *("-Dblas=none", "-Dlapack=none", "-Dallow-noblas=true"),
    *("-Ddisable-optimization=true", "-Ddisable-threading=true", "-Ddisable-highway=true"),
    *("-Dbuildtype=plain", "-Db_ndebug=true", "--prefix=/", "-Dpython.platlibdir=/"),
    "-Dpython.purelibdir=/",
)
_SMALL = ("-Os", "-g0")
# The engine has no runtime for C++ exceptions. numpy throws them only when memory runs out.
_NO_CATCHING = ("-sDISABLE_EXCEPTION_CATCHING=1", "-Wno-unused-command-line-argument")
_SHIPPED = "runtime,python-runtime"
_MACHINE = """\
[binaries]
c = 'emcc'
cpp = 'em++'
ar = 'emar'
pkg-config = 'pkg-config'
python = {python!r}

[built-in options]
c_args = {flags!r}
cpp_args = {flags!r}

[properties]
needs_exe_wrapper = true
skip_sanity_check = true
longdouble_format = 'IEEE_QUAD_LE'
pkg_config_libdir = {folder!r}

[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm'
endian = 'little'
"""


def build(tools: Toolchain, python: CPython) -> list[Path]:
    """Return the three `site` folders, each of which is compiled the first time."""
    return [_numpy(tools, python), _yaml(tools, python), _zstd(tools, python)]


def _numpy(tools: Toolchain, python: CPython) -> Path:
    def fill(folder: Path) -> None:
        top, output = sources.NUMPY.unpack(folder, tools), folder / "build"
        meson = (tools.python, top / "vendored-meson" / "meson" / "meson.py")
        # With these, the native Python answers Meson's questions as the web's Python would.
        settings = next(python.generated.glob("_sysconfigdata*.py"))
        posing = {"PYTHONPATH": str(settings.parent), "_PYTHON_SYSCONFIGDATA_NAME": settings.stem}
        if not (output / "build.ninja").exists():
            machine = _describe_machine(folder, tools, python)
            tools.run(*meson, "setup", output, machine, *_NUMPY_OPTIONS, cwd=top, **posing)
        plan = json.loads((output / "meson-info" / "intro-install_plan.json").read_bytes())
        targets = [
            Path(file).relative_to(output)
            for file, entry in plan["targets"].items()
            if entry["tag"] in _SHIPPED.split(",")
        ]
        # A second copy of LAPACK, which numpy itself never imports, would take two more minutes.
        [unused] = (target for target in targets if target.name.startswith("lapack_lite."))
        targets.remove(unused)
        (output / unused).touch()
        # Meson's probes must link whole programs to learn what is missing, so these come only now.
        flags = " ".join([*_SMALL, *LINK, *_NO_CATCHING])
        tools.run("ninja", f"-j{tools.jobs}", *targets, cwd=output, EMCC_CFLAGS=flags)
        where = ("--destdir", folder / "site", "--tags", _SHIPPED)
        tools.run(*meson, "install", "--no-rebuild", *where, cwd=output, **posing)
        (folder / "site" / unused).unlink()
        licences = [top / "LICENSE.txt", *sorted((top / "numpy").rglob("LICENSE*"))]
        _add_metadata(folder, sources.NUMPY, licences)

    inputs = (python.inputs, sources.NUMPY.sha256, _NUMPY_OPTIONS, _SMALL)
    doing = "compiling numpy for the web, which takes about ten minutes"
    return stage("numpy", inputs, fill, doing) / "site"


def _describe_machine(folder: Path, tools: Toolchain, python: CPython) -> str:
    """Write what tells Meson of the web and of its Python, and return the option that names it."""
    lines = ["Name: Python", "Description: Python", f"Version: {PYTHON_VERSION}"]
    lines.append("Cflags: " + " ".join(f'"{option}"' for option in python.includes))
    (folder / f"python-{PYTHON_VERSION}.pc").write_text("\n".join([*lines, ""]), "utf-8")
    text = _MACHINE.format(python=str(tools.python), flags=list(COMPILE), folder=str(folder))
    (folder / "web.ini").write_text(text, "utf-8")
    return f"--cross-file={folder / 'web.ini'}"


def _yaml(tools: Toolchain, python: CPython) -> Path:
    def fill(folder: Path) -> None:
        top, library = sources.PYYAML.unpack(folder, tools), sources.LIBYAML.unpack(folder, tools)
        package = folder / "site" / "yaml"
        shutil.copytree(top / "lib" / "yaml", package, dirs_exist_ok=True)
        tools.run(tools.python, "-m", "cython", "-3", "yaml/_yaml.pyx", cwd=top)
        version = sources.LIBYAML.version
        numbers = zip(("MAJOR", "MINOR", "PATCH"), version.split("."), strict=True)
        options = [
            *(f"-DYAML_VERSION_{part}={number}" for part, number in numbers),
            *(f'-DYAML_VERSION_STRING="{version}"', f"-I{library / 'include'}"),
        ]
        files = [top / "yaml" / "_yaml.c", *sorted(library.glob("src/*.c"))]
        _extension(package / "_yaml", files, options, tools, python)
        _add_metadata(folder, sources.PYYAML, [top / "LICENSE", library / "License"])

    inputs = (python.inputs, sources.PYYAML.sha256, sources.LIBYAML.sha256, _SMALL)
    return stage("yaml", inputs, fill, "compiling PyYAML for the web") / "site"


def _zstd(tools: Toolchain, python: CPython) -> Path:
    def fill(folder: Path) -> None:
        top = sources.ZSTD.unpack(folder, tools)
        package, code = folder / "site" / "backports" / "zstd", top / "src" / "c"
        shutil.copytree(top / "src/python/backports/zstd", package, dirs_exist_ok=True)
        parts = [
            *(code / "zstd/lib" / it for it in ("common", "compress", "decompress", "dictBuilder")),
            *(code / it for it in ("compression_zstd", "compat", "pythoncapi-compat", "zstd/lib")),
        ]
        files = sorted(file for part in parts for file in part.glob("*.c"))
        options = [*(f"-I{part}" for part in parts), "-DZSTD_NO_INLINE", "-DZSTD_NO_TRACE"]
        options += [f"-D{name}_VISIBLE=" for name in ("ZSTDLIB", "ZSTDERRORLIB", "ZDICTLIB")]
        _extension(package / "_zstd", files, options, tools, python)
        _add_metadata(folder, sources.ZSTD, [top / "LICENSE.txt", code / "zstd" / "LICENSE"])

    inputs = (python.inputs, sources.ZSTD.sha256, _SMALL)
    return stage("zstd", inputs, fill, "compiling zstd for the web") / "site"


def _extension(
    module: Path, files: list[Path], options: list[str], tools: Toolchain, python: CPython
) -> None:
    flags = (*COMPILE, *_SMALL, *LINK, "-DNDEBUG", "-fvisibility=hidden", *python.includes)
    output = module.with_name(module.name + EXTENSION_SUFFIX)
    tools.run("emcc", *flags, *options, *files, "-o", output, cwd=module.parent)


def _add_metadata(folder: Path, source: sources.Source, licences: list[Path]) -> None:
    name = source.name.lower().replace(".", "_")
    info = folder / "site" / f"{name}-{source.version}.dist-info"
    info.mkdir(exist_ok=True)
    shutil.copy(folder / source.name / "PKG-INFO", info / "METADATA")
    texts = (f"{it.relative_to(folder).as_posix()}\n\n{it.read_text('utf-8')}" for it in licences)
    (info / "LICENSE").write_text("\n\n".join(texts), "utf-8")
    files = sorted(
        file.relative_to(info.parent) for file in info.parent.rglob("*") if file.is_file()
    )
    (info / "RECORD").write_text("".join(f"{file.as_posix()},,\n" for file in files), "utf-8")
