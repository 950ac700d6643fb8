"""Find the examples in a page of the manual or in the docstrings of a module, and run them."""

import ast
import asyncio
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from types import ModuleType

from harness import CHECKOUT
from harness.plugin import needs_engine

_FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"(?:#|;|//) *(?:res://)?([\w/-]+\.\w+) *\n")
_TOPS = (CHECKOUT, CHECKOUT / "docs")
_FRAMES = 120
_RUNNER = """
    from godot import Node, SceneTree, exposed, load

    @exposed
    class ExampleRunner(SceneTree):
        def _initialize(self):
            self.example = load("res://{path}").new()
            if isinstance(self.example, Node):
                self.root.add_child(self.example)
            print("the example has started")
"""


@dataclass(frozen=True)
class Block:
    """A fenced block, whose text begins on `line` of `page`."""

    page: Path
    line: int
    language: str
    text: str

    @property
    def path(self):
        """The file that the block shows, if its first line is a comment that names one."""
        named = _FILE_NAME.match(self.text)
        return named and named[1]

    @property
    def is_test(self):
        return self.language == "python" and (self.path or "").startswith("tests/")

    @property
    def is_script(self):
        return self.language == "python" and not self.is_test and needs_engine(self.text)

    @property
    def is_plain(self):
        return self.language == "python" and not (self.is_test or self.is_script)

    def __str__(self):
        return f"{name_of(self.page)}:{self.line}"


def name_of(page):
    """With its folder, since many modules and some pages share a name."""
    return f"{page.parent.name}/{page.name}" if page.parent not in _TOPS else page.name


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(page, text.count("\n", 0, fence.start(3)) + 1, fence[2], textwrap.dedent(fence[3]))
        for fence in _FENCE.finditer(text)
    ]


def run_plain(page, monkeypatch, folder):
    """Run the page's engine-free blocks in order, in one namespace, in `folder`."""
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    with asyncio.Runner() as loop:
        for block in blocks_of(page):
            if block.path:
                (folder / block.path).parent.mkdir(parents=True, exist_ok=True)
                (folder / block.path).write_text(block.text, encoding="utf-8")
            if block.is_plain:
                source = "\n" * (block.line - 1) + block.text  # tracebacks point into the page
                code = compile(source, page, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                if waiting := eval(code, vars(module)):
                    loop.run(asyncio.wait_for(waiting, 60))


def run_script(block, make_project):
    """Run a block that imports the engine, in a project with all the files that its page shows."""
    path = block.path or "example.py"
    files = {other.path: other.text for other in blocks_of(block.page) if other.path}
    project = make_project({**files, path: block.text})
    scene = str(PurePosixPath(path).with_suffix(".tscn"))
    if scene in files:
        project.run(f"res://{scene}", frames=_FRAMES)
    elif re.search(r"^class \w+\((SceneTree|MainLoop)\)", block.text, re.MULTILINE):
        project.run("--script", f"res://{path}", frames=_FRAMES)
    else:
        runner = _RUNNER.format(path=path)
        if not re.search(r"^@exposed", block.text, re.MULTILINE):
            module = path.removeprefix("python/").removesuffix(".py").replace("/", ".")
            runner = runner.replace(f'load("res://{path}").new()', f'__import__("{module}")')
        project.write({"example_runner.py": runner})
        project.run("--script", "res://example_runner.py", frames=_FRAMES, expect=["has started"])
