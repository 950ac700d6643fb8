"""Games to debug. A comment `#: name` names its line."""

import re
import textwrap

from engine.binding.projects.scenes import scene
from harness.debugger import debugging


class Games:
    """One project, with a scene for each script."""

    def __init__(self, make_project, files):
        texts = {name: textwrap.dedent(text).removeprefix("\n") for name, text in files.items()}
        scenes = {f"{name}.tscn": scene(name) for name in files}
        self.project = make_project(texts | scenes)
        self.at = {
            found[1]: f"res://{name}:{number}"
            for name, text in texts.items()
            for number, line in enumerate(text.split("\n"), 1)
            if (found := re.search(r"#: (.*)", line))
        }

    def run(self, script, *marks, arguments=(), **options):
        """With breakpoints on the named lines, given as the editor gives them."""
        places = ",".join(self.at[mark] for mark in marks).replace(" ", "%20")
        given = ["--breakpoints", places] if marks else []
        return debugging(self.project, f"res://{script}.tscn", *given, *arguments, **options)

    def walk(self, debugger, *commands):
        """The names of the lines that the commands lead to."""
        names = {place: name for name, place in self.at.items()}
        return [names.get(place, place) for place in map(debugger.go, commands)]
