"""Replace the build in a folder all at once, and nothing there that is not the build's."""

import os
import shutil
import signal
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .._setup import SetupError
from .._setup.steps import locked

LISTING = Path("python", "build-files.txt")
"""Lists a build's files, so that the next one replaces those and no others."""
_HIDDEN_LISTING = Path(".build-files.txt")  # beside a build that is sealed, as an app is
ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
"""The signals by which a user or the system asks a program to end."""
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
        scratch = new_folder(folder, _PREFIX)
        leaving.callback(_discard, scratch)
        (scratch / "new").mkdir()
        yield scratch / "new"
        _replace_build(folder, scratch)


def new_folder(parent: Path, prefix: str) -> Path:
    """Not `mkdtemp`: on Windows, files moved out of its folder stay unreadable to other users."""
    folder = parent / f"{prefix}{uuid.uuid4().hex[:8]}"
    folder.mkdir()
    return folder


def holds_build(folder: Path) -> bool:
    """Whether an export has written to `folder`."""
    return any((folder / name).is_file() for name in (LISTING, _HIDDEN_LISTING))


def listed_in(folder: Path) -> set[Path]:
    """The files of the build in `folder`, by their paths from there."""
    listings = filter(Path.is_file, (folder / LISTING, folder / _HIDDEN_LISTING))
    lines = (line for listing in listings for line in listing.read_bytes().splitlines())
    names = (Path(line.decode(errors="surrogateescape")) for line in lines if line)
    return {name for name in names if not name.anchor and ".." not in name.parts}


def write_listing(folder: Path, names: Iterable[Path], listing: Path = LISTING) -> None:
    """Record `names` as the files of the build in `folder`."""
    lines = sorted(f"{name.as_posix()}\n" for name in {*names, listing})
    (folder / listing).parent.mkdir(exist_ok=True)
    (folder / listing).write_bytes("".join(lines).encode(errors="surrogateescape"))


def _replace_build(folder: Path, scratch: Path) -> None:
    new, aside = scratch / "new", scratch / "aside"
    # The engine may have added files that the builder knows nothing of.
    made = [file.relative_to(new) for file in new.rglob("*") if not file.is_dir()]
    write_listing(new, made, LISTING if (new / LISTING).exists() else _HIDDEN_LISTING)
    earlier = listed_in(folder)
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
    came: list[int] = []
    before = {each: signal.signal(each, lambda number, _: came.append(number)) for each in ENDINGS}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        for number in came:
            signal.raise_signal(number)


def _discard(scratch: Path) -> None:
    # If the power failed between two renames, this has the only copy of what was set aside.
    if not (scratch / "aside").exists():
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
