"""What a level's node has recorded replays in the world that is built from its file alone."""

import pytest
from godot import load

from tilestep import Recorder, replay

LEVELS = {
    "stage": (
        "cave.map",
        "map cave\nworld 900 400\ncamera 0 0 900 400\nplayer_spawn 120 200\n"
        "collision 0 320 900 80\n",
        ("runner.run", 1.0),
    ),
    "sokoban": ("hall.xsb", "#######\n#@ $ .#\n#######\n", ("sokoban.play", "rR")),
}


@pytest.mark.engine(fps=144)
@pytest.mark.parametrize("kind", LEVELS)
async def test_a_played_level_file_replays_without_its_node(kind, node, frames, tmp_path):
    name, text, command = LEVELS[kind]
    (file := tmp_path / name).write_text(text)
    level = load(f"res://addons/tilestep/{kind}_level.py").new()
    level.name, level.file, level.playable = "Level", str(file), True
    node.add_child(level)
    recorder = Recorder(level.world, file, debug=True)
    await frames(7)
    level.world.send(*command)
    await frames(50)
    assert replay(recorder.stop()).hash() == level.world.hash()
