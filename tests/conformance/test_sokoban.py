"""Published collections have their stated counts, and published solutions solve their levels."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

from tilestep import SokobanGame, load_sokoban

DEFAULT = Path(__file__).parents[3] / "shared" / "conformance"
FOLDER = Path(os.environ.get("TILESTEP_CONFORMANCE", DEFAULT))

if not FOLDER.is_dir():
    pytest.skip(f"no conformance folder at {FOLDER}", allow_module_level=True)

HERE = FOLDER / "sokoban"
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))
LINES = (HERE / "solutions.jsonl").read_text(encoding="utf-8").splitlines()
SOLUTIONS = [json.loads(line) for line in LINES if line.strip()]
FILES = {path.name for path in HERE.iterdir() if path.suffix in (".txt", ".sok", ".xsb", ".slc")}


@cache
def collection(name):
    return load_sokoban(HERE / name)


def test_there_are_cases():
    assert EXPECTED and SOLUTIONS


@pytest.mark.parametrize("name", sorted(FILES | EXPECTED.keys()))
def test_a_collection_has_its_counts(name):
    puzzles = collection(name).puzzles
    assert all(len(it.boxes) == len(it.goals) and it.player not in it.walls for it in puzzles)
    found = {
        "levels": len(puzzles),
        "boxes": sum(len(it.boxes) for it in puzzles),
        "walls": sum(len(it.walls) for it in puzzles),
    }
    assert found == found | {k: v for k, v in EXPECTED.get(name, {}).items() if k in found}


@pytest.mark.parametrize("name", sorted(n for n in FILES if f"{n[:-4]}.slc" in FILES - {n}))
def test_a_collection_has_the_boards_of_its_xml_twin(name):
    twin = collection(f"{name[:-4]}.slc")
    assert [it.rows for it in collection(name).puzzles] == [it.rows for it in twin.puzzles]


@pytest.mark.parametrize("case", SOLUTIONS, ids=lambda case: f"{case['file']}-{case['level']}")
def test_a_solution_solves_its_level(case):
    game = SokobanGame(collection(case["file"]), case["level"])
    game.hero.mover.speed(1).start()
    game.world.tick()
    game.world.run(game.play(case["lurd"]))
    assert game.solved and game.boxes == game.puzzle.goals
    assert (game.moves, game.pushes, game.lurd) == (case["moves"], case["pushes"], case["lurd"])


def test_a_sample_is_solved_in_the_engine(make_project):
    short = [case for case in SOLUTIONS if case["moves"] < 150] or SOLUTIONS[:1]
    sample = short[:: max(1, len(short) // 5)]
    cases = [(str(HERE / case["file"]), case["level"], case["lurd"]) for case in sample]
    script = """
        import json
        from godot import FileAccess, SceneTree, exposed
        from tilestep.nodes import SokobanLevel

        @exposed
        class Main(SceneTree):
            async def _initialize(self):
                await self.process_frame
                for file, level, lurd in json.loads(FileAccess.get_file_as_string("cases.json")):
                    node = SokobanLevel()
                    node.file, node.level, node.playable = file, level, True
                    self.root.add_child(node)
                    node.world.send("sokoban.play", lurd)
                    print("solved", *await node.solved, node.game.lurd)
                    node.queue_free()
                    await self.process_frame
                self.quit()
    """
    project = make_project({"main.py": script, "cases.json": json.dumps(cases)})
    log = project.run("--script", "res://main.py", fps=5).log
    assert [line for line in log.splitlines() if line.startswith("solved")] == [
        "solved {level} {moves} {pushes} {lurd}".format(**case) for case in sample
    ]
