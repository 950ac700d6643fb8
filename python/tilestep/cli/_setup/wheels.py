"""`run.py wheels`: build all that a release uploads, on any system. It is not installed."""

import sys
import tarfile
import tempfile
from pathlib import Path

from . import install, zig
from .native import libraries_for
from .steps import SetupError, announce, run
from .targets import Target


def build_wheel(target: Target, folder: Path, source: Path | None = None) -> Path:
    """Write the wheel for `target` in `folder`. It holds every target's libraries, for exports.

    It is built from the checkout, unless `source` is an unpacked source package.
    """
    for each in Target:  # here, where their progress shows
        libraries_for(each)
    return _build("wheel", source, folder, TILESTEP_WHEEL_TARGET=target.value)


def build_release(folder: Path) -> list[Path]:
    """Write the source package and a wheel for each tag, and check them as a package index would.

    The wheels are built from the source package, which shows that it lacks nothing.
    """
    files = [_build("sdist", None, folder)]
    targets = {tag: target for target, tag in zig.WHEEL_TAGS.items()}.values()
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(files[0]) as package:
        package.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
        package.extractall(scratch)
        (source,) = Path(scratch).iterdir()
        files += [build_wheel(target, folder, source) for target in targets]
    run(sys.executable, "-m", "twine", "check", "--strict", *files, failure="twine refuses them:")
    return files


def _build(kind: str, source: Path | None, folder: Path, **variables: str) -> Path:
    printed = run(
        *(sys.executable, "-m", "hatchling", "build", "--target", kind),
        *("--directory", folder.absolute()),
        cwd=source or install.own_addons().parent,
        env=variables,
        failure=f"The {' for '.join([kind, *variables.values()])} was not built:",
    )
    return folder / Path(printed.splitlines()[-1]).name


if __name__ == "__main__":
    try:
        print(*build_release(Path(*sys.argv[1:2] or ["dist"])), sep="\n")
    except SetupError as error:
        announce(str(error))
        sys.exit(1)
