"""Put the type stubs of `godot` where type checkers look: among the environment's packages."""

import hashlib
import json
import shutil
from pathlib import Path

from .. import _stubs
from .engine import dump_api
from .host import host
from .runtime import Runtime
from .steps import Stamp, announce, cached, identity

_PACKAGE = "godot-stubs"


def write_if_stale(venv: Path, engine: Path) -> None:
    """Write the `godot-stubs` package, unless this engine and this writer already have."""
    stamp = Stamp(venv / "godot_python" / "stubs.stamp")
    inputs = (identity(engine), [file.read_bytes() for file in _stubs.sources()])
    if stamp.matches(inputs) and any(venv.glob(f"{host.VENV_PACKAGES}/{_PACKAGE}/__init__.pyi")):
        return
    announce("writing type stubs")
    stamp.clear()
    digest = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:16]
    written = cached(f"stubs/{digest}", lambda folder: _write(engine, folder)) / _PACKAGE
    folder = Runtime.of(venv / host.VENV_PYTHON).packages / _PACKAGE
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(written, folder)
    stamp.record(inputs)


def _write(engine: Path, folder: Path) -> None:
    """This takes seconds, and gives the same files for every project."""
    dump_api(engine, folder, with_docs=True)
    dump = folder / "extension_api.json"
    (folder / _PACKAGE).mkdir()
    for name, text in _stubs.stub_files(json.loads(dump.read_bytes())).items():
        (folder / _PACKAGE / name).write_text(text, encoding="utf-8")
    dump.unlink()
