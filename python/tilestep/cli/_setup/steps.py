"""What every step of set-up shares: progress, failure, locks and the record of success."""

import hashlib
import os
import shutil
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs


class SetupError(Exception):
    """Set-up cannot go on. The message says why, and what to do."""


def announce(message: str) -> None:
    """Show progress, on standard error so that results stay apart."""
    print(f"tilestep: {message}", file=sys.stderr, flush=True)


def run(
    *command: str | Path,
    failure: str,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> str:
    """Return all that `command` prints, or raise `failure` with the end of that output."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(f"{failure}\n{error}") from None
    if done.returncode:
        raise SetupError("\n".join([failure, *done.stdout.splitlines()[-60:]]))
    return done.stdout


def cache_folder() -> Path:
    """Where all that is fetched or compiled once for the user is kept."""
    chosen = os.environ.get("TILESTEP_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("tilestep", appauthor=False)).absolute()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other set-ups away from `path`. The system lifts the lock if this process dies."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:32]
    lock = filelock.FileLock(cache_folder() / "locks" / name)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        announce("waiting for another set-up to finish")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def replace_file(new: Path, file: Path) -> None:
    """Put `new` in the place of `file`. A program that has loaded the old one keeps it."""
    try:
        new.replace(file)
    except PermissionError:  # Windows lets a loaded library be renamed, but not removed
        file.rename(file.with_name(f".{uuid.uuid4().hex}.old.part"))
        new.replace(file)
    for old in file.parent.glob(".*.old.part"):
        with suppress(PermissionError):
            old.unlink()


class Stamp:
    """A file that records the inputs from which a step last ran to its end."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def matches(self, inputs: object) -> bool:
        """Whether the step has finished with these inputs, which are compared by `repr`."""
        return self.path.exists() and self.path.read_bytes() == self._digest(inputs)

    def clear(self) -> None:
        """Record that the step has begun, and that its earlier result no longer counts."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(b"")

    def record(self, inputs: object) -> None:
        """Record that the step has finished."""
        self.path.write_bytes(self._digest(inputs))

    @staticmethod
    def _digest(inputs: object) -> bytes:
        return hashlib.sha256(ascii(inputs).encode()).hexdigest().encode()


def identity(file: Path) -> tuple[str, int, int]:
    """What tells one version of a file from another without reading it."""
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns


def is_cached(name: str) -> bool:
    """Whether `cached` has nothing to do for `name`."""
    folder = cache_folder() / name
    return Stamp(folder / "complete.stamp").matches(str(folder))


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder `name` in the user's cache, which `fill` fills the first time."""
    folder = cache_folder() / name
    stamp = Stamp(folder / "complete.stamp")
    # Programs in the folder hold its absolute path, so a cache that has moved is filled again.
    if not is_cached(name):
        with locked(folder):
            if not is_cached(name):
                shutil.rmtree(folder, ignore_errors=True)
                stamp.clear()
                fill(folder)
                stamp.record(str(folder))
    return folder
