"""Quick imports from the archives of an exported game.

A bundle, `NAME.modules`, has all the modules of one package, which spares the search for hundreds
of files. It is a line of JSON that gives the offset and size of each `.pyc`, and then those files.
"""

import json
import os
import sys
from importlib import machinery
from importlib.machinery import FileFinder, ModuleSpec, SourcelessFileLoader
from importlib.util import spec_from_file_location
from io import FileIO
from types import ModuleType
from typing import NamedTuple
from zipimport import zipimporter

_LOADERS = (
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
    (SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
)


class _Place(NamedTuple):
    bundle: str
    offset: int
    size: int


_places: dict[str, _Place] = {}  # by the path that each module would have as a file


class _BundleLoader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        if (place := _places.get(path)) is None:
            return super().get_data(path)
        with FileIO(place.bundle) as file:
            file.seek(place.offset)
            return file.read(place.size)


class _BundleFinder(FileFinder):
    """For one folder. What is not in a bundle, such as a compiled module, is still a file there."""

    def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
        stem = f"{self.path}{os.sep}{name.rpartition('.')[2]}"
        for path, inside in ((f"{stem}.pyc", None), (f"{stem}{os.sep}__init__.pyc", [stem])):
            if path in _places:
                loader = _BundleLoader(name, path)
                return spec_from_file_location(
                    name, path, loader=loader, submodule_search_locations=inside
                )
        return super().find_spec(name, target)


def use_bundles(packages: str) -> None:
    """Import from those in this folder, which is on the path."""
    packages = os.path.abspath(packages)  # as `site` has put it there
    folders = {packages}
    for name in os.listdir(packages):
        if name.endswith(".modules"):
            with open(bundle := os.path.join(packages, name), "rb") as file:
                index, start = json.loads(file.readline()), file.tell()
            for module, (offset, size) in index.items():
                path = f"{packages}{os.sep}{module.replace('/', os.sep)}"
                _places[path] = _Place(bundle, start + offset, size)
                folders.add(path.rpartition(os.sep)[0])

    def finder_for(folder: str) -> FileFinder:
        if folder not in folders:
            raise ImportError("no bundle has modules of this folder", path=folder)
        return _BundleFinder(folder, *_LOADERS)

    sys.path_hooks.insert(0, finder_for)
    sys.path_importer_cache.pop(packages, None)


class _StandardLibrary(zipimporter):
    """Python's own importer unpacks a module twice: once only to learn its file's name."""

    def get_filename(self, name: str) -> str:
        stem = os.path.join(self.archive, self.prefix, name.rpartition(".")[2])
        return os.path.join(stem, "__init__.pyc") if self.is_package(name) else f"{stem}.pyc"


def use_standard_library() -> None:
    """For a desktop build, whose standard library is a zip of bytecode."""
    name = "python{}{}.zip".format(*sys.version_info)
    archives = tuple(it for it in sys.path if os.path.basename(it) == name and os.path.isfile(it))

    def finder_for(folder: str) -> zipimporter:
        if not folder.startswith(archives):
            raise ImportError("not a folder of the standard library", path=folder)
        return _StandardLibrary(folder)

    sys.path_hooks.insert(0, finder_for)
    for folder in [it for it in sys.path_importer_cache if it.startswith(archives)]:
        del sys.path_importer_cache[folder]
