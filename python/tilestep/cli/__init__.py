"""# Projects

How to install Tilestep, and how to make, move and upgrade a game's project. [Command
line](command-line.md) lists every command with its flags.

## Installing

Tilestep is not on PyPI. Install it by its path, by a git URL, or from a wheel. The first two ways
compile its C libraries, with `ziglang` from PyPI if the machine has no compiler.

```sh
python3 -m venv ~/tools && export PATH=~/tools/bin:$PATH
pip install path/to/tilestep                  # or
pip install git+file:///path/to/tilestep      # or
pip install path/to/tilestep-VERSION-cp311-abi3-SYSTEM.whl
```

On Windows, the first line is `py -m venv tools`, followed by `tools\\Scripts\\activate`.

In a checkout, `python3 run.py wheels [DIR]` builds these four wheels in `dist`, on any one system,
and checks them with `twine`. Each serves Python 3.11 and newer.

| The name ends in | For |
|---|---|
| `win_amd64.whl` | Windows on x86-64 |
| `manylinux_2_17_x86_64.whl`, `manylinux_2_17_aarch64.whl` | Linux with glibc 2.17 or newer |
| `macosx_11_0_universal2.whl` | macOS on both processors; it is built, but has never been run |

Each wheel also carries the libraries of all the other systems, so an [export](export.md) compiles
nothing. An installation from a path or a git URL has only this machine's libraries, and compiles
another system's on the first export for it.

## A new game

`tilestep new mygame` writes a painted scene, its script, rules with their tests, face bindings and
a `pyproject.toml`. The game's README says what is where. The command then [sets the project
up](set-up.md#the-steps), so that it also opens from Godot's project manager, with no launcher.
`.venv/bin/pytest` tests its rules without the engine.

The folder may exist already, and hold other files. If one of them is in the way, `new` names it and
writes nothing. If set-up fails, remove the cause and run the same command again. The folder's path
may hold any character except `:`, or `;` on Windows, which Python's `venv` refuses.

## Packages

Scripts import what is in the project's `.venv`. Set-up installs these two lists of `pyproject.toml`
there whenever they change. It uninstalls nothing.

```toml
[project]
name = "mygame"
version = "0.1.0"
dependencies = ["pillow>=10"]   # for the game

[dependency-groups]
dev = ["pytest>=8"]             # for you
```

`.venv/bin/pip install` works too, with a name or the path of a wheel, but a clone of the project
will not know of that package.

The kit comes from the `tilestep` command that you run, with all that it requires. Set-up never asks
a package index for `tilestep`, and passes over that name in the lists. A `.venv` that you made
yourself gets the kit too, unless you have installed Tilestep in it.

## Moving and cloning

A project that you move or rename on one machine runs as it is, also from the project manager. Only
`.venv/bin/activate`, and a `.venv` of your own making, hold the old path. The next `tilestep`
command mends `activate`. On Windows, that command must not be the `tilestep` inside this very
`.venv`, since a running program cannot be replaced there.

Commit `addons/`, but not `.venv`, `.godot` or `addons/godot_python/bin`. A new game's `.gitignore`
says so. In a clone, `tilestep setup` restores those three, and so do `play`, `edit` and `godot`.

## An existing project, and upgrades

To add Tilestep to a Godot project, or to upgrade it there, close the editor and run
`tilestep add path/to/project`, or just `tilestep add` inside the project.

This makes `addons/godot_python`, `addons/tilestep` and the kit in `.venv` those of the installed
Tilestep. The two folders are replaced whole, so keep nothing of your own in them. Apart from them,
the command writes only to `.venv` and `.godot`. It refuses to replace an addon that is a link or a
source checkout.

Other commands never replace an addon:

- If the project's addons are absent, or the same as the installed ones, set-up keeps its C
  libraries and its kit the same as those of the installed Tilestep.
- If the addons differ, and the project has its libraries and its kit, set-up says so and leaves all
  three as they are.
- If the addons differ, and the project lacks its libraries or its kit, as a clone does, set-up
  stops. Run `tilestep add`, or install the version that the addons came from.

## In the checkout

In Tilestep's own checkout, `run.py` makes `.venv` and installs the project there. With no argument
it plays the game. `test`, `bench`, `docs` and `wheels` are its own commands, which
[Testing](../testing.md) describes. It hands any other command to `tilestep`, with the checkout as
the project.
"""

from ._commands import main

__all__ = ["main"]
