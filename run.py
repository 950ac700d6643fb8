#!/usr/bin/env python3
"""Set Tilestep up and run it, with nothing but the standard library.

python3 run.py                        play the game
python3 run.py test [ARGS]            run the tests; ARGS go to pytest
python3 run.py bench [NAME] [--json]  run the benchmarks
python3 run.py docs [--serve]         write the reference, and build the manual in build/site
python3 run.py wheels [DIR]           build all wheels and the source package, in dist/
python3 run.py ARGS                   the same as `tilestep ARGS`; try --help

On Windows, write `py` for `python3`.
"""

import hashlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# Each is written when its step has finished, so an interrupted step runs again.
CREATED = VENV / "created.stamp"
INSTALLED = VENV / "installed.stamp"
OLDEST_PYTHON = (3, 11)


def holds(stamp: Path, text: str) -> bool:
    """Whether `stamp` exists and says `text`."""
    return stamp.exists() and stamp.read_text(encoding="utf-8") == text


def step(title: str, advice: str, *command: str) -> None:
    """Run one step of set-up, or exit with its output and `advice`."""
    print(f"tilestep: {title}", file=sys.stderr, flush=True)
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace').strip()}\n\ntilestep: {advice}")


def try_to_lock(descriptor: int) -> bool:
    """Lock an open file, unless another process has. No library is installed yet to do this."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 1 << 30, os.SEEK_SET)  # past its end, so that it can still be read
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def make_environment() -> None:
    """Make `.venv` and install the project there, while other set-ups wait."""
    with open(__file__, "rb") as lock:
        if not try_to_lock(lock.fileno()):
            print("tilestep: waiting for another set-up to finish", file=sys.stderr, flush=True)
            while not try_to_lock(lock.fileno()):
                time.sleep(0.2)
        create()
        install()


def create() -> None:
    """Make an empty `.venv`, unless there is a whole one."""
    # An environment holds absolute paths, so a checkout that has moved needs a new one.
    if not (PYTHON.exists() and holds(CREATED, str(ROOT))):
        step(
            "making the Python environment in .venv",
            "could not make .venv. On Debian or Ubuntu, install python3-venv and run this again.",
            *(os.path.realpath(sys.executable), "-m", "venv", "--clear", str(VENV)),
        )
        CREATED.write_text(str(ROOT), encoding="utf-8")


def install() -> None:
    """Install the project and its tools, unless `pyproject.toml` is as it was last time."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if not holds(INSTALLED, wanted):
        # pip takes a package that it left half written for a whole one.
        repair = ["--ignore-installed"] if holds(INSTALLED, "begun") else []
        INSTALLED.write_text("begun", encoding="utf-8")
        step(
            "installing the Python packages (about half a minute)",
            "pip failed, as it says above. Check the network and run this again.",
            *(str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *repair),
            *("--quiet", "--editable", ".[dev]"),
        )
        INSTALLED.write_text(wanted, encoding="utf-8")


def main(arguments: "list[str]") -> None:
    """Hand `arguments` on to the program that they name."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("tilestep: this needs Python 3.11 or newer.")
    make_environment()
    name, *rest = arguments or ["play"]
    tilestep = [str(PYTHON), "-m", "tilestep.cli"]
    # The checkout is the project, whichever folder this is run from.
    os.environ["TILESTEP_PROJECT"] = str(ROOT)
    command = [*tilestep, name, *rest]
    if name == "test":
        if status := subprocess.call([*tilestep, "setup", "--xvfb"], stdout=subprocess.DEVNULL):
            sys.exit(status)
        del os.environ["TILESTEP_PROJECT"]
        os.chdir(ROOT)
        # The tests write their files in UTF-8, which is not yet the default on Windows.
        command = [str(PYTHON), *["-X", "utf8"] * WINDOWS, "-m", "pytest", *rest]
    elif name in ("bench", "docs"):
        os.chdir(ROOT / "tests")
        command = [
            str(PYTHON),
            "-m",
            "harness.bench" if name == "bench" else "harness.reference",
            *rest,
        ]
    elif name == "wheels":
        command = [str(PYTHON), "-m", "tilestep.cli._setup.wheels", *rest]
    if WINDOWS:  # where `execv` would give the prompt back at once
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        print("\ntilestep: interrupted. Run it again to finish setting up.", file=sys.stderr)
        sys.exit(130)
