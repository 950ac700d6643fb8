"""Scripts made from text, inside the engine."""

import textwrap

from godot import GDScript


def gdscript(source):
    """An object of that GDScript."""
    script = GDScript()
    script.source_code = textwrap.dedent(source)
    assert script.reload() == 0
    return script.new()
