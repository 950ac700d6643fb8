"""Decides what goes into a build, and finds what would break it. Runs none of the game's code."""

from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from godot._export import references
from godot._export.contents import Contents
from godot._export.imports import Source, read_source
from godot._export.needs import Needs
from godot._export.packages import KIT, Packages
from godot._export.pyproject import read_pyproject
from godot._scripts import files
from godot._scripts.faults import Fault

KIT_SCRIPTS = "res://addons/tilestep/"


class Survey(NamedTuple):
    """Files are named by their `res://` paths."""

    extra_files: list[str]  # to pack as they are, whatever the engine does: scripts and data
    left_out: frozenset[str]  # not to pack, though the engine might
    distributions: list[Distribution]  # with all that they require; never the kit or an editable
    folders: dict[str, Path]  # the other packages and modules, by their top-level names
    stdlib_mentioned: frozenset[str]
    faults: list[Fault]


def survey() -> Survey:
    root = Path(files.project_folder())
    pyproject = read_pyproject(root)
    contents = Contents(root, pyproject)
    packages = Packages(root)
    for requirement, line in pyproject.dependencies:
        packages.declare(requirement, pyproject.path, line)

    scripts = sorted(path for path in contents.shipped if path.endswith(".py"))
    sources = {path: read_source(path, contents.on_disk(path)) for path in scripts}
    thin = {path: sources[path] for path in scripts if path.startswith(KIT_SCRIPTS)}
    own: dict[str, Source] = {path: sources[path] for path in scripts if path not in thin}
    needs = Needs(contents, packages, sources)
    for path in own:
        needs.follow(path)
    if KIT in packages.folders or references.any_to(thin, contents, own):
        for path in thin:
            needs.follow(path)
    else:
        contents.leave_out(KIT_SCRIPTS, "the game does not use the kit")

    faults = [
        *pyproject.faults,
        *contents.faults,
        *references.to_what_is_left_out(contents),
        *needs.faults,
        *packages.faults,
    ]
    return Survey(
        extra_files=sorted(contents.verbatim),
        left_out=frozenset(contents.left_out),
        distributions=packages.distributions(),
        folders=packages.folders,
        stdlib_mentioned=frozenset(needs.standard | packages.standard_modules()),
        faults=sorted(set(faults)),
    )
