"""A script's class gets the engine's callbacks, and other languages reach its members."""

import abc
import functools

import pytest
from godot import (
    Callable,
    Control,
    InputEventKey,
    Key,
    Node,
    Node2D,
    RefCounted,
    Sprite2D,
    Vector2,
    load,
    onready,
    rpc,
    signal,
)

from engine.binding.scripts.sources import gdscript


class Diary(Node):
    def __init__(self):
        self.heard = []

    def _enter_tree(self):
        self.heard.append("enter")

    def _ready(self):
        super()._ready()
        self.heard.append("ready")

    def _process(self, delta):
        self.heard.append(round(1 / delta))

    def _input(self, event):
        self.heard.append(event.keycode)

    def _exit_tree(self):
        self.heard.append("exit")


async def test_callbacks_come_in_the_engines_order(node, tree, frames):
    diary = Diary()
    await frames(1)
    node.add_child(diary)
    await frames(2)
    event = InputEventKey()
    event.keycode = Key.KEY_A
    tree.root.push_input(event)
    diary.free()
    assert diary.heard == ["enter", "ready", 60, 60, Key.KEY_A, "exit"]


def test_a_node_only_processes_if_its_script_has_the_callback(node):
    class Idle(Node):
        def _ready(self):
            pass

    node.add_child(idle := Idle())
    assert not (idle.is_processing() or idle.is_physics_processing() or idle.is_processing_input())


def test_the_engine_uses_what_a_virtual_returns(node):
    class Wide(Control):
        def _get_minimum_size(self):
            return Vector2(70, 20)

    node.add_child(wide := Wide())
    assert wide.get_combined_minimum_size() == Vector2(70, 20)


def test_every_class_hears_a_notification_and_only_the_last_a_callback(node):
    heard = []

    class Mixin:
        def _notification(self, what):
            if what in (Node.NOTIFICATION_READY, Node.NOTIFICATION_PREDELETE):
                heard.append(("mixin", what))

        def _ready(self):
            heard.append("mixin ready")

    class Both(Mixin, Node):
        def _notification(self, what):
            if what in (Node.NOTIFICATION_READY, Node.NOTIFICATION_PREDELETE):
                heard.append(("own", what))

        def _ready(self):
            heard.append("own ready")

    node.add_child(both := Both())
    both.free()
    assert heard == ["own ready", ("mixin", 13), ("own", 13), ("own", 1), ("mixin", 1)]


def test_a_file_is_a_script_and_its_object_is_the_one_that_get_node_gives(node, beside):
    script = load(beside("fixtures/crate.py"))
    sprite = Sprite2D()
    sprite.name = "Crate"
    sprite.set_script(script)
    node.add_child(sprite)
    assert node.get_node("Crate") is sprite is sprite.myself
    assert (type(sprite).__name__, script.get_instance_base_type()) == ("Crate", "Node2D")
    assert sprite.get_script() is script


def test_both_ways_to_build_a_script_take_arguments(node, beside):
    script = load(beside("fixtures/crate.py"))
    node.add_child(by_engine := script.new(7))
    node.add_child(by_python := type(by_engine)(weight=9))
    assert (by_engine.weight, by_python.weight) == (7, 9)
    assert by_python.get_script() is script


def test_taking_the_script_away_leaves_the_bare_object(node, beside):
    node.add_child(crate := load(beside("fixtures/crate.py")).new())
    crate.set_script(None)
    assert type(crate) is Node2D
    assert not hasattr(crate, "weight")


def test_a_script_refuses_an_object_of_another_class(node, beside, engine_log):
    engine_log.expect(r"crate.py extends Node2D, not Node\b")
    node.set_script(load(beside("fixtures/crate.py")))
    assert node.get_script() is None


def test_a_constructor_that_raises_leaves_no_node_behind():
    class Fussy(Node):
        def __init__(self):
            raise ValueError("no")

    before = len(Node.get_orphan_node_ids())
    with pytest.raises(ValueError, match="no"):
        Fussy()
    assert len(Node.get_orphan_node_ids()) == before


def test_gdscripts_init_takes_the_arguments_if_there_is_no_other():
    class Habit(RefCounted):
        def _init(self, size=1):
            self.size = size

    assert (Habit().size, Habit(4).size) == (1, 4)


