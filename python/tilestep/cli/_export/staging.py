"""Replace the build in a folder all at once, and nothing there that is not the build's."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .._setup import SetupError
from .._setup.steps import locked

_LISTING = Path("python", "build-files.txt")  # the export plugin writes it
_PREFIX = ".tilestep-export-"


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Yield an empty folder for a build, which moves into `folder` unless the block raises."""
    with ExitStack() as leaving:
        for missing in reversed([f for f in (folder, *folder.parents) if not f.exists()]):
            missing.mkdir(exist_ok=True)
            leaving.callback(_remove_if_empty, missing)
        leaving.enter_context(locked(folder))
        for abandoned in folder.glob(f"{_PREFIX}*"):
            _discard(abandoned)
        # Inside the folder, since a rename cannot cross file systems.
        scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=folder))
        leaving.callback(_discard, scratch)
        (scratch / "new").mkdir()
        yield scratch / "new"
        _replace_build(folder, scratch)


def holds_build(folder: Path) -> bool:
    """Whether an export has written to `folder`."""
    return (folder / _LISTING).is_file()


def _replace_build(folder: Path, scratch: Path) -> None:
    new, aside = scratch / "new", scratch / "aside"
    listing = (folder / _LISTING).read_bytes().splitlines() if holds_build(folder) else []
    earlier = {Path(os.fsdecode(line)) for line in listing if line}
    coming = set(os.listdir(new))
    replaced = (coming | {file.parts[0] for file in earlier}) & set(os.listdir(folder))
    for name in replaced:
        _carry_over(Path(name), folder, new, earlier)

    aside.mkdir()
    moves = [(folder / name, aside / name) for name in replaced]
    moves += [(new / name, folder / name) for name in os.listdir(new)]
    with _uninterrupted(), ExitStack() as undo:
        undo.callback(_remove_if_empty, aside)
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        aside.rename(scratch / "replaced")
        undo.pop_all()


def _carry_over(entry: Path, folder: Path, new: Path, earlier: set[Path]) -> None:
    """Copy into the new build what the user keeps among the files of the earlier one."""
    source, target = folder / entry, new / entry
    if source.is_dir() and not source.is_symlink():
        if source.name != "__pycache__":
            for name in os.listdir(source):
                _carry_over(entry / name, folder, new, earlier)
    elif entry not in earlier:
        if os.path.lexists(target):
            raise SetupError(
                f"{source} is not from an earlier build, and the new one would replace it. "
                "Move it, or export to another folder."
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target, follow_symlinks=False)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    held = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _discard(scratch: Path) -> None:
    # If the power failed between two renames, this has the only copy of what was set aside.
    if not (scratch / "aside").exists():
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
