"""The data of a bake, and what `load_scene` refuses before it starts an engine."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    BakeError,
    DataError,
    FaceDirection,
    LayerDefinition,
    MonsterSpec,
    load_rules,
    load_scene,
)
from tilestep.levels._scenes.bake_codec import decode, encode

KEYS = st.text() | st.integers() | st.tuples(st.integers(), st.integers())
KIT = [
    *FaceDirection,
    MonsterSpec(patrol=((1, 2),)),
    LayerDefinition("a", [[1, 2**31]], 2, (-1, 0)),
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | KEYS | st.sampled_from(KIT),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@settings(max_examples=40)
@given(VALUES)
def test_data_comes_back_from_json_as_it_was(value):
    assert decode(json.loads(json.dumps(encode(value)))) == value


@pytest.mark.parametrize("name", ["pathlib:Path", "tilestep.world:World", "tilestep.nothing:X"])
def test_only_the_kits_frozen_data_is_made(name):
    with pytest.raises(ValueError, match="not data of the kit"):
        decode(["data", name, {}])


def test_what_is_no_scene_of_a_project_is_refused(tmp_path):
    with pytest.raises(BakeError, match="not a scene"):
        load_scene(tmp_path / "a.yaml")
    with pytest.raises(BakeError, match=r"no project\.godot"):
        load_scene(tmp_path / "a.tscn")
    (tmp_path / "project.godot").touch()
    with pytest.raises(BakeError, match="no such file"):
        load_scene(tmp_path / "a.tscn")


def test_rules_name_only_the_floors_that_are_given():
    text = "rules: {1: {stairs: celar}}\nCells:\n  hall:\n    - {at: [0, 0], stairs: {floor: Top}}"
    assert load_rules("r", text=text, floors=["celar", "hall", "Top"]) == load_rules("r", text=text)
    with pytest.raises(DataError) as caught:
        load_rules("r", text=text, floors=["Hall", "Cellar"])
    assert str(caught.value).splitlines() == [
        'r:1: unknown floor "celar"; did you mean "Cellar"?',
        'r:3: unknown floor "hall"; did you mean "Hall"?',
        'r:4: unknown floor "Top"; use one of Hall, Cellar',
    ]
