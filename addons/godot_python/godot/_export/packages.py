"""The installed packages that a build needs, found without importing any."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from godot._export.builder import Description
from godot._export.imports import read_source
from godot._project import importer
from godot._project.faults import Fault
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

KIT = "tilestep"
NOT_IN_THE_KIT = ("cli", "addons")
KIT_EDITOR = "_editor"  # the folders with the kit's tools for the editor
# The kit requires this for making builds, not for running in one.
TOOLS_OF_THE_KIT = (
    *("filelock", "macholib", "packaging", "pefile", "platformdirs", "pyelftools", "pyflakes"),
    *("remotezip", "requests", "ruamel-yaml"),
)
NOT_PACKAGES = ("godot", "tests", "test", "docs", "tools", "examples", "setup", "conftest", "run")
# Parsing all of numpy would take seconds, and a name too many does no harm.
_MENTION = re.compile(
    rb"import[ \t]+([\w., \t]+)|from[ \t]+(\w+)[\w.]*[ \t]+import|"
    rb"import(?:_module|__)\(\s*['\"](\w+)"
)


class Lacking(Exception):
    """An import would fail in a build."""


def find_installed(name: str) -> ModuleSpec | None:
    parent, _, last = name.rpartition(".")
    if parent:
        spec = find_installed(parent)
        folders = spec.submodule_search_locations if spec else None
        # By its last name alone, or a namespace package would look for its parent in `sys.modules`.
        return PathFinder.find_spec(last, list(folders)) if folders else None
    finders = (getattr(each, "find_spec", None) for each in sys.meta_path)
    specs = (find(name, None) for find in finders if find and find is not importer.find_spec)
    return next(filter(None, specs), None)


class _Installed:
    def __init__(self, distribution: metadata.Distribution) -> None:
        self.distribution = distribution
        self.name = str(canonicalize_name(distribution.name or ""))
        self.site = Path(str(distribution.locate_file("")))

    @cached_property
    def files(self) -> list[str]:
        """`Distribution.files` looks at each file on disk, which takes too long."""
        record = self.distribution.read_text("RECORD")
        if record is None:
            return [str(file) for file in self.distribution.files or ()]
        return [line.rsplit(",", 2)[0].strip('"') for line in record.splitlines()]

    @cached_property
    def checkout(self) -> Path | None:
        """The folder that an editable install points to."""
        origin = json.loads(self.distribution.read_text("direct_url.json") or "{}")
        editable = origin.get("dir_info", {}).get("editable")
        return Path(url2pathname(urlsplit(origin["url"]).path)).resolve() if editable else None

    def holds(self, file: Path) -> bool:
        is_inside = file.is_relative_to(self.site)
        return is_inside and file.relative_to(self.site).as_posix() in self.files

    def top_names(self) -> set[str]:
        """Of an editable install. Not every installer lists them."""
        if listed := (self.distribution.read_text("top_level.txt") or "").split():
            return set(listed)
        own = self.name.replace("-", "_")
        names = {own}
        for file in (self.site / name for name in self.files if name.endswith(".pth")):
            for line in file.read_text("utf-8").splitlines():
                if Path(line).is_absolute() and Path(line).is_dir():
                    entries = Path(line).iterdir()
                    names |= {each.name for each in entries if (each / "__init__.py").is_file()}
        return names - set(NOT_PACKAGES)


class Packages:
    def __init__(self, root: Path, described: Description) -> None:
        self.folders: dict[str, Path] = {}
        self.absent: set[str] = set()  # what the platform requires, and this machine does not
        self._described = described
        self._declared: dict[str, bool] = {}  # whether each is for the platform
        self.faults: list[Fault] = []
        self._root = root.resolve()
        self._taken: dict[str, set[str]] = {}  # with their extras
        self._installed: dict[str, _Installed] = {}
        for each in map(_Installed, metadata.distributions()):
            self._installed.setdefault(each.name, each)

    def declare(self, text: str, path: str, line: int) -> None:
        """The kit is there for its tools too, so only an import of it brings it in."""
        requirement = _parsed(text)
        name, applies = requirement.name, _applies(requirement, self._described.markers)
        self._declared[name] = self._declared.get(name, False) or applies
        if name != KIT and applies:
            self._require(requirement, path, line, "")

    def supply(self, module: str, member: str, path: str, line: int) -> None:
        """Takes in what an import needs."""
        parts = module.split(".")
        names = [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
        if parts[0] == KIT:
            _check_kit(module, member)
        # Several distributions may share a namespace package: go down to one that is real.
        for name in [*names, f"{module}.{member}"] if member else names:
            spec = find_installed(name)
            if spec is None and canonicalize_name(name) in self._absent_names():
                return
            if spec is None:
                raise Lacking(f'"{name}" is not installed in the project\'s environment')
            if spec.origin:
                self._take_file(parts[0], Path(spec.origin), path, line)
                return
        for folder in spec.submodule_search_locations or () if spec else ():
            for file in Path(folder).rglob("*.py"):
                self._take_file(parts[0], file, path, line)

    def distributions(self) -> list[metadata.Distribution]:
        taken = (self._installed[name] for name in sorted(self._taken) if name != KIT)
        return [each.distribution for each in taken if not each.checkout]

    def standard_modules(self) -> set[str]:
        # These two name `hashlib` and `urllib`, but do without OpenSSL, which is large.
        modest = (KIT, "numpy")
        folders = [name for name in self.folders if name not in modest]
        files = [file for name in folders for file in self._files_of_folder(name)]
        for each in (self._installed[name] for name in self._taken if name not in modest):
            names = (name for name in each.files if name.endswith(".py"))
            files += [each.site / name for name in names if "/tests/" not in name]
        words = {
            word
            for file in files
            if file.is_file()
            for groups in _MENTION.findall(file.read_bytes())
            for word in re.findall(rb"(?:^|,)\s*(\w+)", b"".join(groups))
        }
        return {word.decode() for word in words} & sys.stdlib_module_names

    def _absent_names(self) -> set[str]:
        return {Requirement(text).name for text in self.absent}

    def _take_file(self, top: str, file: Path, path: str, line: int) -> None:
        installed = self._installed.values()
        if top == KIT:
            owner = self._installed.get(KIT)
        elif not (owner := next((each for each in installed if each.holds(file)), None)):
            owner = self._editable_holding(file)
        if owner and not self._declared.get(owner.name, True):
            platform = self._described.platform
            raise Lacking(f'pyproject.toml keeps "{owner.name}" out of a build for {platform}')
        if owner is None or owner.checkout or top == KIT:
            self._take_folder(top, path, line, follow=owner is None)
        if owner:
            self._require(Requirement(owner.name), path, line, "")

    def _editable_holding(self, file: Path) -> _Installed | None:
        """Neither the project nor the kit's checkout, which may hold the environment itself."""
        holders = [
            each
            for each in self._installed.values()
            if each.checkout not in (None, self._root) and each.name != KIT
            if each.checkout and file.resolve().is_relative_to(each.checkout)
        ]
        return max(holders, key=lambda each: len(str(each.checkout)), default=None)

    def _require(self, requirement: Requirement, path: str, line: int, needed_by: str) -> None:
        name = requirement.name
        installed = self._installed.get(name)
        if installed is None and not _applies(requirement, {}, self._taken.get(needed_by, {""})):
            self.absent.add(str(requirement).partition(";")[0].strip())
            return
        if installed is None:
            who = f'"{needed_by}" requires "{name}", which' if needed_by else f'"{name}"'
            message = f"{who} is not installed in the project's environment"
            self.faults.append(Fault(path, line, 1, message))
            return
        extras = {"", *(() if name == KIT else requirement.extras)} - self._taken.get(name, set())
        if not extras:
            return
        self._taken.setdefault(name, set()).update(extras)
        if name == KIT:
            self._take_folder(KIT, path, line, follow=False)
        elif installed.checkout:
            for top in sorted(installed.top_names()):
                self._take_folder(top, path, line, follow=False)
        for text in installed.distribution.requires or ():
            try:
                needed = _parsed(text)
                applies = _applies(needed, self._described.markers, extras)
            except (ValueError, LookupError) as error:
                self.faults.append(Fault(path, line, 1, f'in the package "{name}": {error}'))
                continue
            is_tool = name == KIT and needed.name in TOOLS_OF_THE_KIT
            if not is_tool and applies:
                self._require(needed, path, line, name)

    def _take_folder(self, top: str, path: str, line: int, follow: bool) -> None:
        """With `follow`, for code that no distribution speaks for, what it imports comes too."""
        spec = None if top in self.folders or importer.find_spec(top, None) else find_installed(top)
        if spec is None:
            return
        places = [Path(each) for each in spec.submodule_search_locations or [spec.origin or ""]]
        # Of a namespace package, the installed parts come with their distributions.
        sites = {each.site for each in self._installed.values()}
        self.folders[top] = min(
            places, key=lambda place: (not place.exists(), place.parent in sites)
        )
        if top == KIT:
            return
        for file in self._files_of_folder(top):
            source = read_source(str(file), file)
            self.faults += source.faults
            for each in source.imports if follow else ():
                first = each.module.partition(".")[0]
                if first in ("", "godot", "_godot") or first in sys.stdlib_module_names:
                    continue
                for member in each.names or ("",):
                    with suppress(Lacking):
                        self.supply(each.module, member, path, line)

    def _files_of_folder(self, top: str) -> Iterator[Path]:
        place = self.folders[top]
        skipped = {"tests", *((*NOT_IN_THE_KIT, KIT_EDITOR) if top == KIT else ())}
        for file in place.rglob("*.py") if place.is_dir() else [place]:
            if file.suffix == ".py" and skipped.isdisjoint(file.relative_to(place).parts):
                yield file


def _parsed(text: str) -> Requirement:
    try:
        requirement = Requirement(text)
    except (
        InvalidRequirement
    ):  # older packages write versions such as `(>dev)`, and one is installed
        requirement = Requirement(re.sub(r"^([^;]*?)\s*[(<>=!~][^;]*", r"\1", text))
    requirement.name = canonicalize_name(requirement.name)
    return requirement


def _applies(
    requirement: Requirement, markers: dict[str, str], extras: Iterable[str] = ("",)
) -> bool:
    """Where `markers` has no value, this machine's counts."""
    condition = requirement.marker
    return not condition or any(condition.evaluate({**markers, "extra": each}) for each in extras)


def _check_kit(module: str, member: str) -> None:
    part = [*module.split("."), member][1]
    if part in NOT_IN_THE_KIT:
        raise Lacking(f'"{KIT}.{part}" is for making games, and no build has it')
    if find_installed(KIT) and not find_installed(module):
        raise Lacking(f'the kit has no module "{module}"')
