"""# Outside editors

You can write, check and debug a game in VS Code, PyCharm or any other editor. Open the project's
folder, and choose `.venv/bin/python` as its interpreter. Completion, the engine's documentation and
type checking then need no settings.

## Type stubs

[Set-up](set-up.md) writes the package `godot-stubs` into `.venv`, from the engine that the project
uses, and writes it again when that engine changes. To check a script, install mypy there and run
`.venv/bin/mypy --strict turret.py`.

- An export has its type, so `export(float)` is a `float` and `export(list[Vector2])` is an
  `Array[Vector2]`. A property of the engine takes whatever the binding converts, as in
  `self.position = (8, 8)`.
- `self.child("Arm", Sprite2D)` and `onready(Sprite2D, "Arm")` are a `Sprite2D`, as is checked at
  run time.
- `get_node(...)`, `get_parent()` and `scene.instantiate()` give a `Node` that passes for any
  subclass, with any attribute.
- `self.get_viewport()`, `sprite.texture` and `export(Texture2D)` are of that class. You may test
  them for `None`, but need not.
- `get_node_or_null(...)` gives a node or `None`, which you must test.
- `load(...)`, a `Variant`, the result of awaiting a signal, and a name from `godot.globals` are
  `Any`. Annotate them to have them checked.
- Every callback that returns nothing may be written with `def` or with `async def`.

The stubs have these limits:

- The arguments of `emit`, and of a function that is given to `connect`, are not checked.
- A singleton is an object, so its enums serve as values, such as `Input.MouseMode.HIDDEN`, but not
  as annotations. Write `int` there.
- mypy allows no decorator above `@property`, so put `# type: ignore[prop-decorator]` on the line of
  `@export(int)`. pyright needs nothing.
- Once a method assigns to an export, pyright takes the type of what is assigned. To have it
  checked, state the type, as in `spot: Vector2 = export(Vector2)`. mypy needs nothing.
- pyright warns that `godot` has stubs but no source, unless Tilestep is installed in `.venv`.

::: godot._debugging
"""

# This package writes those stubs, from the engine's documented API dump.

from .package import sources, stub_files

__all__ = ["sources", "stub_files"]
