"""Give a project this installation's addons, and keep two versions from being mixed."""

import filecmp
import shutil
from pathlib import Path

from .steps import SetupError, announce

PACKAGE = Path(__file__).resolve().parents[2]
LIBRARIES = "godot_python/bin"
# A wheel keeps the C sources here, for a target whose libraries it does not carry.
_WHEEL_SOURCES = "cli/_sources"
_NOT_COPIED = shutil.ignore_patterns("__pycache__", "native", ".*.stamp", ".*.part", "~*")
_WRITTEN_BY_TOOLS = {".uid", ".import", ".pyc", ".stamp", ".part"}
_OTHER_VERSION = "The addons in {} are of another version than this `tilestep`, or were edited."


def is_from_wheel() -> bool:
    """Whether this installation came from a wheel, and is not a checkout."""
    return (PACKAGE / "addons").exists()


def own_addons() -> Path:
    """The folder of this installation's addons: in the package, or at the top of the checkout."""
    return (PACKAGE if is_from_wheel() else PACKAGE.parents[1]) / "addons"


def binding_sources() -> Path:
    """The folder of the binding's C sources."""
    if is_from_wheel():
        return PACKAGE / _WHEEL_SOURCES / "binding"
    return own_addons() / "godot_python" / "native"


def kit_sources() -> list[Path]:
    """The folders of the kit's C sources, which make one library."""
    if is_from_wheel():
        return [PACKAGE / _WHEEL_SOURCES / "kit"]
    return sorted(folder for folder in PACKAGE.glob("**/native") if any(folder.glob("*.[ch]")))


def packaged_sources() -> dict[str, Path]:
    """All C sources, by their paths within the package of a wheel."""
    binding = binding_sources()
    files = {f"binding/{it.relative_to(binding).as_posix()}": it for it in binding.rglob("*.[ch]")}
    files |= {f"kit/{it.name}": it for folder in kit_sources() for it in folder.glob("*.[ch]")}
    return {f"{_WHEEL_SOURCES}/{name}": files[name] for name in sorted(files)}


def builds_its_own(root: Path) -> bool:
    """Whether the project has the binding's C sources, as a checkout of Tilestep does."""
    return (root / "addons" / "godot_python" / "native").exists()


def differing_addons(root: Path) -> list[Path]:
    """The project's addons that are not the same as this installation's."""
    present = (addon for name in _names() if (addon := root / "addons" / name).exists())
    return [addon for addon in present if _sources(addon) != _sources(own_addons() / addon.name)]


def provide_addons(root: Path, *, has_kit: bool) -> bool:
    """Add what the project lacks. Return False if its addons are of another version."""
    addons = root / "addons"
    if not builds_its_own(root) and differing_addons(root):
        problem = _OTHER_VERSION.format(root)
        if not (has_kit and all((addons / part).exists() for part in (*_names(), LIBRARIES))):
            raise SetupError(
                f"{problem} Its libraries and kit may not fit them. Run `tilestep add` there to "
                "replace the addons, or install the version of Tilestep that they came from."
            )
        announce(f"{problem} Its libraries and kit stay as they are; `tilestep add` replaces all.")
        return False
    for name in _names():
        if not (addons / name).exists():
            announce(f"adding addons/{name}")
            _copy(own_addons() / name, addons / name)
    if not builds_its_own(root) and not _has_our_libraries(addons):
        announce(f"adding addons/{LIBRARIES}")
        _copy(own_addons() / LIBRARIES, addons / LIBRARIES)
    return True


def replace_addons(root: Path) -> None:
    """Make the project's addons this installation's, with no file left of an older version."""
    for addon in differing_addons(root):
        if addon.is_symlink() or (addon / "native").exists():
            raise SetupError(
                f"{addon} is a link or a source checkout, so it is left as it is. "
                "Update it where it comes from, or remove it and run this again."
            )
    for addon in differing_addons(root):
        announce(f"replacing addons/{addon.name}")
        _copy(own_addons() / addon.name, addon)


def _names() -> list[str]:
    return sorted(addon.name for addon in own_addons().iterdir() if addon.is_dir())


def _sources(addon: Path) -> dict[Path, bytes]:
    """What makes a version. Compiled libraries differ by machine, and git may change line ends."""
    files = (file.relative_to(addon) for file in addon.rglob("*") if file.is_file())
    return {
        file: (addon / file).read_bytes().replace(b"\r\n", b"\n")
        for file in files
        if file.parts[0] not in ("bin", "native")
        and file.suffix not in _WRITTEN_BY_TOOLS
        and not any(part.startswith(".") or part == "__pycache__" for part in file.parts)
    }


def _has_our_libraries(addons: Path) -> bool:
    ours = own_addons() / LIBRARIES
    names = [str(library.relative_to(ours)) for library in ours.glob("*/[!.~]*")]
    same, _, _ = filecmp.cmpfiles(ours, addons / LIBRARIES, names, shallow=False)
    return same == names


def _copy(source: Path, target: Path) -> None:
    """Put a whole copy in the place of `target`. A running engine keeps the old libraries."""
    new, old = (target.with_name(f".{target.name}.{age}.part") for age in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(source, new, ignore=_NOT_COPIED)
    for uid in target.rglob("*.uid"):  # the project's scenes refer to the scripts by these
        if (kept := new / uid.relative_to(target)).with_suffix("").exists():
            shutil.copyfile(uid, kept)
    if target.exists():
        try:
            target.rename(old)
        except PermissionError:
            shutil.rmtree(new)
            raise SetupError(
                f"{target} cannot be replaced. Close the editor and the game, and run this again."
            ) from None
    new.rename(target)
    shutil.rmtree(old, ignore_errors=True)
