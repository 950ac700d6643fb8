"""Put the type stubs of `godot` where type checkers look: among the environment's packages."""

import json
import shutil
import tempfile
from pathlib import Path

from .. import _stubs
from .engine import dump_api
from .steps import Stamp, announce, identity, run

_QUESTION = "import sysconfig; print(sysconfig.get_path('purelib'))"


def write_if_stale(venv: Path, engine: Path) -> None:
    """Write the `godot-stubs` package, unless this engine and this writer already have."""
    stamp = Stamp(venv / "godot_python" / "stubs.stamp")
    inputs = (identity(engine), [file.read_bytes() for file in _stubs.sources()])
    if stamp.matches(inputs) and any(venv.glob("lib/*/site-packages/godot-stubs/__init__.pyi")):
        return
    announce("writing type stubs")
    stamp.clear()
    with tempfile.TemporaryDirectory(prefix="tilestep-stubs-") as scratch:
        dump_api(engine, Path(scratch), with_docs=True)
        api = json.loads(Path(scratch, "extension_api.json").read_bytes())
    python = venv / "bin" / "python"
    packages = run(python, "-I", "-c", _QUESTION, failure=f"{python} does not run:")
    folder = Path(packages.splitlines()[-1], "godot-stubs")
    files = _stubs.stub_files(api)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    stamp.record(inputs)
