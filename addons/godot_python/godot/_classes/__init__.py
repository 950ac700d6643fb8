"""# Scripts

A `.py` file attaches to a node as a GDScript file does. Its one `@exposed` class extends an engine
class, or the class of another Python script.

```python
# res://lantern.py
from godot import Input, Sprite2D, Vector2, export, exposed, signal


@exposed
class Lantern(Sprite2D):
    speed = export(float, default=60.0, range=(0, 400))
    went_out = signal()

    async def _ready(self) -> None:
        await self.get_tree().create_timer(0.5).timeout
        self.went_out.emit()

    def _process(self, delta: float) -> None:
        self.position += Vector2.RIGHT * Input.get_axis("ui_left", "ui_right") * self.speed * delta
```

## Making objects

`Lantern()`, `Lantern.new()` and `load("res://lantern.py").new()` each make a new object, and pass
their arguments to `__init__`. The engine itself calls `__init__` with no arguments. It runs once
the object exists and its exports have their defaults, but before the scene's values are set.

Bases and mixins may be plain classes from any package. A subclass of an engine class can be made
and added to the tree without being exposed.

## Callbacks

The engine calls a callback such as `_ready` only on the most derived class, and `super()._ready()`
is always safe to call. `_notification` is the exception, as it is in GDScript: the engine calls it
on every class of the object, so do not call `super()` there. Any callback may be
[`async`](signals-and-await.md).

## Finding nodes

`self.child("Body/Arm", Sprite2D)` is GDScript's `$Body/Arm`, with a check. It raises `LookupError`
if there is no such node, and `TypeError` if the node is of another class. Every node has this
method, and the class may be left out. To keep the node in an attribute, use `onready`.

## Attributes

GDScript can call every method of a script, and read and write every attribute. It gets a copy of a
list or a dict, so keep an `Array` or a `Dictionary` for what both languages change. A class
attribute cannot take the name of one of the engine's properties. A class that defines `__setattr__`
must call `super().__setattr__`, and not that of `object`.

A script may extend less than its object is. If a script that extends `Node` is put on a `Sprite2D`,
the object is an instance of both classes, and `type(self)` is a subclass of the script's class.
Attributes that the class declares, or that `__init__` sets, then hide the sprite's properties of
the same names.
"""

# This package reads what a script's class declares, and puts that in the engine's words.
