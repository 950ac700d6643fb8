"""`tilestep new` and `tilestep add`: make a project, or bring Tilestep into one."""

import os
import re
import shutil
import unicodedata
from pathlib import Path
from string import Template

from ._export import PLATFORMS, presets_for_all
from ._setup import SetupError, announce, find_project, prepare
from ._setup.install import differing_addons

KINDS = {
    "puzzle": "boxes to push onto plates",
    "rpg": "a town and a cave, with a quest, a shop and a party",
    "tower": "three floors of keys, gems and fixed fights",
}
"""The games to start from. The first is the default."""

# A game is the folder "common" and that of its kind. Their Python, and the files that hold the
# game's name, end in .in, so that no tool takes them for this package's own.
_TEMPLATE = Path(__file__).with_name("_template")
_SETTINGS = Path("project.godot")


def new(folder: str, kind: str) -> int:
    """Make a small game of one of the `KINDS` in `folder`, set it up, and print its path."""
    root = Path(folder).resolve()
    files = project_files(root.name, kind)
    _refuse_to_overwrite(root, files)
    created = [path for path in (root, *root.parents) if not path.exists()]
    try:
        for name in sorted(files.keys() - {_SETTINGS}):
            _write(root / name, files[name])
        prepare(root, import_assets=False)
    except BaseException:
        if created:
            shutil.rmtree(root, ignore_errors=True)
        raise
    # Written last: until then the folder is no project, and the same command goes on with it.
    _write(root / _SETTINGS, files[_SETTINGS])
    prepare(root)
    announce(f"ready. To play it, run `tilestep play` in {folder}")
    print(root)
    return 0


def add(folder: str | None) -> int:
    """Add the addons and the kit to a Godot project, or replace them with this version's."""
    root = find_project() if folder is None else Path(folder).resolve()
    if not (root / _SETTINGS).is_file():
        raise SetupError(f"No project.godot in {root}. `tilestep new` makes a new project.")
    # An import would write .import and .uid files beside the project's own.
    prepare(root, import_assets=False, upgrade=True)
    announce("ready. Keep .venv, .godot and addons/godot_python/bin out of version control.")
    print(root)
    return 0


def project_files(name: str, kind: str = "puzzle") -> dict[Path, bytes]:
    """The files of a new project called `name`, by their paths in it."""
    title = " ".join("".join(c if c.isprintable() else " " for c in name).split()) or "Game"
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    package = "-".join(re.findall("[a-z0-9]+", letters))
    spellings = {
        "godot_title": re.sub(r'["\\]', r"\\\g<0>", title),
        "markdown_title": re.sub(r"[\\`*_\[\]<>#&~|$]", r"\\\g<0>", title),
        "package": "game" if package in ("", "tilestep") else package,
    }
    files = {Path("export_presets.cfg"): presets_for_all(title).encode()}
    # The editor's Export dialog cannot make the folder that a preset names.
    files |= {Path("build", it, ".gdignore"): b"" for it in ("", *PLATFORMS)}
    for folder in (_TEMPLATE / "common", _TEMPLATE / kind):
        for source in filter(Path.is_file, folder.rglob("*")):
            path, content = source.relative_to(folder), source.read_bytes()
            if path.suffix == ".in":
                path = path.with_suffix("")
                content = Template(content.decode()).substitute(spellings).encode()
            # A kind's README goes before that which they share.
            files[path] = content + files.get(path, b"")
    return files


def _refuse_to_overwrite(root: Path, files: dict[Path, bytes]) -> None:
    if os.path.lexists(root / _SETTINGS):
        raise SetupError(f"{root} is a Godot project already. `tilestep add` adds Python to it.")
    in_the_way = set(differing_addons(root))
    for name, content in files.items():
        file = root / name
        if os.path.lexists(file) and not (file.is_file() and file.read_bytes() == content):
            in_the_way.add(file)
        in_the_way.update(f for f in file.parents if os.path.lexists(f) and not f.is_dir())
    if in_the_way:
        listed = "".join(f"\n  {path}" for path in sorted(in_the_way))
        raise SetupError(f"Nothing was written. Move these, or choose another folder:{listed}")


def _write(file: Path, content: bytes) -> None:
    if file.exists():
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as output:
        try:
            output.write(content)
            output.flush()
        except BaseException:
            file.unlink()
            raise
