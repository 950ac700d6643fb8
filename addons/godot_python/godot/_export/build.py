"""All that a build holds besides the engine's own files. It is made apart, then moved in."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from godot._export import copying, licences, runtime, templates
from godot._export.messages import announce
from godot._export.survey import Survey
from godot._scripts import files

ADDON = Path(__file__).parents[2]
# Lists a build's files, so that the next one replaces those and no others.
MANIFEST = Path(runtime.FOLDER, "build-files.txt")
LOADER = "libgodot_python.so"

_LOOKS_BESIDE_MODULES = re.compile(rb"\b(__file__|pkgutil|importlib\b.*\bresources)\b")


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _listed_in(folder: Path) -> set[Path]:
    manifest = folder / MANIFEST
    lines = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    return {name for name in map(Path, lines) if not name.is_absolute() and ".." not in name.parts}


def _copy_loose_files(paths: list[str], target: Path) -> None:
    """`Path(__file__).parent` must be a real folder, which a pack cannot give."""
    sources = {path.removeprefix("res://"): Path(files.real_path(path)) for path in paths}
    scripts = (file.read_bytes() for file in sources.values() if file.suffix == ".py")
    if any(map(_LOOKS_BESIDE_MODULES.search, scripts)):
        for name, source in sources.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / name)


class Build:
    def __init__(self, executable: Path, template: Path) -> None:
        self.executable, self._template = executable, template
        self._carries_engine = templates.needs_libraries(template)
        self._sizes: dict[str, int] = {}
        folder = executable.parent
        if (folder / runtime.FOLDER).exists() and not (folder / MANIFEST).exists():
            raise FileExistsError(f"{folder / runtime.FOLDER} is in the way; export elsewhere")
        self._stage = Path(tempfile.mkdtemp(prefix=".export-", dir=executable.parent))

    def prepare(self, survey: Survey) -> None:
        home, notices = self._stage / runtime.FOLDER, self._stage / licences.FOLDER
        engine_libraries = {}
        if self._carries_engine:
            announce("copying the engine's libraries")
            engine_libraries = templates.carry_libraries(self._template, self._stage)
            licences.write(notices, "Engine libraries", licences.of_libraries(engine_libraries))
        announce("copying Python and its standard library")
        binaries = runtime.copy_interpreter(home, ADDON, survey.stdlib_mentioned)
        site = home / copying.FOLDER
        copying.copy(copying.files_of_folder("godot", ADDON / "godot"), site)
        own = {"Tilestep": (ADDON / "LICENSE").read_text(encoding="utf-8")}
        licences.write(notices, "Tilestep", own)
        for each in survey.distributions:
            binaries += self._add(each.name, copying.files_of_distribution(each), site)
            licences.write(notices, each.name, licences.of_distribution(each))
        for name, source in survey.folders.items():
            binaries += self._add(name, copying.files_of_folder(name, source), site)
            if name != "tilestep":
                licences.write(notices, name, licences.of_folder(name, source))
        _copy_loose_files(survey.extra_files, home / files.LOOSE_COPY)
        libraries = runtime.carry_libraries(home, binaries, engine_libraries.keys())
        licences.write(notices, "Python", licences.of_python() | licences.of_libraries(libraries))
        licences.write(notices, "Godot", licences.of_engine())

    def _add(self, name: str, content: copying.Files, site: Path) -> list[Path]:
        announce(f"copying {name}")
        before = _size(site)
        binaries = copying.copy(content, site)
        self._sizes[name] = _size(site) - before
        return binaries

    def move_in(self) -> None:
        """Once the engine has written the program and its pack."""
        folder = self.executable.parent
        engine = _size(self.executable)
        written = [self.executable, self.executable.with_suffix(".pck"), folder / LOADER]
        if self._carries_engine:
            written.append(templates.relocate(self._template, self.executable))
        (self._stage / runtime.FOLDER / ".gdignore").touch()  # a build may lie in its project
        staged = [f.relative_to(self._stage) for f in self._stage.rglob("*") if f.is_file()]
        names = {*staged, MANIFEST, *(Path(file.name) for file in written if file.exists())}
        for name in _listed_in(folder) - names:
            if len(name.parts) > 1:  # the program of another name is another build's
                (folder / name).unlink(missing_ok=True)
        for name in staged:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(self._stage / name, folder / name)
        lines = "".join(f"{name}\n" for name in sorted(map(str, names)))
        (folder / MANIFEST).write_text(lines, encoding="utf-8")
        sizes = {
            "engine": engine,
            "engine's libraries": _size(folder / templates.FOLDER),
            "game": _size(self.executable.with_suffix(".pck")),
            "Python": _size(folder / runtime.FOLDER) - sum(self._sizes.values()),
            **self._sizes,
            "licences": _size(folder / licences.FOLDER),
        }
        for part, size in (sizes | {"total": sum(sizes.values())}).items():
            if size:
                announce(f"{part:<20}{size / 1e6:7.1f} MB")

    def discard(self) -> None:
        shutil.rmtree(self._stage, ignore_errors=True)
