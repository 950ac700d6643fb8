"""`tilestep web-runtime`: build the web runtime, and pack it as the wheel `tilestep-web`."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from . import runtime

_SUMMARY = "Python, numpy and Tilestep's own libraries, compiled for games on the web"


def build_runtime(folder: str, jobs: int) -> int:
    """Write the wheel into `folder`, and print its path."""
    print(write_wheel(runtime.build(jobs), Path(folder).expanduser().resolve()))
    return 0


def write_wheel(built: runtime.WebRuntime, folder: Path) -> Path:
    """Its files are data to the Python that installs it, so one wheel serves every system."""
    stem = f"{runtime.PACKAGE}-{metadata.version('tilestep')}"
    about = f"Name: tilestep-web\nVersion: {metadata.version('tilestep')}\nSummary: {_SUMMARY}\n"
    files = {
        f"{runtime.PACKAGE}/{file.relative_to(built.folder).as_posix()}": file.read_bytes()
        for file in sorted(built.folder.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }
    texts = {
        f"{runtime.PACKAGE}/__init__.py": f'"""{_SUMMARY}."""\n',
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\n{about}",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files |= {name: text.encode() for name, text in texts.items()}
    files[f"{stem}.dist-info/RECORD"] = _record_of(files, f"{stem}.dist-info/RECORD")
    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"{stem}-py3-none-any.whl"
    unfinished = wheel.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return unfinished.replace(wheel)


def _record_of(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        rows.writerow((name, f"sha256={digest.decode()}", len(content)))
    rows.writerow((own_name, "", ""))
    return text.getvalue().encode()
