"""Give a project the addons and the Python environment that it lacks, from this installation."""

import importlib.metadata
import os
import shutil
import sys
from pathlib import Path

from .steps import Stamp, announce, identity, run

_PACKAGE = Path(__file__).resolve().parents[2]
_NOT_COPIED = shutil.ignore_patterns("__pycache__", "native", ".*.stamp")


def own_addons() -> Path:
    """The folder of this installation's addons: in the package, or at the top of the checkout."""
    packaged = _PACKAGE / "addons"
    return packaged if packaged.exists() else _PACKAGE.parents[1] / "addons"


def add_missing_addons(root: Path) -> None:
    """Copy in each addon that is absent, and the libraries, which version control leaves out."""
    wanted = sorted(addon.name for addon in own_addons().iterdir() if addon.is_dir())
    if not (root / "addons" / "godot_python" / "native").exists():
        wanted.append("godot_python/bin")
    for name in wanted:
        source, target = own_addons() / name, root / "addons" / name
        if target.exists():
            continue
        announce(f"adding addons/{name}")
        unfinished = target.with_name(f".{target.name}.part")
        shutil.copytree(source, unfinished, ignore=_NOT_COPIED, dirs_exist_ok=True)
        unfinished.rename(target)


def provide_environment(venv: Path) -> None:
    """Make `venv` with the kit in it. One that somebody else made is theirs, and is left alone."""
    stamp = Stamp(venv / "tilestep.stamp")
    if venv.exists() and not stamp.path.exists():
        return
    inputs = (str(venv), [identity(file) for file in sorted(_PACKAGE.rglob("*.py"))])
    if stamp.matches(inputs) or Path(sys.prefix).resolve() == venv.resolve():
        return
    announce(f"making the Python environment in {venv}")
    stamp.clear()
    advice = "Could not make .venv. On Debian or Ubuntu, install python3-venv."
    run(os.path.realpath(sys.executable), "-m", "venv", venv, failure=advice)
    # The kit is copied, and pip is asked only for what it needs: Tilestep is not on PyPI.
    needs = [n for n in importlib.metadata.requires("tilestep") or () if "extra ==" not in n]
    pip = (venv / "bin" / "python", "-m", "pip", "install", "--quiet")
    run(*pip, *needs, failure="pip could not install the kit's packages:")
    version = "python{}.{}".format(*sys.version_info)
    kit = venv / "lib" / version / "site-packages" / "tilestep"
    shutil.rmtree(kit, ignore_errors=True)
    shutil.copytree(_PACKAGE, kit, ignore=_NOT_COPIED)
    stamp.record(inputs)
