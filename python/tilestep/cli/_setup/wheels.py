"""`run.py wheels`: build a wheel for every system, on any one of them. It is not installed."""

import sys
from pathlib import Path

from . import install, zig
from .native import libraries_for
from .steps import SetupError, announce, run
from .targets import Target


def build_wheel(target: Target, folder: Path) -> Path:
    """Write the wheel for `target` in `folder`. It holds every target's libraries, for exports."""
    for each in Target:  # here, where their progress shows
        libraries_for(each)
    printed = run(
        *(sys.executable, "-m", "hatchling", "build", "--target", "wheel"),
        *("--directory", folder.absolute()),
        cwd=install.own_addons().parent,
        env={"TILESTEP_WHEEL_TARGET": target.value},
        failure=f"The wheel for {target.value} was not built:",
    )
    return folder / Path(printed.splitlines()[-1]).name


def build_wheels(folder: Path) -> list[Path]:
    """Write one wheel for each tag in `folder`, and check them as a package index would."""
    targets = {tag: target for target, tag in zig.WHEEL_TAGS.items()}.values()
    wheels = [build_wheel(target, folder) for target in targets]
    run(sys.executable, "-m", "twine", "check", "--strict", *wheels, failure="twine refuses them:")
    return wheels


if __name__ == "__main__":
    try:
        print(*build_wheels(Path(*sys.argv[1:2] or ["dist"])), sep="\n")
    except SetupError as error:
        announce(str(error))
        sys.exit(1)
