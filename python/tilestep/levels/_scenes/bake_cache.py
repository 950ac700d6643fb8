"""Baked scenes on disk, each with the digests of all the files that it was made from."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import time_ns
from typing import Any

from .bake_codec import decode
from .scene import Scene


class Baked:
    """The place of one scene in its project's `.godot`, which is never under version control."""

    def __init__(self, root: Path, path: str) -> None:
        self._root, self._path = root, path
        self.folder = root / ".godot" / "baked"
        self._file = self.folder / f"{hashlib.sha256(path.encode()).hexdigest()[:32]}.json"

    def read(self) -> Scene | None:
        """The scene, unless it is absent, stale or damaged."""
        try:
            entry = json.loads(self._file.read_bytes())
            if entry["kit"] != _kit_digest() or entry["sources"] != self._digests(entry["sources"]):
                return None
            scene = decode(entry["scene"])
        except (OSError, ValueError, TypeError, LookupError, RecursionError, zlib.error):
            return None
        return scene if isinstance(scene, Scene) and scene.path == self._path else None

    def write(self, scene: Any, sources: list[str], started: int) -> None:
        """Keep an encoded scene, unless a source was saved after the engine `started` to read."""
        entry = {"kit": _kit_digest(), "sources": self._digests(sources), "scene": scene}
        files = (self._root / source for source in sources)
        # On Windows, the first of these two times is that of the file's making.
        statuses = (file.stat() for file in files if file.is_file())
        if any(
            it.st_ctime_ns > started or started < it.st_mtime_ns <= time_ns() for it in statuses
        ):
            return
        part = self._file.with_suffix(".part")
        part.write_text(json.dumps(entry), encoding="utf-8")
        part.replace(self._file)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from baking this scene meanwhile."""
        import filelock  # An exported game, which never bakes, lacks it.

        self.folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(self._file.with_suffix(".lock")):
            yield

    def _digests(self, sources: Iterable[str]) -> dict[str, str | None]:
        return {source: _digest(self._root / source) for source in sources}


def _digest(file: Path) -> str | None:
    """None for a file that is not there, whose coming is a change too."""
    if not file.is_file():
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


@cache
def _kit_digest() -> str:
    """The kit's source stands for its version, so that an edited checkout counts as a new one."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return hashlib.sha256(repr([_digest(file) for file in files]).encode()).hexdigest()
