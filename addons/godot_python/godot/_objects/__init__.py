"""## Objects

An engine object is always the same Python object, of its real class or of its script's. So
`get_node("Child")` is the `self` of that child's methods. The members of a GDScript are attributes
of its object. An object with no script refuses new attributes; use `set_meta` for those.

A `RefCounted` lives for as long as either language holds it. A lambda on one of its own signals
does not keep it alive through `self`. If the lambda holds it in another way, it goes at Python's
next garbage collection.

Other objects live until they are freed. After that they are falsy, and any use of the engine
through them raises `FreedObjectError`.

## Freeing

`free()` never destroys what the engine may still be using, so what it does depends on where it is
called. A method that GDScript calls counts as a signal's handler here.

- On an object whose callback is running, it raises `RuntimeError`; use `queue_free()`. So it does
  on the emitter in its own handler, unless one of the next two cases applies.
- In a signal's handler, a `Control`, a `Window`, a `TreeItem` or a node with children leaves the
  tree and is falsy at once. Its tasks and connections end, and it is destroyed when the frame ends.
  The same goes for any object just after an `await` on a node's signal, and for any object in a
  handler in a release build.
- While the engine walks through the node or its siblings, as in `_ready` or `visibility_changed`,
  the node is processed no more but stays in the tree until the frame ends. The same goes for a body
  in a handler during physics. The editor's debugger may then list the error "Parent node is busy",
  which is the engine's only way of telling that it is walking.
- On a `RefCounted`, a singleton, the main loop or its root, it raises `TypeError`.
- Anywhere else, the object is destroyed at once.

## Threads

Python's threads run while the engine does, and may call whatever the engine allows off the main
thread. The engine's threads may load scenes with scripts, and call Python.

All threads share one GIL, so a thread that computes in pure Python delays each callback by up to
half a millisecond. Give long work to numpy, or to another process.
"""

# This package makes the engine's classes into Python classes.
