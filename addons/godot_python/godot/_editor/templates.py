"""What Attach Script writes."""

import keyword
import re

from godot._api import dump
from godot._api.resources import load, named_class
from godot._api.singletons import singleton
from godot._classes.description import Row
from godot._editor.indentation import FOUR_SPACES
from godot._editor.parsing import parse_script
from godot._project import files, importer

_HEAD = "_IMPORTS_\n\n\n@exposed\nclass _CLASS_(_BASE_):\n"
EMPTY = _HEAD + "_TS_pass\n"

_NODE = '''\
_TS_def _ready(self) -> None:
_TS__TS_"""Runs once, when this node and its children are in the tree."""

_TS_def _process(self, delta: float) -> None:
_TS__TS_"""Runs in every frame; `delta` is the seconds since the last one."""
'''
_WALKER = '''\
_TS_speed = export(float, default=200.0, range=(0, 1000))
_TS_"""Pixels a second."""

_TS_def _physics_process(self, delta: float) -> None:
_TS__TS_heading = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
_TS__TS_self.velocity = heading * self.speed
_TS__TS_self.move_and_slide()
'''
_DATA = '''\
_TS_title = export(str)
_TS_"""Each export is stored in the resource's file."""
'''
_PLUGIN = '''\
_TS_def _enter_tree(self) -> None:
_TS__TS_"""Add what the plugin brings to the editor."""

_TS_def _exit_tree(self) -> None:
_TS__TS_"""Take it away again."""
'''
_TASK = '''\
_TS_def _run(self) -> None:
_TS__TS_"""File > Run in the script editor calls this."""
'''
_TOOL_HEAD = _HEAD.replace("@exposed", "@exposed(tool=True)")
_BY_BASE = {
    "Object": ("Empty", "A class with nothing in it", EMPTY),
    "Node": ("Default", "The two callbacks that most nodes use", _HEAD + _NODE),
    "CharacterBody2D": ("Top-Down Walker", "Moves with the arrow keys", _HEAD + _WALKER),
    "Resource": ("Data", "A resource with one stored value", _HEAD + _DATA),
    "EditorPlugin": ("Plugin", "Extends the editor", _TOOL_HEAD + _PLUGIN),
    "EditorScript": ("Task", "Runs once, on request, in the editor", _TOOL_HEAD + _TASK),
}


def offered_for(base: str) -> list[Row]:
    if base not in _BY_BASE:
        return []
    row = dict(zip(("name", "description", "content"), _BY_BASE[base], strict=True))
    return [row | {"inherit": base, "id": list(_BY_BASE).index(base), "origin": 0}]


def fill(template: str, file_name: str, base: str) -> str:
    """`base` is an engine class, a named class, or a script's path in quotes."""
    template = template or EMPTY
    module, base = _origin(base)
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", file_name))
    if not name.isidentifier() or keyword.iskeyword(name) or name.lower() == base.lower():
        name = f"My{base if name.lower() == base.lower() else name}"
    names = [each for each in ("Input", "export", "exposed") if re.search(rf"\b{each}\b", template)]
    name = f"My{name}" if name in names else name
    imports = f"from godot import {', '.join(sorted(names + [base] * (module == 'godot')))}"
    if module != "godot":
        plain = all(
            part.isidentifier() and not keyword.iskeyword(part) for part in module.split(".")
        )
        imports += f"\n\nfrom {module} import {base}" if plain else _import_by_text(module, base)
    words = {"_IMPORTS_": imports, "_CLASS_": name, "_BASE_": base, "_TS_": FOUR_SPACES}
    return re.sub("|".join(words), lambda found: words[found[0]], template)


def _import_by_text(module: str, name: str) -> str:
    return f"\n\n{name} = __import__({module!r}, fromlist=[{name!r}]).{name}"


def _origin(base: str) -> tuple[str, str]:
    """The module and name of the class to extend. Of another language's script, its engine base."""
    path = named.path if (named := named_class(base)) else base.strip("\"'")
    if path.endswith(".py") and (found := parse_script(path, files.read_text(path)).description):
        return importer.module_name(path), found.cls.__name__
    if files.is_file(path):
        base = str(load(path).get_instance_base_type())
    while base and base not in dump.index().classes:
        base = str(singleton("ClassDB").get_parent_class(base))
    return "godot", base or "Node"
