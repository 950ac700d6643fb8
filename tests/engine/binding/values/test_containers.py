"""Python's containers and numpy's arrays, to the engine and back."""

import tracemalloc

import godot
import numpy as np
import pytest
from godot import (
    TYPE_INT,
    TYPE_OBJECT,
    TYPE_VECTOR2I,
    Array,
    Dictionary,
    Image,
    PackedByteArray,
    PackedFloat32Array,
    PackedInt32Array,
    PackedStringArray,
    PackedVector2Array,
    StringName,
    Vector2,
    Vector2i,
)
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.binding.values.samples import gdscript

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | texts
nested = st.recursive(
    scalars | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(texts | st.integers(-9, 9), inner),
    max_leaves=12,
)


def plain(value):
    if isinstance(value, Dictionary):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Array):
        return [plain(item) for item in value]
    return bytes(value) if isinstance(value, PackedByteArray) else value


@given(texts)
@example("\ufeff\ufeffmarked")
@example("a\r\nb\ufffe\U0010ffff")
def test_any_text_comes_back(text):
    resource = godot.Resource()
    resource.resource_name = text
    assert resource.resource_name == text
    assert list(Array([text, StringName(text)])) == [text, text]
    assert godot.String(text).length() == len(text)


def test_text_after_a_nul_is_not_lost():
    assert list(Array(["a\0b", StringName("a\0b")])) == ["a\ufffdb"] * 2


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(UnicodeEncodeError):
        Array(["\ud800"])


def test_nested_containers_come_back():
    echo = gdscript("func echo(x): return x")

    @settings(max_examples=60)
    @given(nested)
    def check(value):
        assert repr(plain(echo.echo(value))) == repr(value)

    check()


@pytest.mark.parametrize("cls", [Array, PackedInt32Array])
def test_an_array_does_what_a_list_does(cls):
    places = st.integers(-5, 5)
    parts = st.builds(slice, st.none() | places, st.none() | places, st.sampled_from([None, 2, -1]))
    items = st.lists(places, max_size=4)
    steps = st.one_of(
        st.tuples(st.sampled_from(["append", "pop", "remove", "index", "__contains__"]), places),
        st.tuples(st.sampled_from(["__getitem__", "__delitem__"]), places | parts),
        st.tuples(st.sampled_from(["insert", "__setitem__"]), places, places),
        st.tuples(st.just("__setitem__"), parts, items),
        st.tuples(st.just("extend"), items),
    )

    def outcome(target, name, *args):
        try:
            result = getattr(target, name)(*args)
        except (IndexError, ValueError) as error:
            return type(error)
        return None if name in ("append", "insert") else result

    @settings(max_examples=60)
    @given(items, st.lists(steps, max_size=8))
    def check(model, program):
        array = cls(model)
        for step in program:
            assert outcome(array, *step) == outcome(model, *step)
            assert list(array) == model

    check()


def test_a_list_that_takes_in_an_array_stays_that_list():
    items = alias = [1]
    items += Array([2])
    assert items is alias
    assert alias == [1, 2]


def test_formatting_follows_the_type_of_the_text():
    assert godot.String("%v, %03d") % [Vector2i(1, 2), 7] == "(1.000000, 2.000000), 007"
    assert "%r" % StringName("a") == "'a'"  # noqa: UP031


def test_a_dictionary_is_a_mapping_that_the_engine_shares(node):
    scores = Dictionary(a=1)
    node.set_meta("scores", scores)
    scores |= {"b": 2}
    scores.update([("c", 3)])
    scores.update(d=4)
    assert (scores.pop("a"), scores.pop("a", 0), scores.setdefault("e", 5)) == (1, 0, 5)
    assert dict(node.get_meta("scores")) == {"b": 2, "c": 3, "d": 4, "e": 5}
    with pytest.raises(KeyError):
        scores["missing"]
    assert "missing" not in scores


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a.append("x"),
        lambda a: a.push_front("x"),
        lambda a: a.insert(0, "x"),
        lambda a: a.extend([2, "x"]),
        lambda a: a.append_array(["x"]),
        lambda a: a.fill("x"),
        lambda a: a.__setitem__(0, 1.5),
        lambda a: a.__setitem__(slice(None), ["x"]),
    ],
)
def test_a_typed_array_refuses_other_elements(change):
    numbers = Array([1], TYPE_INT, "", None)
    with pytest.raises(TypeError, match="must be int"):
        change(numbers)
    assert numbers == [1]


