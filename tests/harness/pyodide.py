"""The kit on 32 bits, in Pyodide under Node.js. It needs no long build and no browser."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import tilestep
from harness import CHECKOUT
from tilestep.cli._setup import install, zig
from tilestep.cli._setup.runtime import Runtime
from tilestep.cli._setup.steps import cached, run

PYODIDE = "pyodide@314.0.8"
# The kit's own dependencies come from the checkout's environment, where they are pure Python.
_WHEELS = (
    *("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"),
    *("--only-binary=:all:", "--ignore-requires-python", "numpy==2.6.0", "hypothesis==6.140.2"),
)


def installed():
    """The folder in the user's cache that has Pyodide, and its packages in `site`."""
    return cached(PYODIDE.replace("@", "-") + "-with-numpy", _fetch)


def _fetch(folder):
    failure = "Pyodide could not be installed:"
    npm = shutil.which("npm") or "npm"
    run(npm, "install", "--no-save", "--no-audit", "--prefix", folder, PYODIDE, failure=failure)
    pip = (sys.executable, "-m", "pip", "install", "--no-compile")
    run(*pip, "--target", folder / "site", *_WHEELS, failure=failure)


def _kit_library():
    """Compiled once for each state of its sources."""
    files = [Path(__file__), Path(zig.__file__), *install.packaged_sources().values()]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
    return cached(f"libraries/pyodide-{digest}", _compile_kit) / "core.so"


def _compile_kit(folder):
    """The kit's C as a side module. WASI and Emscripten have the same C library, musl."""
    headers = Runtime.of(Path(sys.executable)).include_folders()[0]
    includes = [zig.portable_headers(headers, folder / "include"), *install.kit_sources()]
    target = ("-target", "wasm32-wasi", "-mcpu=mvp+mutable_globals+sign_ext")  # for any Node.js
    flags = (*target, "-std=gnu11", "-O2", "-g0", "-fPIC", "-ffp-contract=off")
    objects = []
    for source in (file for part in install.kit_sources() for file in sorted(part.glob("*.c"))):
        objects.append(folder / f"{len(objects)}.o")
        arguments = (*flags, *(f"-I{each}" for each in includes), "-c", source, "-o", objects[-1])
        zig.run_zig("cc", *arguments, failure=f"{source.name} did not compile for 32 bits:")
    side_module = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")
    exports = ("--export=PyInit__core", "--export=__wasm_call_ctors", "--import-memory")
    library = folder / "core.so"
    zig.run_zig("wasm-ld", *side_module, *exports, *objects, "-o", library, failure="No link:")


def run_in_pyodide(code, timeout=600):
    """Run Python source in the checkout's folder, and return the finished process."""
    home = installed()
    [own] = Path(tilestep.__file__).parent.rglob("_core.abi3.so")
    module = ".".join([*own.parent.relative_to(CHECKOUT / "python").parts, "_core"])
    library = _kit_library()
    packages = Path(__import__("yaml").__file__).parents[1]
    path = [home / "site", CHECKOUT / "python", CHECKOUT / "tests", packages]
    start = _START.format(path=list(map(str, path)), module=module, library=str(library))
    mounts = (home, CHECKOUT, packages.resolve(), library.parent)
    return subprocess.run(
        ["node", Path(__file__).with_suffix(".mjs"), *mounts],
        input=start + code,
        cwd=CHECKOUT,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )


_START = """
import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import spec_from_loader

sys.path[1:1] = {path!r}
sys.dont_write_bytecode = True

class CompiledParts:
    def find_spec(name, path, target=None):
        if name == "yaml._yaml":
            raise ImportError("it is compiled for the desktop")
        if name == {module!r}:
            return spec_from_loader(name, ExtensionFileLoader(name, {library!r}))

sys.meta_path.insert(0, CompiledParts)
"""
