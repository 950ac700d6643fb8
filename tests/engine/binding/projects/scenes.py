"""Scenes and settings for scratch projects, as text."""

import textwrap


def scene(script, kind="Node", *properties):
    """One node with that script."""
    lines = [
        "[gd_scene format=3]",
        f'[ext_resource type="Script" path="res://{script}" id="1"]',
        f'[node name="Main" type="{kind}"]',
        'script = ExtResource("1")',
    ]
    return "\n".join([*lines, *properties, ""])


def game(ready, top=""):
    """The files of a game whose one node runs `ready`, then quits."""
    body = textwrap.indent(textwrap.dedent(ready).strip(), " " * 8)
    source = "\n".join(
        [
            "import sys",
            "from godot import Node, exposed, load",
            textwrap.dedent(top),
            "@exposed",
            "class Main(Node):",
            "    async def _ready(self):",
            body,
            "        self.get_tree().quit()",
            "",
        ]
    )
    return {"main.py": source, "main.tscn": scene("main.py")}


def settings(*autoloads):
    lines = ["config_version=5", "[application]", 'run/main_scene="res://main.tscn"', "[autoload]"]
    entries = [f'{name}="*res://{path}"' for name, path in autoloads]
    return {"project.godot": "\n".join([*lines, *entries, ""])}
