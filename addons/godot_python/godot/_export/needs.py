"""Follows each import in the project's code to where a build would get it from."""

import ast
import sys
from importlib.util import resolve_name

from godot._export.builder import Description
from godot._export.contents import Contents
from godot._export.imports import Import, Source, When, may_define
from godot._export.packages import Lacking, Packages, find_installed
from godot._project import importer
from godot._project.faults import Fault

ALWAYS_THERE = ("godot", "_godot", "__main__")
# Modules of the standard library that are only a front for one that is left out.
FRONTS = {"dbm.gnu": "_gdbm", "dbm.ndbm": "_dbm"}


class Needs:
    def __init__(
        self,
        contents: Contents,
        packages: Packages,
        sources: dict[str, Source],
        described: Description,
    ) -> None:
        self.standard: set[str] = set()
        self.foreign: set[str] = set()  # the imports that surely run, as "module member"
        self._described = described
        self.faults: list[Fault] = []
        self._contents = contents
        self._packages = packages
        self._sources = sources

    def follow(self, path: str) -> None:
        source = self._sources[path]
        self.faults += source.faults
        if any(
            isinstance(node, ast.keyword) and node.arg == "ssl" for node in ast.walk(source.tree)
        ):
            self.standard.add("ssl")  # as in `asyncio.open_connection(host, ssl=True)`
        for each in source.imports:
            for name in each.names or ("",):
                try:
                    self._supply(_absolute(each, path), "" if name == "*" else name, path, each)
                except Lacking as error:
                    if each.when is When.ALWAYS:
                        self.faults.append(Fault(path, each.line, each.column, str(error)))

    def _supply(self, module: str, member: str, path: str, where: Import) -> None:
        top = module.partition(".")[0]
        if top in ALWAYS_THERE:
            return
        if importer.find_spec(top, None):
            self._check_own(module, member)
            return
        if top in sys.stdlib_module_names or top in self._described.lacking:
            _check_standard(module, member, self._described)
            self.standard.add(top)
        else:
            if not find_installed(top):
                self._explain_hidden(top)
            self._packages.supply(module, member, path, where.line)
        if where.when is When.ALWAYS:
            self.foreign.add(f"{module} {member}".strip())

    def _explain_hidden(self, top: str) -> None:
        for root in importer.ROOTS:
            if self._contents.on_disk(f"{root}{top}/.gdignore").exists():
                raise Lacking(f'cannot import "{top}": {root}{top}/ has a .gdignore file')

    def _check_own(self, module: str, member: str) -> None:
        parts = module.split(".")
        source, folder = None, None
        for count in range(1, len(parts) + 1):
            name = ".".join(parts[:count])
            found = _find_own(name, folder) if folder or count == 1 else None
            if found is None:
                raise Lacking(f'the project has no module "{name}"')
            source, folder = found
            self._check_shipped(name, source, folder)
        if not member or not folder or member.startswith("__"):
            return
        defined = source is not None and may_define(self._sources[source], member, module)
        if defined:
            return
        if not (found := _find_own(f"{module}.{member}", folder)):
            raise Lacking(f'the project has no module "{module}.{member}"')
        self._check_shipped(f"{module}.{member}", *found)

    def _check_shipped(self, name: str, source: str | None, folder: str | None) -> None:
        shipped, path = self._contents.shipped, source or folder or ""
        if path not in shipped and (source or not any(each.startswith(path) for each in shipped)):
            raise Lacking(f'cannot import "{name}": {self._contents.why_left_out(path)}')


def _absolute(each: Import, path: str) -> str:
    if not each.module.startswith("."):
        return each.module
    name = importer.module_name(path)
    package = name if path.endswith("/__init__.py") else name.rpartition(".")[0]
    try:
        return resolve_name(each.module, package)
    except ImportError:
        raise Lacking(f'"{each.module}" reaches above the top package of "{name}"') from None


def _find_own(name: str, parent: str | None) -> tuple[str | None, str | None] | None:
    """A module's file, if it has one, and its folder, if it is a package."""
    spec = importer.find_spec(name, [parent] if parent else None)
    if spec is None:
        return None
    if isinstance(spec.loader, importer.AliasLoader):
        stem = f"{parent}{name.rpartition('.')[2]}"
        if importer.find_spec("res.__init__", [f"{stem}/"]):
            return f"{stem}/__init__.py", f"{stem}/"
        return f"{stem}.py", None
    return spec.origin, next(iter(spec.submodule_search_locations or ()), None)


def _check_standard(module: str, member: str, described: Description) -> None:
    top = module.partition(".")[0]
    for name in (top, module, f"{module}.{member}"):
        if FRONTS.get(name, name) in described.lacking:
            raise Lacking(f'no build for {described.platform} has the standard module "{name}"')
    if module in described.own_modules:
        return
    if not (find_installed(module) or module in sys.modules or _is_made_by_its_parent(module)):
        raise Lacking(f'this Python has no module "{module}"')


def _is_made_by_its_parent(module: str) -> bool:
    """As `os.path` is."""
    parent = find_installed(module.rpartition(".")[0]) if "." in module else None
    return parent is not None and parent.submodule_search_locations is None
