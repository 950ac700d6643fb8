"""A level node follows its file in a running game."""

import pytest
from godot import load

from engine.levels.level_files import LEVELS
from tilestep.levels._formats import SUFFIXES
from tilestep.nodes._scenes.level_player import SCRIPTS

pytestmark = pytest.mark.engine(timeout=15)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "levels").mkdir()
    for name, content in LEVELS.items():
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / "levels"


def start(node, file, playable=False):
    level = load(SCRIPTS[SUFFIXES[file.suffix]]).new()
    level.file, level.playable = str(file), playable
    node.add_child(level)
    return level


def rewrite(file, old, new):
    file.write_text(file.read_text().replace(old, new))


async def test_a_changed_map_is_a_new_floor(node, folder, frames):
    level = start(node, folder / "field.tmx")
    assert level.floor["ground"].cells.sum() == 5
    rewrite(folder / "field.tmx", "1,1,1,1,1,0", "1,1,0,0,0, 0")
    await level.file_loaded
    await frames(1)
    assert level.floor["ground"].cells.sum() == 2


async def test_a_named_file_is_followed_and_a_fault_keeps_the_floor(
    node, folder, frames, engine_log
):
    level = start(node, folder / "field.tmx")
    floor = level.floor
    engine_log.expect(r"grass\.tsx:\d+: ")
    rewrite(folder / "grass.tsx", "</tileset>", "</tiles")
    while not level.faults:
        await frames(1)
    assert level.floor is floor
    rewrite(folder / "grass.tsx", "</tiles", "</tileset>")
    await level.file_loaded
    await frames(1)
    assert not level.faults


@pytest.mark.parametrize("playable", [False, True])
@pytest.mark.parametrize("name", ["cave.map", "första rum.xsb", "field.tmx"])
async def test_reading_again_leaves_as_many_nodes(node, folder, frames, name, playable):
    level = start(node, folder / name, playable)
    await frames(3)
    before = len(level.find_children("*", "", True, False))
    level.reload()
    await frames(3)
    assert len(level.find_children("*", "", True, False)) == before > 1


def test_the_importer_knows_the_formats_as_the_kit_does():
    from addons.tilestep.autostart_plugin import SCRIPTS as IMPORTED

    expected = {suffix[1:]: SCRIPTS[kind].rpartition("/")[2] for suffix, kind in SUFFIXES.items()}
    assert expected == IMPORTED
