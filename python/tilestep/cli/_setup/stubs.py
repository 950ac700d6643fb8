"""Put the type stubs of `godot` where type checkers look: among the environment's packages."""

import json
import shutil
import tempfile
from pathlib import Path

from .. import _stubs
from .engine import dump_api
from .host import host
from .runtime import Runtime
from .steps import Stamp, announce, identity


def write_if_stale(venv: Path, engine: Path) -> None:
    """Write the `godot-stubs` package, unless this engine and this writer already have."""
    stamp = Stamp(venv / "godot_python" / "stubs.stamp")
    inputs = (identity(engine), [file.read_bytes() for file in _stubs.sources()])
    if stamp.matches(inputs) and any(venv.glob(f"{host.VENV_PACKAGES}/godot-stubs/__init__.pyi")):
        return
    announce("writing type stubs")
    stamp.clear()
    with tempfile.TemporaryDirectory(prefix="tilestep-stubs-") as scratch:
        dump_api(engine, Path(scratch), with_docs=True)
        api = json.loads(Path(scratch, "extension_api.json").read_bytes())
    folder = Runtime.of(venv / host.VENV_PYTHON).packages / "godot-stubs"
    files = _stubs.stub_files(api)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    stamp.record(inputs)
