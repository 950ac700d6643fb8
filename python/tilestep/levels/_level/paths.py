"""The names that level files give to other files."""

import os
import posixpath
import re

from ..._data.system import with_slashes

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".svg")

# pathlib turns "res://a" into "res:/a", and "res://" into "res:".
ENGINE_PATH = re.compile(r"(res|user):(?:/+(.*))?", re.DOTALL)
_ADDRESS = re.compile(r"(?!(?:res|user):/)[a-zA-Z][\w+.-]+:|//")


def suffix_of(path: str | os.PathLike[str]) -> str:
    """A file's suffix, in lower case."""
    return os.path.splitext(path)[1].lower()


def is_address(name: str) -> bool:
    """Whether a name, with forward slashes, leads to another machine."""
    return bool(_ADDRESS.match(name))


def join(folder: str | os.PathLike[str], name: str | os.PathLike[str] = "") -> str:
    """`name` within `folder`, unless it is a whole path; tidied, and with forward slashes."""
    folder, name = with_slashes(folder), os.fspath(name).replace("\\", "/")
    if ENGINE_PATH.fullmatch(name) or name.startswith("/") or os.path.isabs(name):
        folder, name = name, ""
    if match := ENGINE_PATH.fullmatch(folder):
        return f"{match[1]}://" + posixpath.normpath(f"/{match[2] or '.'}/{name}").lstrip("/")
    return with_slashes(os.path.normpath(os.path.join(folder, name)))
