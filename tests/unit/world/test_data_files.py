"""What all YAML files have in common, seen through `check_file`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep import DataError, check_file, load_plans, load_tiles

CLEAN = "tiles:\n  wall: 1\nfaces:\n  cat:\n    left_up: wall\n    down: 10\n"


@pytest.fixture
def write(tmp_path):
    def write(content, name="data.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "# Title\n\n---\n" + CLEAN.replace("\n", "  \n\n") + "---\n",
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("faces", "Faces").replace("left_up", "Up-Left"),
        CLEAN.replace("10", "010"),
        CLEAN.replace("10", '"10"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, content):
    assert load_tiles(write(content)) == load_tiles("clean", text=CLEAN)


def alias_bomb():
    rows = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 x", *rows])


def alias_tower():
    return "\n".join(["a0: &a0 x", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 50))])


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        ("{}", 1, "has none of"),
        ("- 1\n", 1, "not a list"),
        ("face:\n  a: 1\n", 1, 'did you mean "faces"'),
        ("tiles:\n  wall:\n\tbox: 1\n", 3, "tab"),
        ("```yaml\ntiles: {}\n```\n", 1, "Markdown fence"),
        ("tiles:\n  a:\xa01\n  b: 2\n", 2, "no-break space"),
        ("My tiles\ntiles:\n  wall: 1\n", 2, 'title or comment with "#"'),
        ("tiles: [1,\n", 1, "not valid YAML"),
        ("tiles:\n  caf\xe9: 1\n".encode("latin-1"), 2, "UTF-8"),
        ("tiles: {}\n---\ntiles: {}\n", 3, "second document"),
        ("tiles:\n  a: !!python/name:os.getcwd 1\n", 2, "tags are not read"),
        ("tiles: &a {b: *a}\n", 1, "no finished anchor"),
        pytest.param("tiles: " + "[" * 100 + "]" * 100, 1, "nested more than 32", id="deep"),
        pytest.param(alias_tower(), 32, "nested more than 32", id="tower"),
        pytest.param(alias_bomb(), 7, "more than 200,000 values", id="bomb"),
        pytest.param("#" * 1_000_001, 1, "larger than 1,000,000 bytes", id="large"),
    ],
)
def test_a_wrong_file_gets_its_line_and_cause(write, content, line, cause):
    path = write(content)
    with pytest.raises(DataError) as caught:
        check_file(path)
    (fault,) = caught.value.faults
    assert (fault.file, fault.line) == (str(path), line)
    assert cause in fault.cause


def test_a_missing_file_is_a_fault_too(tmp_path):
    with pytest.raises(DataError, match=r"gone\.yaml:1: cannot read"):
        check_file(tmp_path / "gone.yaml")


@pytest.mark.parametrize("name", ["rules.py", "Hero.GD"])
def test_a_script_is_not_taken_for_yaml(write, name):
    with pytest.raises(DataError, match=":1: this is a script"):
        check_file(write("import os\n", name))


def test_a_flood_of_faults_is_cut_short():
    with pytest.raises(DataError, match="stopped reading after 100 faults") as caught:
        load_plans("x", text="plans:\n  a:\n" + "    - nonsense\n" * 5000)
    assert len(caught.value.faults) == 101


def test_the_kind_of_file_is_told_by_its_content(write):
    assert check_file(write(CLEAN, "plans.yaml")) == "1 tile name, 1 face group"
    assert check_file(write("plans: {a: [left: 2]}", "faces.txt")) == "1 plan, 2 steps"


def test_names_are_checked_against_the_tile_file_beside(write):
    faces = write("faces:\n  cat: {down: cat_dwn}\n")
    assert check_file(faces) == "0 tile names, 1 face group"
    write("tiles: {cat_down: 1}", "tiles.yaml")
    with pytest.raises(DataError, match='did you mean "cat_down"'):
        check_file(faces)


WORDS = st.sampled_from(
    ["", "1", "-1", "1.5", "a", "left", "face", "step", "steps", "repeat", "loop", "jump", "rel",
     "count", "main", "num", "atlas", "walk", "source", "speed", "forward", "true"]
)  # fmt: skip
TREES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3)
)


@given(TREES)
def test_any_shape_of_file_is_read_or_refused_with_a_line(tree):
    for load, section in [(load_tiles, "tiles"), (load_tiles, "faces"), (load_plans, "plans")]:
        for body in ({"a": tree}, {"a": [tree]}):
            try:
                assert load("x", text=repr({section: body}))
            except DataError as error:
                assert {fault.line for fault in error.faults} == {1}


def test_plans_beside_tiles_are_sent_to_a_file_of_their_own(tmp_path):
    (path := tmp_path / "all.yaml").write_text("tiles: {wall: 1}\nplans: {}\n")
    with pytest.raises(DataError, match=r"all.yaml:2: .*a file of their own"):
        check_file(path)
