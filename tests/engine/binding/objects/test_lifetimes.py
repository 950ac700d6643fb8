"""One identity for each object, and an end for each."""

import gc
import threading
import weakref
from dataclasses import dataclass

import godot
import pytest
from godot import (
    Array,
    FreedObjectError,
    GDScript,
    Node,
    Node2D,
    RefCounted,
    Resource,
    Sprite2D,
    is_instance_id_valid,
    is_instance_valid,
)

from engine.binding.values.samples import gdscript


class Item(Resource):
    def __init__(self):
        self.notes = ["kept"]


@dataclass
class Score:
    points: int


def test_an_object_has_one_identity_and_its_real_class(node):
    node.add_child(Sprite2D())
    child = node.get_child(0)
    assert type(child) is Sprite2D
    assert child is node.get_children()[0] is godot.instance_from_id(child.get_instance_id())
    assert {child: 1}[node.call("get_child", 0)] == 1
    assert "position" in child
    assert "colour" not in child


def test_a_script_that_iterates_is_searched_as_a_collection():
    class Bag(Resource):
        def __iter__(self):
            return iter(["sword"])

    assert "sword" in Bag()
    assert "resource_name" not in Bag()


def test_an_unknown_attribute_is_not_silently_kept(node):
    with pytest.raises(AttributeError, match="no property 'positon'"):
        node.positon = 1
    assert not hasattr(node, "positon")


@pytest.mark.parametrize(
    "use",
    [
        lambda gone, node: gone.get_name(),
        lambda gone, node: gone.position,
        lambda gone, node: setattr(gone, "position", (1, 2)),
        lambda gone, node: gone.renamed,
        lambda gone, node: gone.call("get_name"),
        lambda gone, node: gone.free(),
        lambda gone, node: node.add_child(gone),
        lambda gone, node: node.set_meta("x", [gone]),
    ],
)
def test_a_freed_object_raises(node, use):
    gone = Node2D()
    gone.free()
    assert not gone
    assert not is_instance_valid(gone)
    assert repr(gone) == "<freed Node2D>"
    with pytest.raises(FreedObjectError):
        use(gone, node)


async def test_an_object_that_the_engine_frees_is_known_to_be_gone(node, frames):
    parent, child = Node(), Node()
    parent.add_child(child)
    node.add_child(parent)
    held = Array([child])
    parent.queue_free()
    await frames(2)
    assert not child
    assert held[0] is None


def test_what_is_not_ours_to_free_is_refused(tree):
    for target in (Resource(), tree, tree.root, godot.Input, godot.Engine, godot.DisplayServer):
        with pytest.raises(TypeError):
            target.free()
        assert target


def test_an_emitter_is_not_freed_from_its_own_signal(node, engine_log):
    engine_log.expect("Object is locked")
    refusals = []

    def free_it():
        with pytest.raises(RuntimeError, match="queue_free") as refusal:
            node.free()
        refusals.append(refusal.type)

    node.renamed.connect(free_it)
    node.emit_signal("renamed")
    node.renamed.emit()
    node.name = "Other"
    assert len(refusals) == 3


def test_an_abstract_class_is_refused():
    with pytest.raises(TypeError, match="abstract"):
        godot.CanvasItem()


@pytest.mark.parametrize("cls", [Resource, Item])
def test_a_counted_object_lives_while_either_side_holds_it(cls, node):
    item = cls()
    number = item.get_instance_id()
    assert item.get_reference_count() == 1
    node.set_meta("item", item)
    assert item.get_reference_count() == 2
    del item
    gc.collect()
    item = node.get_meta("item")
    assert type(item) is cls
    assert cls is Resource or item.notes == ["kept"]
    node.remove_meta("item")
    assert item.get_reference_count() == 1
    del item
    assert not is_instance_id_valid(number)

    node.set_meta("item", cls())
    number = node.get_meta("item").get_instance_id()
    node.remove_meta("item")
    assert not is_instance_id_valid(number)


def test_passing_a_counted_object_around_leaves_its_count_alone():
    echo = gdscript("func echo(x): return x")
    texture, atlas = godot.PlaceholderTexture2D(), godot.AtlasTexture()
    for _ in range(3):
        atlas.atlas = texture
        assert atlas.atlas is atlas.get("atlas") is echo.echo(texture) is texture
        assert godot.Callable(lambda x: x).call(texture) is texture
    assert texture.get_reference_count() == 2
    assert texture.duplicate().get_reference_count() == 1


def test_a_result_that_the_engine_promises_is_counted_once(node):
    tween = node.create_tween()
    tweener = tween.tween_interval(1)
    counts = tween.get_reference_count(), tweener.get_reference_count()
    for _ in range(3):
        assert tween.set_loops(1) is tween
    assert (tween.get_reference_count(), tweener.get_reference_count()) == counts == (2, 2)
    tween.kill()


def test_a_scripted_object_in_a_python_cycle_is_collected():
    item = Item()
    item.itself = item
    number = item.get_instance_id()
    del item
    gc.collect()
    assert not is_instance_id_valid(number)


@pytest.mark.parametrize("cls", [RefCounted, Item])
async def test_an_object_dropped_on_a_thread_is_freed(cls, frames):
    held = [cls()]
    number = held[0].get_instance_id()
    thread = threading.Thread(target=held.clear)
    thread.start()
    thread.join()
    await frames(2)
    assert not is_instance_id_valid(number)


def test_a_python_object_comes_back_as_itself_and_is_let_go(node):
    other = gdscript("func raise_by(x, n):\n\tx.points += n\n\treturn x")
    score = Score(1)
    assert other.raise_by(score, 2) is score
    assert score.points == 3
    node.set_meta("score", score)
    assert godot.is_same(score, node.get_meta("score"))
    watched = weakref.ref(score)
    del score
    assert node.get_meta("score") is watched()
    node.remove_meta("score")
    assert watched() is None


def test_a_gdscript_is_used_like_any_object(node):
    script = GDScript()
    script.source_code = (
        "extends Node\nsignal hit(n)\nconst LIMIT = 9\nvar health: int = 5\n"
        "static func double(n): return n * 2\n"
        "func hurt(n: int):\n\thealth -= n\n\thit.emit(n)\n"
    )
    script.reload()
    node.set_script(script)
    hits = []
    node.hit.connect(hits.append)
    node.health += 1
    node.hurt(2)
    assert (node.health, node.LIMIT, hits, script.double(4)) == (4, 9, [2], 8)
    with pytest.raises(TypeError, match="health"):
        node.health = godot.Vector2()
    with pytest.raises(TypeError):
        node.hurt()
    with pytest.raises(AttributeError, match="mana"):
        node.mana = 1
    node.set_script(None)
    assert not hasattr(node, "health")


def test_a_method_keeps_its_counted_gdscript_object_alive():
    answer = gdscript("func answer(): return 42").answer
    number = answer.get_object_id()
    assert answer() == 42
    del answer
    assert not is_instance_id_valid(number)
