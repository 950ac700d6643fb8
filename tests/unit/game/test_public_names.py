"""The game is an example to copy, so it uses nothing of the kit that is not public."""

import ast

import pytest

from harness import CHECKOUT

KIT = CHECKOUT / "python/tilestep"
GAME = sorted((CHECKOUT / "python/game").rglob("*.py"))


def names_listed_in(file):
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return set(ast.literal_eval(node.value))
    raise LookupError(f"{file} has no __all__")


PUBLIC = {
    "tilestep": names_listed_in(KIT / "__init__.py"),
    "tilestep.nodes": names_listed_in(KIT / "nodes/__init__.py"),
}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def is_public(module, name):
    if module.partition(".")[0] == "tilestep":
        return name in PUBLIC.get(module, ())
    return not any(map(is_private, [*module.split("."), name]))


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (it.name for it in node.names if it.name.startswith(("tilestep", "godot.")))
        elif isinstance(node, ast.ImportFrom):
            yield from (it.name for it in node.names if not is_public(node.module or "", it.name))
        elif isinstance(node, ast.Attribute):
            is_foreign = ast.unparse(node.value) not in ("self", "cls", "super()")
            if node.attr.startswith("_grid_") or (is_private(node.attr) and is_foreign):
                yield node.attr


def test_the_game_uses_only_public_names():
    found = {str(file): list(trespasses(file.read_text(encoding="utf-8"))) for file in GAME}
    assert len(found) > 20
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from tilestep.world import World",
        "from tilestep.nodes import Clock",
        "import tilestep.nodes._layers.clock",
        "from godot._core import Node",
        "dungeon.world._seed",
        "self._grid_clock",
    ],
)
def test_a_private_name_is_noticed(source):
    assert list(trespasses(source))


def test_all_its_scripts_are_python():
    folders = (CHECKOUT / name for name in ("data", "python/game", "scenes"))
    files = [file for folder in folders for file in folder.rglob("*.*")]
    scenes = [file for file in files if file.suffix == ".tscn"]
    assert scenes and not [file for file in files if file.suffix in (".gd", ".cs")]
    assert not [file for file in scenes if "GDScript" in file.read_text(encoding="utf-8")]
