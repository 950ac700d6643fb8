"""Plans in YAML."""

import pytest

import tilestep as ts
from tilestep import FaceDirection as D

FORWARD, BACKWARD = map(ts.Special, ts.ObjectSpecialStep)


def load(*steps):
    return ts.load_plans("p.yaml", text="plans:\n  a:\n" + "".join(f"  - {s}\n" for s in steps))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Left", [ts.Dir(D.LEFT)]),
        ("right-down: 2", [ts.Dir(D.RIGHT_DOWN)] * 2),
        ("{step: up, count: 2}", [ts.Dir(D.UP)] * 2),
        ("{face: up, left: 1}", [ts.DirFace(D.LEFT, D.UP)]),
        ("forward", [FORWARD]),
        ("backward: 2", [BACKWARD] * 2),
        ("face: down", [ts.Face(D.DOWN)]),
        ("speed: 250", [ts.Speed(250)]),
        ("anim_dir: backward", [ts.AnimDir(ts.ObjectAnimDirection.BACKWARD)]),
        ("tp: [-1, 2]", [ts.Teleport(-1, 2)]),
        ("{jump: [2, 0], rel: yes}", [ts.Jump(2, 0, rel=True)]),
        ("{repeat: 2, steps: [up, forward]}", [ts.Dir(D.UP), FORWARD] * 2),
    ],
)
def test_each_kind_of_step_can_be_written(text, steps):
    assert load(text) == {"a": ts.Plan(tuple(steps))}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rigth: 2", 'unknown step "rigth"; did you mean "right"?'),
        ("right 2", 'write "right 2" as "right: 2"'),
        ("right:2", 'write "right:2" as "right: 2"'),
        ("right: -1", "a count must be a whole number from 0"),
        ("right: 1.5", 'not "1.5"'),
        ("{right: 1, up: 1}", '"up" is a step of its own'),
        ("{right: 1, right: 2}", "repeated key"),
        ("{face: up, cuont: 2}", 'unknown step "cuont"'),
        ("{step: up, cuont: 2}", 'did you mean "count"?'),
        ("face: dwon", 'unknown direction "dwon"; did you mean "down"?'),
        ("speed", "needs a value"),
        ("jump: 3", "two numbers"),
        ("repeat: 3", 'needs "steps"'),
        ("", "not nothing"),
        ("{repeat: 9999, steps: [up: 9999]}", "over 1,000,000 steps"),
    ],
)
def test_a_wrong_step_gets_its_line_and_cause(text, cause):
    with pytest.raises(ts.DataError) as caught:
        load("up", text)
    (fault,) = caught.value.faults
    assert (fault.file, fault.line) == ("p.yaml", 4)
    assert cause in fault.cause


@pytest.mark.parametrize("steps", ["[]", "[face: up, tp: [1, 1]]", "[up, speed: 0]"])
def test_a_loop_in_which_no_time_would_pass_is_found_on_loading(steps):
    with pytest.raises(ts.DataError, match="x:3: this plan loops while no time passes"):
        ts.load_plans("x", text=f"plans:\n  a:\n    loop: true\n    steps: {steps}\n")


def test_a_guard_patrols_a_plan_from_a_file(world, tile, tmp_path):
    path = tmp_path / "plans.yaml"
    path.write_text("plans:\n  lap: &lap [right: 2, left: 2]\n  patrol: {loop: true, steps: *lap}")
    tile.mover.push(ts.load_plans(path)["patrol"]).start()
    xs = [world.advance(0.1) and tile.x for _ in range(8)]
    assert xs == [1, 2, 1, 0] * 2
