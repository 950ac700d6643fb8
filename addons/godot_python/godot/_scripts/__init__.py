"""# Beside GDScript

Python and GDScript mix in one project, where each calls, connects to and awaits the other. A
project can move to Python one file at a time, as long as a class moves together with those that
extend it.

## Named classes

To Python, a GDScript class is its script resource. Get it with `load("res://guard.gd")`, or by its
`class_name` with `from godot.globals import Guard`. You can call it to make an object, test for it
with `isinstance`, export it, annotate with it, and use its constants, enums, inner classes and
static members. Only a `case Guard():` pattern needs a real Python class.

GDScript does the same with a Python class that has a `class_name`, as in `Post.new()`, `is Post`
and `Array[Post]`. It reads a nested `IntEnum` as an enum, and calls static and class methods. It
treats other class attributes as constants, or as static variables if their names are in lower case.

Named classes may import each other from `godot.globals`. While one of them is still loading, the
other can export it and annotate with it, but can use its members only inside methods.

## Annotations

GDScript sees the annotated types of a script's parameters, results and attributes, so
`var title := bag.title()` compiles.

An argument from the engine is converted as GDScript converts it: `2.9` becomes `2` for an `int`,
and a number becomes a member of its `IntEnum`. An argument that cannot be converted is an error,
and the method does not run. Calls from Python to Python are not checked.

A result is converted too, so `list[Node]` gives an `Array[Node]`. After an exception, or a result
of another type, the error is logged and the caller gets the type's zero. An annotated attribute
that is `None` also reads as that zero.

An object may always be `None`. Any other `X | None` is a `Variant` to GDScript, and so are a
parameter whose default is `None` and a type that the engine does not have.

## What the engine rules out

- A class cannot extend a class of the other language, since an object has only one script. Trying
  it gives an error that says so. Move both classes, or keep the other in a variable or a child
  node.
- GDScript cannot use a Python enum as a type, or a Python constant in a `const`. Write
  `var mood: int = Post.Mood.CALM`. Such a value does work in `match`.
- `:=` cannot infer a type from an `async` method or a Python autoload. From a Python member whose
  type is a GDScript class, it infers only the engine class. Write the type, as in
  `var guard: Guard = post.guard`.

## Line by line

Scripts are spelt as in [godot-python](https://github.com/touilleMan/godot-python), the binding for
Godot 3, with Godot 4's API. A godot-python script keeps its declarations and imports, but needs
Godot 4's names for what the engine renamed, such as `instantiate()` and `CharacterBody2D`. In the
table, "none" marks what godot-python, as of its commit b9757da, has no spelling for.

| GDScript | Tilestep | godot-python |
|---|---|---|
| `extends Node2D` | `@exposed` above `class Torch(Node2D):` | the same |
| `class_name Torch` | `@exposed(class_name="Torch")` | none |
| `@tool` | `@exposed(tool=True)` | the same |
| `@export var fuel: int = 3` | `fuel = export(int, default=3)` | the same |
| `@export var fuel: int`, which is 0 | `fuel = export(int)`, which is 0 | the same, but `None` |
| `@export_range(0, 9) var fuel: int` | `export(int, range=(0, 9))` | `hint=` and `hint_string=` |
| `set(value):` below an export | `@export(int)` above `@property` | the same |
| `@onready var arm: Sprite2D = $Arm` | `arm = onready(Sprite2D, "Arm")` | `get_node` in `_ready` |
| `$Arm` | `self.get_node("Arm")`, or `self.child("Arm", Sprite2D)` | `self.get_node("Arm")` |
| `signal hit(damage: int)` | `hit = signal(damage=int)` | `hit = signal()` |
| `hit.emit(3)` | `self.hit.emit(3)` | `self.call("emit_signal", "hit", 3)` |
| `b.pressed.connect(go)` | `b.pressed.connect(self.go)` | `b.connect("pressed", self, "go")` |
| `await timer.timeout` | the same, in an `async def` | none |
| `patrol()`, a coroutine, without `await` | `start_task(self.patrol())` | none |
| `hurt.bind(3)`, `hurt.call_deferred(3)`, `hurt.rpc(3)` | the same, on `self.hurt` | none |
| `func _init():` | `def __init__(self):` | `@exposed` overwrites it |
| `super()` in `_ready` | `super()._ready()` | the same |
| `Node2D.new()`, `Torch.new()` | `Node2D()`, `Torch()`, or with `.new()` | only `Node2D.new()` |
| `preload("res://a.tscn")` | `load("res://a.tscn")` | `ResourceLoader.load(...)` |
| `Music`, an autoload | `from godot.globals import Music` | the same |
| `node is Sprite2D` | `isinstance(node, Sprite2D)` | the same |
| `name == "Arm"` | `self.name == "Arm"` | `str(self.name) == "Arm"` |
| `[1, 2]` | a list, which is copied, or an `Array` | `Array([1, 2])` |
| `{"a": 1}` | a dict, which is copied, or a `Dictionary` | `Dictionary({"a": 1})` |
| `PackedByteArray` | the same, or a numpy array | `PoolByteArray` |
| `@rpc("any_peer")` | the same | `@rpcremote` |

## What trips a GDScript user

- A node's own members need `self.`, and every name of the engine must be imported.
- `7 / 2` is 3.5, and `-7 // 2` is -4. A float is not accepted where the engine wants an int.
- An `async def` that Python calls runs only if it is awaited or given to `start_task`. The engine's
  callbacks start by themselves.
- A vector in an attribute of your own is shared by assignment, and [not
  copied](values-and-objects.md#copies).
- The editor reads exports without running the file, so their [defaults must be
  constants](scripts.md#export).
- A loop of small engine calls or vector sums is [slower](../performance.md) than in typed GDScript.
  Give bulk work to numpy or to a `Crowd`.
- A build is [larger](../performance.md), since it carries Python, and cannot be made for phones.

In return, a script has pip's packages, asyncio, pytest and mypy, and a game's rules can run with no
engine.

## Why Tilestep has its own binding

godot-python runs only on Godot 3, and its name on PyPI is an empty placeholder. No Python binding
for Godot 4 can be installed as a package, so the kit had none to depend on. Owning the binding also
settles what a wrapper around another could not:

- The runtime is the project's own `.venv`, so `pip install` is all that a package needs, in the
  editor and in an export.
- Scripts run in an asyncio loop that follows the frames, so signals, tweens and movers are awaited
  alike.
- The editor parses scripts and runs only tool scripts, so a broken script loses no values.
- The C core uses CPython's limited API and a header of its own, so one wheel serves Python 3.11 and
  newer, and it builds with no engine at hand.
"""

# This package is Python as a script language: its resources, and their instances on objects.
