"""# The editor

Python is a language of Godot's editor, beside GDScript. Once a project is [set up](set-up.md), it
opens from Godot's project manager, with `godot --editor`, or with `tilestep edit`.

## Making a script

Use Attach Script, with Python as the language. The base may be an engine class, a named class or
another script. The dialog starts with Python in a project that has more Python files than GDScript
files outside `addons`, such as a new game. After that it remembers your last choice. A Python
script is always a file, and cannot be built into a scene.

To add a template, put a `.py` file in `script_templates/<Base>/`. The editor fills in `_IMPORTS_`,
`_CLASS_` and `_BASE_`.

When you connect a signal in the Signals dock, its method is written at the end of the exposed
class, with the imports that its annotations need.

A new file is indented by four spaces. An existing file keeps its indentation, line ends and
byte-order mark, whatever the editor's settings say. Auto Indent leaves Python as it is.

## Marks for mistakes

Syntax errors are marked at their line as you type. So are exports and signals that the editor
cannot work out, and names that nothing defines, which [pyflakes](https://github.com/PyCQA/pyflakes)
finds. If a name is defined in a way that pyflakes cannot see, end the line with `# noqa: F821`.
Other mistakes, such as a misspelt attribute, show only when the code runs.

As with GDScript, saving a file that has a mark does not reload it in the running game.

## Completion and help

Completion appears as you type, or on Ctrl+Space. It reads the engine's API and the source of
imported modules, and runs nothing. It follows annotations, constructors, exports, `onready`,
`self.child`, properties and return types. It also offers modules after `import`, callbacks after
`def`, keyword arguments, input actions, and the node paths of the open scene.

Hover over a name to read about it. Ctrl-click opens the engine's help for it, or the line of the
project that defines it.

The docstrings of a class and of its methods are its page in the editor's help. A string on the line
below an export or a signal describes it there, and is its tooltip. A class with a `class_name` is
offered in the create dialog, and a resource such as `Loot` is also offered in the picker of an
`export(Loot)`.

## What runs in the editor

The editor parses scripts, and runs only those with `@exposed(tool=True)` and the modules that they
import. While a script has an error, its nodes keep their values, and saving the scene stores them.

An addon's `autostart_plugin.py`, which is a tool script that extends `EditorPlugin`, starts with
the editor and needs no enabling. The kit's own opens and checks [level
files](levels.md#in-the-editor).

`print` and `logging` go to the Output panel. An exception in the game goes to the Errors tab of the
Debugger panel with its stack, and [stops the game](debugging.md) at its line.

## Reloading

Saving a `.py` file, in the editor or in any other program, reloads it in the editor and in the game
that the editor runs. Debug > Synchronize Script Changes turns this off for the game. A tab with
unsaved text is never overwritten, and installed packages are not reloaded.

- Objects keep their exports, other attributes and connections. `__init__` and `_ready` do not run
  again, but a new export or `onready` gets its value.
- Classes and functions change in place, so subclasses and the modules that import them see the
  change.
- The module's top level runs again, so its variables start afresh.
- A name that another module took with `from tuning import SPEED` follows the change. A value that
  was computed from it does not.
- A coroutine that is under way finishes with the old code.
- If the file has an error, that is reported, and the old code stays.

## In a project that is not set up

The editor says what to run. Scenes still open, and saving one keeps its scripts and their values,
with one exception. The engine cannot load an exported list or dictionary of nodes without its
script, and logs an error for each. Do not save such a scene.
"""

# Only the editor needs this package. A game never imports it, and an export leaves it out.
