"""## What goes into a build

Every script and data file that the editor sees goes in, so you do not list them. That means `.py`
files, YAML, levels, JSON, CSV, text and any other plain file. Scenes, resources and art go in as
the export preset says, in their imported form.

These stay out:

- What the editor does not see, which is folders with a `.gdignore` and names that start with a dot.
- Tests, which are `tests/` at any depth, `test_*.py` and `conftest.py`.
- Tools at the top of the project, such as `tools/`, `run.py`, `setup.py`, `noxfile.py` and
  `Makefile`.
- Caches and earlier builds, such as `__pycache__/`, virtual environments, backups, logs, wheels,
  and a folder that holds a build.
- Documents, which are README files and, at the top of the project, `docs/`, `mkdocs.yml`, `*.md`,
  `*.rst`, `CHANGELOG` and `LICENSE`.
- The project's own settings, such as `pyproject.toml`, lock files, `requirements*.txt`,
  `export_presets.cfg` and `override.cfg`.
- Source art, which is the originals that the engine imports, and `.aseprite`, `.kra`, `.psd` and
  `.xcf` files.

To change that, add patterns to `pyproject.toml`:

```toml
[tool.godot_python]
include = ["tools/", "CREDITS.md"]
exclude = ["levels/drafts/", "*.notes"]
```

Patterns read as in `.gitignore`. A bare name matches at any depth, a path starts at the top of the
project, `**` crosses folders, and a folder takes all that it holds. `exclude` wins over `include`.
To reach into a folder that the editor does not see, or to ship a file whose name starts with a dot,
spell out its path. An imported file that `include` matches also goes in as it is, so that a library
such as Pillow can read it.

## Which packages go in

A build holds the packages in `[project].dependencies`, those that the game's code imports, and all
that these require. An import counts wherever it stands, except under `if TYPE_CHECKING:` and
`if __name__ == "__main__":`. `importlib.import_module("name")` counts too, but if the game computes
a module's name, you must list its package in `dependencies`. Optional dependencies stay out, and so
does what only tests and tools import.

The kit, with all that it requires, goes in only if the game imports `tilestep`, or if a scene,
resource, autoload or script refers to one of the kit's nodes.

Conditions are held against the build's platform, and not against your own. So
`"pywin32; sys_platform == 'win32'"` goes into a Windows build that is made on Linux, and into no
other build. Since that package is not installed on Linux, the build has the newest version that its
line allowed when it was first fetched.

Editable installs are copied from their folders. A package that was compiled on your machine, and
has no wheel, goes as it is into a build for your own system, with a notice.

## What fails an export

The export lists all of these at once, each with its file and line, and writes nothing:

- A syntax error in a script or module that would go in.
- An import in the project's code that the build would lack. That may be a package that is not
  installed, a module of the project that is missing or stays out, `tilestep.cli`, or a standard
  module that the platform's builds lack, such as `tkinter`, or `fcntl` on Windows. Imports inside
  functions count, but those under an `if`, a `try` that catches `ImportError`, or
  `suppress(ImportError)` do not.
- A scene, resource, autoload or GDScript `preload` that needs a file which stays out.
- A dependency that is not installed, or a package that it requires and that is not.
- A mistake in `[tool.godot_python]`, such as an unknown key or an `include` pattern that matches no
  file.

Once those are mended, it names every package that has no wheel for the platform.
"""

# This package is the editor's part of an export: it surveys the project and fills the pack.
