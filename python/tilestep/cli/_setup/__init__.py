"""# Set-up

Set-up gives a project all that it needs before the engine can run its Python scripts. Every command
that needs the engine does this first, and no step needs root or an administrator.

## What you need

You need Python 3.11 or newer, with `venv`. Set-up fetches Godot and a C compiler if it needs them
and you have none.

- On Windows 10 or newer, on x86-64, install Python from python.org. Write `py` where this manual
  has `python3`, and `.venv\\Scripts\\` where it has `.venv/bin/`.
- Linux works on x86-64 and arm64. On Debian or Ubuntu, run `apt-get install python3-venv`. With
  nothing else installed, Debian needs 1.3 GB of disk for `.venv` and what is fetched.
- The libraries for macOS 11 or newer are built, but have never been run.

Set-up refuses two kinds of Python, and says so. One is a free-threaded Python. The other is the one
from the Microsoft Store, whose library no other program may load.

## The steps

- The addons `addons/godot_python` and `addons/tilestep` are copied in if they are absent, or on
  `tilestep add`.
- The environment `.venv` gets the kit and the [project's packages](projects.md#packages). This is
  done again when `pyproject.toml` or Tilestep changes, or when the project moves.
- The C libraries, in `addons/godot_python/bin` and the kit's `paths/_core`, are compiled again when
  their sources or `CFLAGS` change. `check` and `replay` need only the kit's library, and in a
  checkout they compile it if its sources have changed.
- [The engine](#the-engine) is looked for again when you name another, or when it is gone.
- The file `.venv/godot_python/runtime.cfg` names libpython, and is written again when `.venv`
  changes its Python.
- The engine's API is read into `.venv/godot_python/extension_api.json`, and again when the engine
  changes.
- The [type stubs](outside-editors.md) are written among the packages of `.venv`, and again when the
  engine or Tilestep changes. The cache keeps them for your next project.
- The assets are imported into `.godot` when a file comes or goes, or when an asset, `project.godot`
  or a named class changes.
- Where something must draw without a display, Xvfb is taken from the PATH, or else fetched into the
  cache.

A step records its success last, so running the command again repairs a set-up that was interrupted.
A second set-up that starts meanwhile waits for the first.

## The engine

To use your own Godot, 4.6 or newer, name it once. `new` and `add` take the same option, and setting
`GODOT` for any command has the same effect.

```sh
tilestep setup --godot path/to/Godot_v4.6.3-stable_win64.exe
```

Set-up takes the first of these engines that runs:

1. The one that you name now.
2. The one that you last named for this project, which `.godot/tilestep_engine.txt` records.
3. `godot` or `godot4` on the PATH.
4. One that set-up has fetched before.
5. The one that you last named for any project.
6. One that it fetches now.

When the engine changes, set-up reads its API and writes the type stubs again. If you open the
project in another version straight from the project manager, the binding reads that version's API
as it starts.

## What is fetched

Nothing is installed on the system. All but export templates goes into a cache that is safe to
delete, `~/.cache/tilestep` or `%LOCALAPPDATA%\\tilestep\\Cache`. Where something cannot be fetched,
one message says what to install.

- If no engine is found, set-up fetches the official editor, 4.6.3, from Godot's releases.
- On Debian it fetches Godot from Debian's `forky` suite instead, with its Linux templates, a
  software renderer and the C library that these need. That is 200 MB to fetch, and 700 MB on disk.
  Set-up takes only a 4.6.x from there, since no other version is tested. Once Debian has moved on,
  set-up says so and fetches nothing, and you name an engine yourself.
- If an export needs an official template that is not installed, that one template comes from
  Godot's releases, into the editor's own folder of templates.
- If C must be compiled on Windows or macOS, for another system, or on a Linux with no compiler, the
  compiler `ziglang` comes from the package index that pip uses. That is 100 MB to fetch, and 430 MB
  on disk.
- If the system's Python lacks libpython or its headers, or if Xvfb is needed, they come from the
  system's own release, through apt.

A download from Godot's releases shows its progress, and is used only once it is whole and checked,
so you can interrupt it and run the command again. The editor is checked against the release's
`SHA512-SUMS.txt`. That file has only one sum for all templates together, which are an archive of
over a gigabyte. An export therefore reads just its own template out of the archive, and checks it
against the CRC-32 that the archive records for it. From a mirror that serves only whole files, it
fetches the whole archive and checks its SHA-512.

## Environment variables

- `GODOT` names [the engine](#the-engine) to use from now on. One that is older than 4.6 is passed
  over, with a message.
- `TILESTEP_GODOT_RELEASES` is the address of a mirror with folders such as `4.6.3-stable`, which
  Debian then uses too. With `off`, nothing is downloaded from Godot's releases. To set it for a
  whole machine, write the value in the file `/etc/xdg/tilestep/godot-releases` or
  `%ProgramData%\\tilestep\\godot-releases`.
- `TILESTEP_CONDA_CHANNEL` is a mirror of conda-forge, from which an export takes its CPython.
- `CC` is the C compiler on Linux, and `CFLAGS` has more flags for this machine's libraries.
- `TILESTEP_CACHE` is the cache's folder. On Linux, `XDG_CACHE_HOME` moves it too.
- `TILESTEP_PROJECT` is the project's folder, in place of the current one.
- `TILESTEP_LEVEL` and `TILESTEP_MARKS` are set by `tilestep play`, to tell the engine the level
  file and its marks.
"""

# The wheel's build hook loads `native` before any dependency is installed, so that module and those
# that it imports use only what `build-system.requires` lists, and nothing above this package.

from .display import find_xvfb, virtual_display
from .engine import engine_at, engine_template, templates_folder
from .host import host
from .native import Libraries, libraries_for, provide_libraries
from .project import Project, build_kit, find_project, prepare
from .steps import SetupError, announce
from .targets import Target

__all__ = [
    "Libraries",
    "Project",
    "SetupError",
    "Target",
    "announce",
    "build_kit",
    "engine_at",
    "engine_template",
    "find_project",
    "find_xvfb",
    "host",
    "libraries_for",
    "prepare",
    "provide_libraries",
    "templates_folder",
    "virtual_display",
]
