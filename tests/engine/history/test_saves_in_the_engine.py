"""Slots in the engine's own `user://`."""

from pathlib import Path

import pytest
from godot import OS, FileAccess

from tilestep import Floor, SaveError, Saves, World


def test_a_slot_is_in_the_user_folder_and_loads_from_there():
    world = World()
    layer = Floor(2, 1, world=world).add_layer("things")
    saves = Saves(world, "user://test saves")
    layer.set_block(4, 0, 0)
    path = saves.save("Zoë").path
    file = Path(OS.get_user_data_dir(), "test saves", "Zoë.save")
    assert FileAccess.file_exists(path) and file.is_file()
    layer.clear()
    saves.load(saves.slots()[0].name)
    assert layer.cells.tolist() == [[4, 0]]
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(SaveError, match=r"user://test saves/Zoë\.save:1: the save is cut short"):
        saves.load("Zoë")
    saves.delete("Zoë")
    with pytest.raises(SaveError, match="cannot read the save"):
        saves.load("Zoë")
    file.parent.rmdir()
