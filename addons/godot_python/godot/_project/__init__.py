"""## Modules and files

Scripts and other modules of the project are imported by their path from `res://python/`, or else
from `res://`. So `res://python/game/view/hud.py` is `game.view.hud`. A file runs once, however it
is reached. A file that has the name of a standard module is imported from `res`, so that it hides
nothing: `res://platform.py` is `res.platform`.

Packages in the project's `.venv` are imported as usual. One that you install can be imported from
the game's next start.

`open`, and what is built on it such as `Path.read_text`, takes `res://` and `user://` paths. It
also reads from an exported game's pack.
"""
