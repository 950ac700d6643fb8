"""# Export

An export makes a build that runs with nothing installed. Its folder holds the game, the engine,
CPython and the game's packages, so you zip it and hand it over.

```sh
tilestep export build/windows --platform windows
tilestep export build/linux --platform linux
tilestep export build/macos --platform macos   # built, never run: try it on a Mac
tilestep export build/web --platform web
```

Each of these works on any of the three systems. Project > Export in the editor gives the same
files, and a new game has a preset for each platform. [The web](the-web.md) has a page of its own,
and [Performance](../performance.md) has the sizes and times.

## What the command does

`tilestep export DIR` sets the project up, and shows its progress on standard error. It then prints
the size of each part, and the executable's path. A fault is printed as `file:line: cause`, and the
exit status is 1.

If the project has no preset for the platform, the command appends one to `export_presets.cfg`, and
the dialog then lists it too. The executable takes its name from the preset's export path, or else
from the project's name.

The build is made apart and swapped in when it is complete, so a fault or Ctrl+C leaves an earlier
build as it was. Only the earlier build's own files are replaced. Your files stay, also inside the
build's folders, and if one of them has the name of a new file, the command stops.

A folder inside the project gets a `.gdignore`, which hides it from the editor. The command
therefore refuses a folder that holds files of the project.

The editor's dialog also finds faults before it writes, but then it writes in place. There, a path
that ends in `.zip` gives the same build zipped. Export PCK/ZIP writes the pack alone, as a patch
for a build that already has its packages.

## The build is started once

A build for the system that you are on is started before the export counts as done. It loads the
engine, the pack and Python, imports each package and standard module that your code surely imports,
and ends. An import under an `if` or a `try` is not tried. None of your own code runs, and no save
is touched. If this trial fails, so does the export, with the build's own output.

A build for another system cannot be started, and the export says so. It checks instead that the
libraries which Python and the packages need are in the build. To run the same trial on that system,
or on a player's machine:

```sh
"My Game.exe" --headless --quit-after 2 -- --check-python | more   # prints "python check: passed"
```

## What an export fetches

The first export for a platform needs the network. What it fetches stays in your
[cache](set-up.md#what-is-fetched), so later exports need none.

- The engine's template comes from Godot's releases, if there is no other. The editor's dialog does
  not fetch it; use Editor > Manage Export Templates there.
- CPython always comes from conda-forge, or from the mirror in `TILESTEP_CONDA_CHANNEL`, so that no
  build depends on how your own Python was made. It has the minor version of the project's `.venv`.
  The client for conda-forge, `py-rattler`, comes from pip's index the first time.
- Each package's wheel for the platform comes from pip's index, in the version that `.venv` has,
  unless the installed one fits.
- `ziglang`, which compiles Tilestep's libraries for the platform, comes from pip's index, unless
  Tilestep came from a wheel that has those libraries.

## Where a build runs

| Platform | Processors | The player needs |
|---|---|---|
| Windows | x86-64 | Windows 10 or newer |
| Linux | x86-64, arm64 | glibc 2.28 or newer; with Debian's template, only `/bin/sh` |
| macOS | both, in one app | macOS 12 or newer |

Phones and 32-bit systems are refused. A build can be moved, started from any folder or through a
link, and be read-only. It ignores `PYTHONPATH`, `PYTHONHOME` and the player's own packages.

A Windows build has been exported from Linux and played to the end under Wine 8, with a debug
template that was built from Godot's source. A Linux build for x86-64 with Debian's template has run
in a minimal Debian 12, as `nobody` and from a read-only folder. **A macOS build has never been
run**, and has been made only with a stand-in for the template. Real Windows, Godot's official
templates, Linux on arm64, real graphics cards and sound have not been tried.

### Windows

The program has the project's icon. It has the project's name too, unless the preset gives a product
name. It opens no console, but a debug build from an official template also has `NAME.console.exe`,
which does. The build carries Microsoft's C++ runtime, as far as Python and the packages need it.

### Linux

The template is the first of these: the one in `--template`, the preset's custom one, Godot's
official one if it is installed, Debian's if set-up fetched the engine from there, and otherwise a
downloaded one. A build that was exported on Windows needs `chmod +x NAME.x86_64` once it is on
Linux.

Debian's template needs some 80 libraries, down to glibc, and the build carries them. The player's
graphics and sound drivers, though, are made for the player's own glibc, which may be newer.
`NAME.x86_64` is therefore a shell script in such a build. It starts the game on the system's glibc,
C++ library and display libraries if those can run the engine, and otherwise on the build's own.

A process on Linux holds one library of each name, and the engine may already have loaded a
`libexpat` or `libssl` that is older than Python's modules need. Python's copies therefore get names
of their own, such as `py_expat.so.1`. Set-up does the same in `.venv/godot_python` for a project
whose Python is conda's.

### macOS

The app has a Python for each processor, so each package needs a wheel for both. The engine exports
for macOS only if Import ETC2 ASTC is ticked in the project's settings, as it is in a new game.
Replace the preset's bundle identifier, `com.example.NAME`, with your own. On Windows the command
writes `NAME.zip`, since a folder there cannot mark a file as a program.

The export checks that every binary has code for its processor, that each library which it names is
in the app or part of macOS, and that code for arm64 is signed. The engine then signs the app, ad
hoc unless the preset says otherwise. It does not sign the binaries inside Python's folders again.
Before notarizing, sign each `.so` and `.dylib` there with your certificate, and then sign the app.

## The folder

| Path | What it is |
|---|---|
| `NAME.exe`, `NAME.x86_64` | what the player starts |
| `NAME.bin`, `engine/` | Debian's template and its libraries; absent with an official template |
| `NAME.pck` | scenes, art, data and the game's scripts |
| `godot_python.dll`, `libgodot_python.so` | the extension that starts Python |
| `python/` | CPython, the standard library and the packages |
| `python/build-files.txt` | the list of the build's files |
| `LICENSES/` | the licences of the engine, Python, each package and each library |
| `LICENSES/SOURCES.txt` | the version of each of those and where its source is, as the LGPL asks |

Ship `LICENSES/` with the game. A macOS app has `python.arm64/`, `python.x86_64/` and `LICENSES/` in
`Contents/Resources`, and the list of its files is beside the app, in `.build-files.txt`.

## What differs in a build

- The game's files are in the pack, where `open("res://...")`, `open("data/...")`, the kit's loaders
  and `FileAccess` read them. Write only to `user://`.
- If the game's code uses `__file__`, `pkgutil` or `importlib.resources`, its scripts and data are
  also copied to `python/project/`, so that those work as they do in the project.
- The engine makes the build's folder the current one, so give absolute paths as arguments.
- The standard library and the packages are bytecode, so tracebacks give their lines without the
  text. The standard library and numpy have no docstrings or assertions, as under `python -OO`.
- The modules of the kit are one file, `tilestep.modules`, and so are those of PyYAML. That is
  quicker to import from, but `pkgutil` does not list them.
- There is no `python` program, so `sys.executable` cannot be started.
- OpenSSL and SQLite come only if they may be needed. That is when the game, or a package other than
  numpy and the kit, imports a module such as `ssl`, `hashlib`, `urllib` or `sqlite3`, or when the
  game passes `ssl=` to a function.
- HTTPS trusts the authorities of `certifi`, which comes with OpenSSL, and those in Windows' store
  or in `/etc/ssl/certs`. A player's `SSL_CERT_FILE` takes the place of `certifi`.
- `zoneinfo` reads the zones of `tzdata`, which comes if that module is imported. To choose the
  version of `tzdata` or `certifi`, list it in `dependencies`.
- Debian's release template of 4.6.3 logs "Attempt to disconnect a nonexistent connection" for each
  child that a `Container` loses or is freed with, and "is already connected" if the child returns.
  The game goes on. This happens in a project with only GDScript too, and not with the debug
  template.

::: godot._export
"""

# `command` starts the editor, whose export plugin surveys the project and packs it. The plugin
# starts `__main__`, which has one of `platforms` fill a `build.Build`. The dialog joins at the
# plugin.

from .command import export
from .platforms import PLATFORMS
from .presets import presets_for_all

__all__ = ["PLATFORMS", "export", "presets_for_all"]