def test_a_script_may_be_abstract():
    class Shape(RefCounted, abc.ABC):
        @abc.abstractmethod
        def area(self): ...

    with pytest.raises(TypeError, match="lacks area"):
        Shape()


class Account(RefCounted):
    LIMIT = 50
    paid = signal(amount=int, note=str)

    def __init__(self):
        self.balance = 10

    @property
    def doubled(self):
        return self.balance * 2

    def pay(self, amount, note="rent"):
        self.paid.emit(amount, note)
        return self.balance - amount

    @staticmethod
    def fee():
        return 3

    @functools.cache  # noqa: B019
    def cached(self):
        return "kept"

    def __str__(self):
        return f"account of {self.balance}"


def test_gdscript_calls_methods_and_reads_and_writes_attributes():
    visitor = gdscript("""
        func visit(a):
            var heard := []
            a.paid.connect(func(amount, note): heard.append([amount, note]))
            a.balance += 5
            var pay: Callable = a.pay
            return [a.pay(1), pay.call(2, "tea"), a.doubled, a.LIMIT, a.fee(), str(a), heard]
    """)
    account = Account()
    heard = [[1, "rent"], [2, "tea"]]
    assert visitor.visit(account) == [14, 13, 30, 50, 3, "account of 15", heard]
    assert account.balance == 15


def test_the_engine_lists_a_scripts_methods_and_signals():
    account = Account()
    (paid,) = (each for each in account.get_signal_list() if each["name"] == "paid")
    assert [(arg["name"], arg["type"]) for arg in paid["args"]] == [("amount", 2), ("note", 4)]
    assert {"pay", "fee", "cached"} <= {each["name"] for each in account.get_method_list()}
    assert account.get_method_argument_count("pay") == 2
    assert not account.has_method("_process")
    assert account.get("no_such_name") is None


def test_a_bound_method_is_the_callable_that_scenes_and_gdscript_make():
    account = Account()
    account.paid.connect(account.pay)
    assert account.paid.is_connected(Callable(account, "pay"))


def test_a_signal_cannot_be_assigned_to():
    with pytest.raises(AttributeError, match="use its connect"):
        Account().paid = None


def test_get_and_set_answer_for_names_that_the_script_lacks():
    class Bag(RefCounted):
        def __init__(self):
            self.things = {}

        def _get(self, name):
            return self.things.get(name)

        def _set(self, name, value):
            self.things[name] = value
            return name.startswith("bag/")

        def _get_property_list(self):
            return [{"name": "bag/coins", "type": 2}]

    bag = Bag()
    bag.set("bag/coins", 3)
    bag.set_meta("colour", "red")
    assert (bag.get("bag/coins"), bag.get("metadata/colour")) == (3, "red")
    assert "bag/coins" in [each["name"] for each in bag.get_property_list()]


class Holder(Node):
    sprite = onready(Sprite2D)
    body = onready(Node2D, "Sprite2D")
    count = onready(lambda self: self.get_child_count())

    def _ready(self):
        self.seen = (self.sprite, self.body, self.count)


def test_onready_attributes_are_set_just_before_ready(node):
    holder, sprite = Holder(), Sprite2D()
    holder.add_child(sprite, force_readable_name=True)
    with pytest.raises(AttributeError, match="not set until the node is ready"):
        _ = holder.sprite
    node.add_child(holder)
    assert holder.seen == (sprite, sprite, 1)


def test_child_says_what_is_missing_or_of_another_class(node):
    node.add_child(sprite := Sprite2D(), force_readable_name=True)
    assert node.child("Sprite2D", Node2D) is sprite
    with pytest.raises(LookupError, match="no node at 'Nobody'"):
        node.child("Nobody")
    with pytest.raises(TypeError, match="not a Control"):
        node.child("Sprite2D", Control)


def test_a_remote_call_reaches_a_method_marked_for_it(node):
    class Peer(Node):
        @rpc("any_peer", "call_local")
        def greet(self, word):
            self.word = word

    node.add_child(peer := Peer())
    peer.rpc("greet", "hello")
    assert peer.word == "hello"
