"""# Debugging

Godot's own debugger works on Python as it does on GDScript, and needs nothing installed. Click in
the gutter beside a line, or press F9 on it, and run the game from the editor. This works in
scripts, in coroutines, on threads, and in modules that never import `godot`, such as a game's
rules. You can also use [another editor's debugger](outside-editors.md#breakpoints).

## Where the game stops

A breakpoint may be set or removed while the game runs. On any line of a long statement it stops the
game once, before that statement.

`breakpoint()` stops the game too. With no debugger connected, it opens `pdb` if the game has a
terminal, and otherwise logs a warning and goes on.

An uncaught exception stops the game and goes to the Errors tab. The stack and the variables are
those of the line that raised it. If that line is in a package, the editor shows your line that
called the package. The exception has already ended its callback or coroutine, so you can look and
evaluate but not step, and Continue goes on with the rest of the game. The same holds for an
exception that the kit, or another package, catches around your code and logs. An exception that you
catch yourself never stops the game, even if you log it.

The panel's Skip Breakpoints and Ignore Error Breaks buttons apply to Python too.

## Stepping

| Button | Goes to |
|---|---|
| Step Into (F11) | the next statement in one of the project's files, whether Python or GDScript |
| Step Over (F10) | the next statement of this function, or of its caller |
| Step Out | the next statement of the caller |
| Continue (F12) | the next stop |

A step over an `await` stays in that coroutine: the game runs until the wait is over, and stops at
the statement after it. Steps pass through the standard library and installed packages, including
the kit, and stop again where those call your code. The stack leaves their frames out.

## Variables

Choose a row of the stack to see its locals, the members of its `self`, and the globals of its
module. Functions, classes and imported modules are not listed among the globals. In a function that
has no `self`, the row of that name stands for the module.

| A value that is | Is shown as |
|---|---|
| a number, a string or an engine value | itself |
| an engine object | its id, and a click opens it in the Inspector |
| a list, tuple, set or dict | an array or a dictionary that you can unfold |
| an object with a `__repr__`, such as a dataclass or an enum | that text |
| any other object | a dictionary of its attributes |

A container shows its first 100 items, to a depth of four, and one variable shows at most 1,000
values in all. Text is cut at 2,000 characters. Use the Evaluator to see more. Showing an object
runs its `__repr__`, but none of its properties.

## The Evaluator

The Evaluator tab runs what you type as Python, in the chosen frame. In a frame of GDScript it
remains the engine's own evaluator.

An expression, such as `[box.x for box in boxes]`, shows its value or the error that it raises.
`vars(trigger)` looks inside an object that is shown as text. An assignment, such as `speed = 0` or
`self.life = 1`, changes a local, a global or an attribute, and the game goes on with the new value.
Any other statement works too, such as `import math`, but a new name lasts only until the game goes
on.

## The Remote inspector

While the game runs, choose Remote in the Scene dock and select a node. Its Python attributes are
listed under Members, above its exports. You can edit numbers, strings and engine values there.
Other values are shown as in the table above, and editing one replaces the attribute with what you
see, so use the Evaluator for those.

The attributes are also in `get_property_list()`, as a GDScript's variables are. Scenes still store
only exports.

## The Profiler

Press Start in the Profiler tab. Python's functions, including those of the kit and of other
packages, are listed with GDScript's under Script Functions, and a click opens one. Time in the
engine and in the standard library counts as the caller's own. A coroutine counts as called each
time that it resumes.

The Profiler adds time to every Python call, so it overstates code that makes many small calls. It
measures the main thread, but from Python 3.12 on the calls of other threads are mixed in.

## Cost and limits

With no breakpoint in a Python file and the Profiler off, Python is not traced and runs at full
speed. While there is a breakpoint, all Python is traced, which makes the kit's rules [several times
slower](../performance.md).

- Pause stops the game between frames, so it cannot interrupt an endless loop in Python. Set a
  breakpoint in the loop before the game enters it.
- The stack shows the frames of one language at a time, though steps cross between them.
- A thread stops at breakpoints only if the game had one when the thread's Python code began to run.
- Tool scripts, which run in the editor itself, cannot be stopped.
- Other clients of the engine's debugger, such as the editor's Debug Adapter, get breakpoints, steps
  and variables. What they evaluate is the engine's `Expression`, and not Python.
"""

# Only a game that has a debugger connected imports this package.
