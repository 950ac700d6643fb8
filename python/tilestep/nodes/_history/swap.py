"""Beginning a scene anew."""

from godot import Node


def swap_scene(old: Node, fresh: Node) -> None:
    """Put a new instance in the place of a scene, which is freed."""
    tree, parent, index = old.get_tree(), old.get_parent(), old.get_index()
    is_current, fresh.name = tree.current_scene is old, old.name
    parent.remove_child(old)
    parent.add_child(fresh)
    parent.move_child(fresh, index)
    if is_current:
        tree.current_scene = fresh
    old.queue_free()
