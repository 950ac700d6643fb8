"""Imports the project's modules through the engine, so that a pack serves as well as a folder.

A file has one module name: its path from the first root that holds it. A file that this would give
no name, or one of the standard library's (`res://platform.py`), is named from `res.` instead.
Importing it by any other route gives the same module.
"""

import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from godot._project import files

import _godot

ROOTS = ("res://python/", "res://")
FALLBACK = "res"
_DOT = "\N{ONE DOT LEADER}"  # stands for a dot in the name of a file or folder

# Each is told the file name and the source of code that is about to run.
on_compiled: list[Callable[[str, str], None]] = []


def compiled(source: str, filename: str) -> CodeType:
    code = compile(source, filename, "exec", dont_inherit=True)
    for listener in on_compiled:
        listener(filename, source)
    return code


# The files whose modules are being run, and who is told when one has ended.
running: list[str] = []
on_imported: list[Callable[[], None]] = []


class SourceLoader:
    """Runs one file. Nothing is cached, so a script that was just saved is never stale."""

    def __init__(self, path: str) -> None:
        self.path = path

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_source(self, name: str = "") -> str:
        return files.read_text(self.path)

    def get_code(self, name: str = "") -> CodeType:
        return compiled(self.get_source(), files.real_path(self.path))

    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, name: str) -> object:
        from importlib.readers import FileReader

        return FileReader(SourceFileLoader(name, files.real_path(self.path)))

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = files.real_path(self.path)
        running.append(self.path)
        try:
            exec(self.get_code(), vars(module))
        finally:
            running.remove(self.path)
        for listener in on_imported:
            listener()


class AliasLoader:
    """Gives a file that is imported by another name the module that it already has."""

    def __init__(self, name: str) -> None:
        self.name = name

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self.name)


def _source_of(stem: str) -> str | None:
    return next(
        (path for path in (f"{stem}/__init__.py", f"{stem}.py") if files.is_file(path)), None
    )


def _root_of(name: str) -> str | None:
    """The root from which a top-level name is imported, if it is the project's."""
    if name in sys.stdlib_module_names or name in ("godot", "_godot", FALLBACK):
        return None
    file_name = name.replace(_DOT, ".")
    roots = [root for root in ROOTS if not files.is_file(f"{root}{file_name}/.gdignore")]
    if root := next((root for root in roots if _source_of(root + file_name)), None):
        return root
    # As anywhere in Python, a bare folder gives way to a real package of its name.
    root = next((root for root in roots if files.is_folder(root + file_name)), None)
    installed = PathFinder.find_spec(name) if root else None
    return None if installed and installed.origin else root


def module_name(path: str) -> str:
    stem = path.removesuffix(".py").removesuffix("/__init__")
    for root in ROOTS:
        parts = stem.removeprefix(root).replace(".", _DOT).split("/")
        if stem.startswith(root) and _root_of(parts[0]) == root:
            return ".".join(parts)
    return ".".join([FALLBACK, *stem.removeprefix("res://").replace(".", _DOT).split("/")])


def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
    if name == FALLBACK:
        return _spec(name, None, "res://")
    parent = _root_of(name) if path is None else next(iter(path), "")
    if not parent or not parent.startswith("res://"):
        return None
    stem = parent + name.rpartition(".")[2].replace(_DOT, ".")
    source = _source_of(stem)
    if source is None:
        return _spec(name, None, f"{stem}/") if files.is_folder(stem) else None
    if (proper := module_name(source)) != name:
        return ModuleSpec(name, AliasLoader(proper))  # type: ignore[arg-type]
    return _spec(name, source, f"{stem}/" if source.endswith("/__init__.py") else None)


class _Finder:
    find_spec = staticmethod(find_spec)


class _Listing:
    """Lets `pkgutil.iter_modules` look into a package of the project."""

    def __init__(self, folder: str) -> None:
        if not folder.startswith("res://"):
            raise ImportError("not a folder of the project", path=folder)
        self._folder = folder

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        return find_spec(name, [self._folder])

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        for name in files.names_in(self._folder):
            if name.endswith(".py") and name != "__init__.py":
                yield prefix + name.removesuffix(".py"), False
            elif files.is_file(f"{self._folder}{name}/__init__.py"):
                yield prefix + name, True


def _spec(name: str, source: str | None, folder: str | None) -> ModuleSpec:
    spec = ModuleSpec(name, SourceLoader(source) if source else None, origin=source)  # type: ignore[arg-type]
    spec.submodule_search_locations = [folder] if folder else None
    return spec


def install() -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
    sys.path_hooks.insert(0, _Listing)
    if files.project_folder():
        _godot.set_project_folder(files.project_folder())


def path_of(module: object) -> str | None:
    """The `res://` path of a module that this importer loaded."""
    loader = getattr(module, "__dict__", {}).get("__loader__")
    return loader.path if isinstance(loader, SourceLoader) else None


def project_modules() -> list[ModuleType]:
    return list(dict.fromkeys(filter(path_of, list(sys.modules.values()))))


def rebind(old: object, new: object) -> None:
    """In every module of the project, let each name of one object mean the other."""
    for module in project_modules():
        for name in [name for name, value in list(vars(module).items()) if value is old]:
            setattr(module, name, new)
