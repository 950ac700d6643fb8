"""Emscripten, and the native Python 3.13 and build tools that cross-compiling needs."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from .._setup.steps import SetupError, run
from .stages import stage

PYTHON_VERSION = "3.13"
# Godot compiles its side modules with these, and so must whatever shares their memory.
COMPILE = ("-fPIC", "-sSUPPORT_LONGJMP=wasm", "-Wno-version-check")
# A side module that exports what its sources mark as public.
LINK = ("-sSIDE_MODULE=1", "-sWASM_BIGINT", "-Wno-version-check")

_TOOLS = (f"python={PYTHON_VERSION}", "pip", "make", "pkg-config", "ninja")
_PYTHON_TOOLS = ("cython>=3.1,<4", "unearth>=0.19,<1")
_EMSCRIPTEN = "emscripten=4.0.9"
# That package asks for Binaryen 117, which cannot read what its own compiler writes.
_BINARYEN = "binaryen=121"


@dataclass(frozen=True, slots=True)
class Toolchain:
    """The programs that build for the web."""

    python: Path
    environment: dict[str, str]
    #: Emscripten's version. All that it has built is built again when this changes.
    version: str
    jobs: int

    @classmethod
    def install(cls, jobs: int) -> "Toolchain":
        """Fetch what is missing. An emsdk that is active in this shell is used as it is."""
        tools = _conda("tools", *_TOOLS)
        python = tools / "bin" / "python"

        def add_python_tools(_folder: Path) -> None:
            failure = "The build tools could not be installed:"
            run(python, "-m", "pip", "install", *_PYTHON_TOOLS, failure=failure)

        stage("python-tools", (_TOOLS, _PYTHON_TOOLS), add_python_tools, "fetching Cython")
        environment = {"PYTHONPATH": "", "CFLAGS": "", "CXXFLAGS": "", "LDFLAGS": ""}
        if emsdk := os.environ.get("EMSDK"):
            emscripten = Path(emsdk, "upstream", "emscripten")
        else:
            emscripten = _conda("emscripten", _EMSCRIPTEN) / "bin"
            environment["EM_BINARYEN_ROOT"] = str(_conda("binaryen", _BINARYEN))
        path = [str(tools / "bin"), str(emscripten), os.environ.get("PATH", "")]
        environment["PATH"] = os.pathsep.join(path)
        listed = (emscripten / "emcc").resolve().with_name("emscripten-version.txt")
        if not listed.exists():
            raise SetupError(f"There is no Emscripten in {emscripten}. Unset EMSDK to fetch one.")
        return cls(python, environment, listed.read_text("utf-8").strip('"\n'), jobs)

    def run(self, *command: str | Path, cwd: Path, **variables: str) -> str:
        """Run one step of a build, with Emscripten on the path."""
        failure = f"The web runtime did not build: {Path(command[0]).name} failed in {cwd}:"
        return run(*command, failure=failure, cwd=cwd, env={**self.environment, **variables})


def _conda(name: str, *packages: str) -> Path:
    def create(folder: Path) -> None:
        program = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not program:
            raise SetupError(
                "Building the web runtime takes its tools from conda-forge. Install micromamba, "
                "mamba or conda, or install a wheel of tilestep-web that was built elsewhere."
            )
        shutil.rmtree(folder)
        options = ("--yes", "--quiet", "--override-channels", "--channel", "conda-forge")
        failure = f"{packages[0]} could not be installed:"
        run(program, "create", *options, "--prefix", folder, *packages, failure=failure)

    return stage(name, packages, create, f"fetching {', '.join(packages)} from conda-forge")
