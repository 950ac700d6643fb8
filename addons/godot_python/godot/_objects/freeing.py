"""`free()`, which must not destroy what the engine is still using further down the stack.

The engine does not tell which node is emitting, and crashes if that one goes, or one whose siblings
it is walking through. So a node that may be such a one is put out of play now, and destroyed with
the queued ones.
"""

import re
from typing import Any

from godot._api import dump
from godot._api.singletons import singleton
from godot._objects.base import engine_name, is_node
from godot._objects.script_types import script_on

import _godot

# Flags for what the engine may be in the middle of; the core has the same numbers. RESUMING is a
# task that goes on inside an emission, where its code did not choose to be.
EMITTING, CHANGING_TREE, RESUMING = 1, 2, 4

# The engine holds these by bare pointers while others emit, as when the focus changes.
_INTERFACE = ("Control", "Window", "TreeItem")
_BODIES = ("CollisionObject2D", "CollisionObject3D")
_CALLBACKS = (
    *("process", "physics_process", "process_internal", "physics_process_internal"),
    *("process_input", "process_shortcut_input", "process_unhandled_input"),
    "process_unhandled_key_input",
)


def free(self: Any) -> None:
    """Free the object now. A RefCounted frees itself instead, once nothing refers to it."""
    if self.is_class("RefCounted"):
        raise TypeError(f"a {type(self).__name__} is freed when its last reference goes")
    if _belongs_to_engine(self):
        raise TypeError(f"{self!r} belongs to the engine, and cannot be freed")
    if not self:  # it waits to be destroyed
        return
    hazard, is_called = _godot.hazard(), _is_being_called(self)
    if is_called and not hazard & RESUMING:
        raise RuntimeError("the engine is still calling this object; use queue_free()")
    if hazard & ~RESUMING and is_node(self) and _must_stay(self, hazard):
        _halt(self)
    elif is_called or _may_be_in_use(self, hazard):
        _retire(self)
    else:
        try:
            _godot.call(self, "free")
        except AttributeError:
            raise RuntimeError("this object is emitting a signal; use queue_free()") from None


def _belongs_to_engine(target: Any) -> bool:
    """A singleton, the main loop or its root: the engine goes on using these without a check."""
    if is_node(target):
        return bool(target.is_inside_tree() and target.get_parent() is None)
    is_singleton = any(cls.__name__ in dump.index().singletons for cls in type(target).__mro__)
    return (is_singleton and not _godot.script_id(target)) or (
        target is singleton("Engine").get_main_loop()
    )


def _is_being_called(target: Any) -> bool:
    for owner in map(_godot.from_id, filter(None, _godot.running_owners())):
        if owner is target or (is_node(target) and is_node(owner) and target.is_ancestor_of(owner)):
            return True
    return False


def _may_be_in_use(target: Any, hazard: int) -> bool:
    """A debug build refuses to free an emitter, but does not look at its ancestors."""
    if not hazard & EMITTING:
        return False
    if hazard & RESUMING or not singleton("OS").is_debug_build():
        return True
    return _is_one_of(target, _INTERFACE) or (is_node(target) and target.get_child_count(True) > 0)


def _is_one_of(target: object, kinds: tuple[str, ...]) -> bool:
    return any(dump.inherits(engine_name(type(target)), kind) for kind in kinds)


def _must_stay(node: Any, hazard: int) -> bool:
    """Whether the engine would refuse to take the node from its parent, or stumble over that."""
    if hazard & CHANGING_TREE and node.is_inside_tree():
        return True
    family = _with_descendants(node)
    if hazard & EMITTING and node.is_inside_tree() and _may_be_colliding(family):
        return True
    return any(_is_walking_children(each) for each in (node.get_parent(), *family) if each)


def _may_be_colliding(family: list[Any]) -> bool:
    in_physics = bool(singleton("Engine").is_in_physics_frame())
    return in_physics and any(_is_one_of(each, _BODIES) for each in family)


def _is_walking_children(node: Any) -> bool:
    """The engine's only sign of that is an error, even for a move that moves nothing."""
    if not node.get_child_count(True):
        return False
    engine, first = singleton("Engine"), node.get_child(0, not node.get_child_count())
    was_printing, errors = engine.print_error_messages, _godot.errors_logged()
    engine.print_error_messages = False
    try:
        node.move_child(first, 0)
    finally:
        engine.print_error_messages = was_printing
    return _godot.errors_logged() != errors


def _with_descendants(node: Any) -> list[Any]:
    family = [node]
    for each in family:
        family.extend(each.get_children(True))
    return family


def _halt(node: Any) -> None:
    """It keeps its place until the frame ends, but is processed no more."""
    for each in _with_descendants(node):
        for callback in _CALLBACKS:
            getattr(each, f"set_{callback}")(False)
    node.queue_free()


def _retire(target: Any) -> None:
    """To Python it is freed from now on; only its memory waits."""
    if is_node(target):
        target.queue_free()
    else:
        target.call_deferred("free")
    if _is_one_of(target, ("Node", "TreeItem")) and (parent := target.get_parent()) is not None:
        parent.remove_child(target)
    for each in _with_descendants(target) if is_node(target) else [target]:
        if script_on(each) is not None:
            _disconnect_script(each)
        _godot.retire(each)


def _disconnect_script(target: Any) -> None:
    """The engine's own handlers, which read `Class::method`, are left for it to disconnect."""
    for connection in target.get_incoming_connections():
        handler = connection["callable"]
        if handler.is_standard() or not re.fullmatch(r"(\w+::\w+)?", str(handler)):
            while connection["signal"].is_connected(handler):  # it may be counted
                connection["signal"].disconnect(handler)