def test_an_array_of_a_class_refuses_other_classes(node):
    nodes = Array([node], TYPE_OBJECT, "Node", None)
    with pytest.raises(TypeError, match="must be Node, not Resource"):
        nodes.append(godot.Resource())


def test_a_typed_dictionary_refuses_other_keys_and_values():
    cells = Dictionary({}, TYPE_VECTOR2I, "", None, TYPE_INT, "", None)
    cells[Vector2i(1, 2)] = 3
    for key, value in (("a", 1), ((1, 2), 1), (Vector2i(), "x")):
        with pytest.raises(TypeError, match="of this Dictionary must be"):
            cells[key] = value
    assert cells.items() == [(Vector2i(1, 2), 3)]


def test_a_read_only_array_says_so():
    array = Array([1])
    array.make_read_only()
    with pytest.raises(TypeError, match="read-only"):
        array[0] = 2


def test_a_list_becomes_the_typed_array_that_a_method_wants():
    edit = godot.CodeEdit()
    edit.indent_automatic_prefixes = (":", "{")
    assert sorted(edit.indent_automatic_prefixes) == [":", "{"]
    with pytest.raises(TypeError, match=r"'prefixes'\[1\] must be str, not int"):
        edit.indent_automatic_prefixes = [":", 1]
    edit.free()


def test_any_collection_fills_an_array():
    for source in ({"a": 1}.values(), {1}, range(1, 2), iter([1]), np.array([1]), b"\1"):
        assert Array(source) == [1]
    assert PackedStringArray(np.array(["a", "b"])) == ["a", "b"]


def test_a_packed_array_finds_a_float_that_it_rounded():
    assert 0.1 in PackedFloat32Array([0.1])
    assert "x" not in PackedFloat32Array([0.1])
    assert 257 not in PackedByteArray([1])


@pytest.mark.parametrize(
    ("name", "dtype", "shape"),
    [
        *[("Byte", "uint8", (12,)), ("Int32", "int32", (12,)), ("Int64", "int64", (12,))],
        *[("Float32", "float32", (12,)), ("Float64", "float64", (12,))],
        *[("Vector2", "float32", (6, 2)), ("Vector3", "float32", (4, 3))],
        *[("Vector4", "float32", (3, 4)), ("Color", "float32", (3, 4))],
    ],
)
def test_numpy_arrays_cross_both_ways(name, dtype, shape):
    cls = getattr(godot, f"Packed{name}Array")
    whole = np.arange(12).reshape(shape)
    for source in (whole.astype(dtype), whole[::-1], whole.astype(">i2"), whole[:0]):
        packed = cls(source)
        back = np.asarray(packed)
        assert (back.dtype, back.tolist()) == (dtype, source.tolist())
        assert np.array(list(packed)).tolist() == source.tolist()


def test_a_view_outlives_changes_to_its_array():
    packed = PackedInt32Array([1, 2, 3])
    view = np.asarray(packed)
    packed[0] = 9
    packed.resize(100_000)
    del packed
    assert view.tolist() == [1, 2, 3]


def test_numbers_that_do_not_fit_are_refused():
    for source in (np.array([256]), [256], [-1]):
        with pytest.raises(OverflowError, match="0 to 255"):
            PackedByteArray(source)
    with pytest.raises(TypeError, match="float64"):
        PackedInt32Array(np.array([0.5]))
    with pytest.raises(TypeError, match="2 columns"):
        PackedVector2Array(np.zeros((2, 3)))


def test_pixels_become_an_image_with_no_copy_on_pythons_side():
    pixels = np.random.default_rng(1).integers(0, 256, (1024, 1024, 4), dtype=np.uint8)
    Image.create_from_data(1, 1, False, Image.FORMAT_RGBA8, pixels[0, 0])
    tracemalloc.start()
    image = Image.create_from_data(1024, 1024, False, Image.FORMAT_RGBA8, pixels)
    back = np.asarray(image.get_data())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(back, pixels.ravel())
    assert image.get_pixel(5, 7).r8 == pixels[7, 5, 0]
    assert peak < pixels.nbytes / 4


def test_numpy_scalars_are_numbers():
    assert [type(x) for x in Array([np.uint32(1), np.float32(1), np.True_])] == [int, float, bool]
    assert Vector2i(np.int64(1), np.float32(2.5)) == Vector2i(1, 2)
    for two in (np.float32(2), np.float64(2), np.int64(2)):
        for product in (two * Vector2(1, 2), Vector2(1, 2) * two):
            assert repr(product) == "Vector2(2, 4)"


@given(st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_the_repr_of_a_vector_is_exact(x):
    assert eval(repr(Vector2(x, 0))) == Vector2(x, 0)
