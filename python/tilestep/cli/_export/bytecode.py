"""Modules as bytecode. A build may be read-only, and must not compile them on every start.

This is run as a script, by a Python of the build's version, which may not be the project's. It
therefore imports only the standard library.
"""

import json
import marshal
import sys
import warnings
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import NamedTuple


class Module(NamedTuple):
    """A file to compile."""

    source: str
    name: str  # its path from the folder that is imported from, with forward slashes
    lean: bool = False  # without docstrings and assertions, as under `python -OO`


def write(modules: Iterable[Module], folder: Path) -> None:
    """Write each as a `.pyc` under `folder`. One that is not Python of this version is copied."""
    for module in modules:
        source, target = Path(module.source), folder / module.name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with warnings.catch_warnings(action="ignore"):
                code = _renamed(_code_of(source, module.lean), module.name)
        except (SyntaxError, ValueError):
            target.write_bytes(source.read_bytes())
        else:
            target.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def _code_of(source: Path, lean: bool) -> CodeType:
    if lean:
        return compile(source.read_bytes(), source.name, "exec", dont_inherit=True, optimize=2)
    code = SourceFileLoader(source.stem, str(source)).get_code(source.stem)  # cached, mostly
    # What was just compiled would be written in other bytes than what comes from the cache.
    reread: CodeType = marshal.loads(marshal.dumps(code))
    return reread


def _renamed(code: CodeType, name: str) -> CodeType:
    """Without the paths of the machine that it was made on."""
    constants = [_renamed(c, name) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.replace(co_filename=name, co_consts=tuple(constants))


if __name__ == "__main__":
    listed = json.loads(Path(sys.argv[1]).read_bytes())
    write((Module(*each) for each in listed), Path(sys.argv[2]))
