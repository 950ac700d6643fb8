"""# Values and objects

How the engine's values and objects behave in Python.

## Calls

The engine's methods take keyword, default and variable arguments. A parameter whose name Python
reserves gets an underscore, as in `from_`. A wrong argument raises a `TypeError` that names it, and
a float is not accepted for an int.

Enums come back as members of an `IntEnum` or an `IntFlag`. They have short names too, so
`Key.SPACE`, `Key.KEY_SPACE` and `KEY_SPACE` are the same.

| The engine wants | It also takes | It gives back |
|---|---|---|
| `String` | a `str` or a path | a `str` |
| `StringName` | a `str` or a path | a `StringName`, which is a subclass of `str` |
| `NodePath` | a `str` | a `NodePath`, which is equal to its `str` |
| a vector, rectangle or colour | a tuple of its parts, or a colour's name | its own type |
| `Array` | a list or a tuple | an `Array` |
| `Dictionary` | a dict | a `Dictionary` |
| a packed array | a list, a numpy array or `bytes` | its own type |
| `Callable` | any function | a `Callable`, which can be called |
| any `Variant` | any Python object | that very object |

Where the engine takes any `Variant`, it cannot know that a tuple means a vector. Write `Vector2` in
`set`, `tween_property` and `set_shader_parameter`.

GDScript sees any other Python object as a `PythonObject` with its public attributes. Its methods
are Callables there, as in `tile.delete.call()`. The engine cannot save such an object, which
includes a set and a member of an enum that is not an `IntEnum`.

## Containers

A list or a dict is copied on its way into the engine, while an `Array` or a `Dictionary` is shared,
as in GDScript. A list that the engine is meant to fill, such as the `output` of `OS.execute`, does
come back filled.

`Array` and `Dictionary` have the engine's methods as well as those of a Python sequence or mapping,
and raise `IndexError` or `KeyError`. Python's `json` writes them, and packed arrays, at any depth.

A numpy array becomes a packed array in one copy, and is cast on the way. The parts of vectors and
colours are its last axis. `np.asarray(packed)` is a read-only view that needs no copy, and later
changes to the packed array leave it as it is. `np.array(packed)` is a copy that you can change.

## Strings

To use the engine's string methods on a `str`, wrap it, as in
`String(path).get_file().capitalize()`. Each result has those methods too, and `str(result)` is a
plain `str`.

Where Python has a method of the same name, a `String` uses the engine's. On a result, though, a
call that reads as Python goes to Python's method, such as `split(",")` or `format(a, b)`. A NUL in
a string becomes U+FFFD on its way into the engine.

## Copies

Vectors, rectangles, transforms and colours are mutable, and the engine hands out copies of them.

- A part that you assign in one statement is written back, as in `node.position.x += 1`,
  `node.transform.origin.x = 1` or `array[0].x = 1`.
- After `p = node.position`, `p.x = 1` changes only `p`, as in GDScript.
- `node.get_position().x = 1` could change nothing, so it raises an `AttributeError` that gives the
  right spelling.
- A vector in an attribute of your own is an ordinary Python object. After `a = self.velocity`,
  `a.x = 1` changes both.
- A vector in a class body, or one that is a key of a dict, is shared in the same way. Use
  `copy.copy` before you change it.
- `line.points.append(p)` changes a copy, as in GDScript. Write `line.points += [p]`.

::: godot._objects
"""
