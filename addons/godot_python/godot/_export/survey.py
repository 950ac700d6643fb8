"""Decides what goes into a build, and finds what would break it. Runs none of the game's code."""

from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from godot._export import references
from godot._export.builder import Description
from godot._export.contents import PYPROJECT, Contents
from godot._export.imports import Source, read_source
from godot._export.needs import Needs
from godot._export.packages import KIT, Packages
from godot._project import files
from godot._project.faults import Fault

KIT_SCRIPTS = "res://addons/tilestep/"


class Survey(NamedTuple):
    """Files are named by their `res://` paths."""

    extra_files: list[str]  # to pack as they are, whatever the engine does: scripts and data
    left_out: frozenset[str]  # not to pack, though the engine might
    distributions: list[Distribution]  # with all that they require; never the kit or an editable
    absent: list[str]  # requirements that hold on the build's platform, and are not installed
    folders: dict[str, Path]  # the other packages and modules, by their top-level names
    stdlib_mentioned: frozenset[str]
    imports: list[str]  # what surely runs of code that is not the project's: "module member"
    faults: list[Fault]


def survey(described: Description) -> Survey:
    root = Path(files.project_folder())
    contents = Contents(root, described)
    contents.leave_out(f"{KIT_SCRIPTS}play_from.", "only the editor needs it")
    packages = Packages(root, described)
    for requirement, line in described.dependencies:
        packages.declare(requirement, PYPROJECT, line)

    scripts = sorted(path for path in contents.shipped if path.endswith(".py"))
    sources = {path: read_source(path, contents.on_disk(path)) for path in scripts}
    thin = {path: sources[path] for path in scripts if path.startswith(KIT_SCRIPTS)}
    own: dict[str, Source] = {path: sources[path] for path in scripts if path not in thin}
    needs = Needs(contents, packages, sources, described)
    for path in own:
        needs.follow(path)
    imports = sorted(needs.foreign)
    if KIT in packages.folders or references.any_to(thin, contents, own):
        imports += [f"{KIT} *", f"{KIT}.nodes *"]  # it imports each name on first use
        for path in thin:
            needs.follow(path)
    else:
        contents.leave_out(KIT_SCRIPTS, "the game does not use the kit")

    faults = [
        *(Fault(PYPROJECT, line, 1, message) for message, line in described.faults),
        *contents.faults,
        *references.to_what_is_left_out(contents),
        *needs.faults,
        *packages.faults,
    ]
    return Survey(
        extra_files=sorted(contents.verbatim),
        left_out=frozenset(contents.left_out),
        distributions=packages.distributions(),
        absent=sorted(packages.absent),
        folders=packages.folders,
        stdlib_mentioned=frozenset(needs.standard | packages.standard_modules()),
        imports=imports,
        faults=sorted(set(faults)),
    )
