"""The licences of all that a build carries, with each part's version and source."""

import gzip
import json
import re
import shutil
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from .._setup import SetupError, announce
from .._setup.steps import run

FOLDER = "LICENSES"
INDEX = "SOURCES.txt"

_NOTICE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")
_UNKNOWN = "not known"
_INDEX_HEAD = """\
The parts of this build, each with its version, the file here that has its licence, and where its
source code is. Libraries are separate files, which you may replace with your own builds of them.
"""
# Where Debian's package is not named after the library.
_DEBIAN_PACKAGES = {
    "libc6": r"ld-linux.*|lib(c|m|mvec|dl|rt|util|pthread|resolv|anl)",
    "zlib1g": "libz",
}


class Part(NamedTuple):
    """Something in a build that has a licence."""

    name: str
    version: str
    source: str
    texts: Mapping[str, str]  # by their headings


def write(folder: Path, files: Mapping[str, Iterable[Part]]) -> None:
    """Write each file with the texts of its parts, and one list of all the parts."""
    folder.mkdir(exist_ok=True)
    index: dict[str, None] = {}
    for name, parts in files.items():
        headings: dict[str, dict[str, None]] = {}  # a text that several parts share stands once
        for part in parts:
            entry = f"{part.name} {part.version}\n  licence: {name}.txt\n  source: {part.source}\n"
            index[entry] = None
            for heading, text in part.texts.items():
                headings.setdefault(text, {})[heading] = None
        whole = "".join(f"==== {', '.join(h)} ====\n\n{text}\n\n" for text, h in headings.items())
        (folder / f"{name}.txt").write_text(whole, encoding="utf-8")
        # Debian's notices refer to the full texts by their place on its systems.
        for common in set(re.findall(r"common-licenses/([\w.-]*\w)", whole)):
            if (_COMMON / common).is_file():
                shutil.copyfile(_COMMON / common, folder / f"{common}.txt")
    (folder / INDEX).write_text("\n".join([_INDEX_HEAD, *index]), encoding="utf-8")


def of_conda_package(folder: Path) -> Part:
    """From the records that an unpacked package has of itself."""
    info = folder / "info"
    index, about = (json.loads((info / f"{n}.json").read_bytes()) for n in ("index", "about"))
    title = f"{index['name']} {index['version']}"
    files = sorted(f for f in info.glob("licenses/**/*") if f.is_file())
    texts = {
        f"{title}: {file.name}": _read(file)
        for file in files
        if file.suffix.lower() not in (".docx", ".rtf")
    }
    recipes = (info / "recipe" / name for name in ("rendered_recipe.yaml", "meta.yaml"))
    recipe = "".join(_read(file) for file in recipes if file.exists())
    archive = re.search(r"^ *source:\n(?:.*\n){0,8}?.*?(https?://\S+)", recipe, re.MULTILINE)
    source = archive[1] if archive else about.get("dev_url") or about.get("home") or _UNKNOWN
    stated = f"{about.get('summary', '')}\nLicence: {index.get('license', _UNKNOWN)}".strip()
    version = f"{index['version']} (conda-forge's build {index['build']})"
    return Part(index["name"], version, source, {title: stated, **texts})


def of_distribution(distribution: Distribution) -> Part:
    """The libraries inside a wheel have their notices and sources in its own licence."""
    files = [f for f in distribution.files or () if _NOTICE.search(f.name) and "py" not in f.suffix]
    texts = {str(file): _read(Path(str(distribution.locate_file(file)))) for file in files}
    about, name = distribution.metadata, distribution.name
    stated = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
    stated += [each for each in about.get_all("Classifier", []) if each.startswith("License")]
    links = [each.partition(",") for each in about.get_all("Project-URL", [])]
    code = [url.strip() for label, _, url in links if re.search("(?i)source|repos|github", label)]
    homes = [*about.get_all("Home-page", []), *(url.strip() for _, _, url in links)]
    source = next(iter([*code, *homes]), _UNKNOWN)
    if not distribution.read_text("direct_url.json"):
        source = f"the release {distribution.version} of {name} on PyPI; {source}"
    inside = [f.name for f in distribution.files or () if f.parent.name.endswith("libs")]
    version = distribution.version + (f", with {', '.join(sorted(inside))}" if inside else "")
    return Part(name, version, source, texts or {name: "\n".join(stated) or _first_text([], name)})


def of_folder(name: str, source: Path) -> Part:
    """A package that is installed from its working copy has its licence in a folder above."""
    folders = [source, *source.parents][:3]
    found = (f for folder in folders for f in sorted(folder.glob("*")) if _NOTICE.match(f.name))
    return Part(name, "(a working copy)", "the game's author", {name: _first_text(found, name)})


def of_system_libraries(libraries: Mapping[str, Path]) -> list[Part]:
    """Of libraries that Debian's packages hold, whether installed or unpacked by set-up."""
    held: dict[Path, list[str]] = {}
    parts = []
    for name, path in sorted(libraries.items()):
        if documents := _documents_of(name, path):
            held.setdefault(documents, []).append(name)
        else:
            parts.append(
                Part(name, f"(version {_UNKNOWN})", _UNKNOWN, {name: _first_text([], name)})
            )
    return parts + [_of_debian_package(folder, names) for folder, names in held.items()]


def _documents_of(name: str, path: Path) -> Path | None:
    prefix = next((each.parent for each in path.parents if each.name == "usr"), Path("/"))
    if prefix == Path("/"):
        try:
            owner = run("dpkg-query", "--search", f"*/{path.resolve().name}", failure="")
        except SetupError:
            return None
        return Path("/usr/share/doc", owner.partition(":")[0])
    # What set-up unpacked has no record of its files, but a package is named after its library.
    stem = name.partition(".so")[0]
    folders = sorted(prefix.glob("usr/share/doc/*/"))
    for package, pattern in _DEBIAN_PACKAGES.items():
        if re.fullmatch(pattern, stem):
            return prefix / "usr/share/doc" / package
    stem = stem.lower().replace("_", "-")
    for length in range(len(stem), len("libx"), -1):  # libicuuc is in libicu78
        named = re.compile(rf"{re.escape(stem[:length])}-?(\d.*)?")
        if found := next((folder for folder in folders if named.fullmatch(folder.name)), None):
            return found
    return None


def _of_debian_package(documents: Path, libraries: list[str]) -> Part:
    logs = [documents / name for name in ("changelog.Debian.gz", "changelog.gz")]
    log = next((gzip.decompress(file.read_bytes()) for file in logs if file.exists()), b"")
    texts = {documents.name: _first_text([documents / "copyright"], documents.name)}
    title = f"{documents.name} ({', '.join(libraries)})"
    if not (newest := re.match(rb"(\S+) \((\S+)\)", log)):
        return Part(title, f"(version {_UNKNOWN})", _UNKNOWN, texts)
    package, version = newest[1].decode(), newest[2].decode()
    return Part(title, version, f"https://snapshot.debian.org/package/{package}/{version}/", texts)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _first_text(files: Iterable[Path], name: str) -> str:
    if found := next((file for file in files if file.is_file()), None):
        return _read(found)
    announce(f"no licence was found for {name}; add it to {FOLDER}/ yourself")
    return "Its licence was not found when this build was made."
