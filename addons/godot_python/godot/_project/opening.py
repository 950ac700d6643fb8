"""Lets Python's own `open`, and all that is built on it, take `res://` and `user://` paths."""

import builtins
import errno
import io
import os
import re
from typing import Any

from godot._api.singletons import singleton
from godot._project import files

# pathlib turns "res://a" into "res:/a".
_ENGINE_PATH = re.compile(r"(res|user):/+(.*)", re.DOTALL)
_open_on_disk = io.open


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *more: Any,
    **keywords: Any,
) -> Any:
    name = os.fspath(file) if isinstance(file, os.PathLike) else file
    if isinstance(name, str) and _is_only_in_pack(name, mode):
        name = f"res://{files.with_slashes(os.path.normpath(name))}"
    if isinstance(name, str) and (match := _ENGINE_PATH.fullmatch(files.with_slashes(name))):
        path = "{}://{}".format(*match.groups())
        file = singleton("ProjectSettings").globalize_path(path)
        # The path stays relative in an exported game, whose files are all in its pack.
        if not os.path.isabs(file) or _is_only_in_loaded_pack(path, file, mode):
            content = _from_pack(path, mode)
            return content if "b" in mode else io.TextIOWrapper(content, encoding, errors, newline)
    return _open_on_disk(file, mode, buffering, encoding, errors, newline, *more, **keywords)


def _writes(mode: str) -> bool:
    return bool(set(mode) & set("wax+"))


def _is_only_in_pack(name: str, mode: str) -> bool:
    """A project runs in its own folder, so "data/x.yaml" must mean the same once it is exported."""
    if os.path.isabs(name) or _writes(mode) or os.path.exists(name):
        return False
    is_exported = singleton("OS").has_feature("template")
    return bool(is_exported) and files.is_file(
        f"res://{files.with_slashes(os.path.normpath(name))}"
    )


def _is_only_in_loaded_pack(path: str, on_disk: str, mode: str) -> bool:
    return not _writes(mode) and not os.path.exists(on_disk) and files.is_file(path)


def _from_pack(path: str, mode: str) -> io.BytesIO:
    if _writes(mode):
        raise OSError(errno.EROFS, "An exported game cannot write there; use user://", path)
    return io.BytesIO(files.read_bytes(path))


class _Open:
    """Like the built-in, it does not become a method when a class keeps it as an attribute."""

    __name__ = __qualname__ = "open"
    __call__ = staticmethod(_open)


def install() -> None:
    builtins.open = io.open = _Open()
