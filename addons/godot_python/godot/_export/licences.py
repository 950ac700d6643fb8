"""Writes the licences of all that a build carries."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path

from godot._export import programs
from godot._export.messages import ExportError, announce
from godot._objects.classes import singleton

FOLDER = "LICENSES"

_NOTICE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def write(folder: Path, name: str, parts: Mapping[str, str]) -> None:
    """One file of headed texts. A text that several parts share stands once."""
    headings: dict[str, list[str]] = {}
    for heading, text in parts.items():
        headings.setdefault(text, []).append(heading)
    whole = "".join(
        f"==== {', '.join(names)} ====\n\n{text}\n\n" for text, names in headings.items()
    )
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.txt").write_text(whole, encoding="utf-8")
    # Debian's notices refer to the full texts by their place on its systems.
    for common in set(re.findall(r"common-licenses/([\w.-]*\w)", whole)):
        if (_COMMON / common).is_file():
            shutil.copyfile(_COMMON / common, folder / f"{common}.txt")


def of_engine() -> dict[str, str]:
    engine = singleton("Engine")
    parts = {"Godot Engine": engine.get_license_text()}
    for component in engine.get_copyright_info():
        lines = (
            f"Copyright {'; '.join(p['copyright'])}\nLicence: {p['license']}"
            for p in component["parts"]
        )
        parts[f"In Godot: {component['name']}"] = "\n".join(lines)
    return parts | {f"Licence {name}": text for name, text in engine.get_license_info().items()}


def of_python() -> dict[str, str]:
    version = "{}.{}".format(*sys.version_info)
    stdlib = sysconfig.get_path("stdlib", vars={"installed_base": sys.base_prefix})
    places = (Path(stdlib, "LICENSE.txt"), Path(f"/usr/share/doc/python{version}/copyright"))
    return {f"Python {version}": _first_text(places, "Python")}


def of_distribution(distribution: Distribution) -> dict[str, str]:
    files = [f for f in distribution.files or () if _NOTICE.search(f.name) and "py" not in f.suffix]
    parts = {str(file): _read(Path(str(distribution.locate_file(file)))) for file in files}
    metadata = distribution.metadata
    stated = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
    stated += [each for each in metadata.get_all("Classifier", []) if each.startswith("License")]
    return parts or {distribution.name: "\n".join(stated) or _first_text([], distribution.name)}


def of_folder(name: str, source: Path) -> dict[str, str]:
    """A package that is installed from its working copy has its licence in a folder above."""
    folders = [source, *source.parents][:3]
    found = (f for folder in folders for f in sorted(folder.glob("*")) if _NOTICE.match(f.name))
    return {name: _first_text(found, name)}


def of_libraries(libraries: Mapping[str, Path]) -> dict[str, str]:
    parts = {}
    prefixes = set()
    for name, path in libraries.items():
        prefix = next((each.parent for each in path.parents if each.name == "usr"), Path("/"))
        if prefix != Path("/"):
            prefixes.add(prefix)
        else:
            parts[name] = _first_text(_notices_of_installed(path), name)
    # What set-up unpacked has no record of which package a file is from, so take every library's.
    for prefix in sorted(prefixes):
        for notice in sorted(prefix.glob("usr/share/doc/*/copyright")):
            if notice.parent.name.startswith(("lib", "godot-template", "zlib")):
                parts[notice.parent.name] = _read(notice)
    return parts


def _notices_of_installed(library: Path) -> list[Path]:
    try:
        owner = programs.run("dpkg-query", "--search", f"*/{library.resolve().name}")
    except (ExportError, FileNotFoundError):
        return []
    return [Path("/usr/share/doc", owner.partition(":")[0], "copyright")]


def _first_text(files: Iterable[Path], name: str) -> str:
    if found := next((file for file in files if file.is_file()), None):
        return _read(found)
    announce(f"no licence was found for {name}; add it to {FOLDER}/ yourself")
    return "Its licence was not found when this build was made."
