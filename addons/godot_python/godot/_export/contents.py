"""Which of the project's files belong in a build."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from godot._api.singletons import singleton
from godot._export.builder import Description
from godot._project.faults import Fault

RES = "res://"
PYPROJECT = "res://pyproject.toml"
BINDING = "addons/godot_python/"
EXTENSION = BINDING + "godot_python.gdextension"
_TABLE = "under [tool.godot_python] in pyproject.toml"
_EXCLUDED = f'it matches "exclude" {_TABLE}'
_LOADERS = {"libgodot_python.so", "godot_python.dll"}
_PROGRAMS = (".x86_64", ".arm64", ".exe")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def _trimmed(glob: str) -> str:
    return re.sub(r"^(res://|\./)", "/", glob.strip().replace("\\", "/"))


def _translate(glob: str) -> str:
    """As in `.gitignore`: a bare name matches at any depth, and a folder takes all in it."""
    glob = _trimmed(glob)
    pattern = "" if "/" in glob.rstrip("/") else _WILDCARDS["**/"]
    for part in re.findall(r"\*\*/|\*\*|\[!?[\w-]+\]|.", re.sub(r"\*{3,}", "**", glob.strip("/"))):
        if part in _WILDCARDS:
            pattern += _WILDCARDS[part]
        else:
            pattern += part.replace("!", "^") if len(part) > 1 else re.escape(part)
    return pattern + ("/.*" if glob.endswith("/") else "(?:/.*)?")


def _matcher(globs: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(map(_translate, globs)) or "(?!)", flags | re.DOTALL)


# No pattern of the project's brings these in.
_NEVER = _matcher(["__pycache__/", "*.pyc", "*.uid", "*.import", ".gdignore", "/project.godot"])
_RULES = {
    reason: _matcher(globs.split(), re.IGNORECASE)
    for reason, globs in {
        "it is a test": "tests/ test_*.py conftest.py",
        "it is a tool": "/tools/ /run.py /setup.py /noxfile.py /Makefile /justfile /Dockerfile",
        "it is a cache or a backup": "*.egg-info/ node_modules/ /htmlcov/ *~ *.bak *.orig *.tmp "
        "*.swp *.log Thumbs.db desktop.ini",
        "it is an earlier build": "*.x86_64 *.arm64 *.whl /dist/*.tar.gz /dist/*.zip /build/*.zip "
        "/build/lib/ /build/lib.*/ /build/bdist.*/",
        "it is documentation": "/docs/ /*.md /*.rst README README.md README.txt README.rst "
        "/CHANGELOG /CHANGELOG.txt /LICEN[SC]E /LICEN[SC]E.txt /COPYING /mkdocs.yml",
        "it describes the project": "pyproject.toml /*.lock /pylock*.toml /requirements*.txt "
        "/setup.cfg /MANIFEST.in /Pipfile /pytest.ini /tox.ini /mypy.ini /ruff.toml *.pyi "
        "/pyrightconfig.json /export_presets.cfg /override.cfg *.code-workspace",
        "it is source art": "*.ase *.aseprite *.kra *.psd *.xcf *.blend[0-9]",
    }.items()
}
# The engine copies the libraries that an extension names, and none can be loaded from a pack.
_LIBRARY = _matcher(["*.so", "*.so.[0-9]*", "*.dll", "*.dylib", "*.framework/"])


class Contents:
    def __init__(self, root: Path, pyproject: Description) -> None:
        self.root = root
        self.shipped: set[str] = set()
        self.verbatim: set[str] = set()  # of those, what the engine cannot be left to pack
        self.left_out: dict[str, str] = {}  # with the reasons
        self.faults: list[Fault] = []
        self._resources = {
            str(each) for each in singleton("ResourceLoader").get_recognized_extensions_for_type("")
        } - {"py", "json"}

        include, exclude = self._globs(pyproject.include), self._globs(pyproject.exclude)
        self._named = [re.split(r"[*?[]", _trimmed(glob).lstrip("/"))[0] for glob, _ in include]
        included, excluded = (_matcher(glob for glob, _ in each) for each in (include, exclude))
        found = list(self._walk("", "", False, frozenset()))
        for name, reason, hidden in found:
            self._sort(name, reason, hidden, included, excluded)
        for glob, line in include:
            matcher = _matcher([glob])
            if not any(matcher.fullmatch(name) for name, _, _ in found):
                self._refuse(line, f'"{glob}" matches no file of the project')

    def on_disk(self, path: str) -> Path:
        return self.root / path.removeprefix(RES)

    def leave_out(self, folder: str, reason: str) -> None:
        paths = {path for path in self.shipped if path.startswith(folder)}
        self.shipped -= paths
        self.verbatim -= paths
        self.left_out.update(dict.fromkeys(paths, reason))

    def why_left_out(self, path: str) -> str:
        """For a file or folder that is there but not shipped: the reason, and what to do."""
        inside = (why for each, why in self.left_out.items() if each.startswith(path))
        reason = self.left_out.get(path) or next(inside, "the editor does not see it")
        advice = "" if reason == _EXCLUDED else f'; to ship it, add it to "include" {_TABLE}'
        return f"{path} stays out of a build, as {reason}{advice}"

    def _refuse(self, line: int, message: str) -> None:
        self.faults.append(Fault(PYPROJECT, line, 1, message))

    def _globs(self, globs: list[tuple[str, int]]) -> list[tuple[str, int]]:
        valid = []
        for glob, line in globs:
            try:
                _matcher([glob])
            except re.error as error:
                self._refuse(line, f'"{glob}" is not a pattern: {error.msg}')
                continue
            if not _trimmed(glob).strip("/") or ".." in _trimmed(glob).split("/"):
                self._refuse(line, f'"{glob}" does not name files inside the project')
            else:
                valid.append((glob, line))
        return valid

    def _walk(
        self, folder: str, reason: str, hidden: bool, above: frozenset[str]
    ) -> Iterator[tuple[str, str, bool]]:
        """Each file, with what its folder holds against it, and whether the editor overlooks it."""
        real = os.path.realpath(self.root / folder)
        if real in above or not os.access(real, os.R_OK | os.X_OK):
            return
        entries = {entry.name: entry for entry in os.scandir(real)}
        if folder:
            dotted = Path(folder).name.startswith(".")
            if dotted or ".gdignore" in entries or "project.godot" in entries:
                hidden = True
                if not any(f"{named}/".startswith(folder) for named in self._named):
                    return
            if "pyvenv.cfg" in entries or "CACHEDIR.TAG" in entries:
                reason = "it is in an environment or a cache"
            elif entries.keys() & _LOADERS or (folder.endswith(".app/") and "Contents" in entries):
                reason = "it is an earlier build"
        for name, entry in entries.items():
            if entry.is_dir():
                yield from self._walk(f"{folder}{name}/", reason, hidden, above | {real})
            elif entry.is_file():
                built = name.endswith(".pck") and any(name[:-4] + e in entries for e in _PROGRAMS)
                why = "it is an earlier build" if built else reason
                yield folder + name, why, hidden or name.startswith(".")

    def _sort(
        self,
        name: str,
        reason: str,
        hidden: bool,
        included: re.Pattern[str],
        excluded: re.Pattern[str],
    ) -> None:
        path = RES + name
        if name == EXTENSION or _NEVER.fullmatch(name):
            return
        dotted = Path(name).name.startswith(".")  # such as `.env`: no wildcard takes it along
        wanted = bool(included.fullmatch(name)) and (not dotted or name in self._named)
        if name.startswith(BINDING):
            reason = "only the editor needs it"
        elif excluded.fullmatch(name):
            reason = _EXCLUDED
        elif wanted:
            reason = ""
        elif hidden or _LIBRARY.fullmatch(name):
            return
        elif not reason:
            reason = next((why for why, rule in _RULES.items() if rule.fullmatch(name)), "")
        if reason:
            self.left_out[path] = reason
            return
        self.shipped.add(path)
        if hidden or self._is_data(name, wanted):
            self.verbatim.add(path)

    def _is_data(self, name: str, wanted: bool) -> bool:
        settings = self.root / f"{name}.import"
        if not settings.is_file():
            return name.rpartition(".")[2].lower() not in self._resources
        text = settings.read_bytes()
        if b'importer="keep"' in text:
            return False
        # The editor takes every CSV file for a table of translations, a level too.
        return wanted or b'importer="csv_translation"' in text
