"""Modules as bytecode. A build may be read-only, and must not compile them on every start."""

import marshal
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType


def compiled(source: Path, name: str, *, lean: bool = False) -> bytes | None:
    """The `.pyc` of a file, which calls itself `name`. None if it is not Python of this version.

    A `lean` one has no docstrings and no assertions, as under `python -OO`.
    """
    code: CodeType | None
    try:
        if lean:
            code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=2)
        else:  # cached, mostly
            code = SourceFileLoader(source.stem, str(source)).get_code(source.stem)
    except (SyntaxError, ValueError):
        return None
    assert code is not None
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(_renamed(code, name))


def _renamed(code: CodeType, name: str) -> CodeType:
    """Without the paths of the machine that it was made on."""
    constants = [_renamed(c, name) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.replace(co_filename=name, co_consts=tuple(constants))
