"""What every wheel must hold, however it was built."""

from harness import CHECKOUT

_PLACES = {"python/tilestep": "tilestep", "addons": "tilestep/addons"}
_FOLDERS_LEFT_OUT = {"__pycache__", "native", "bin"}
_MADE_HERE = {".so", ".pyd", ".stamp", ".part"}
_BUILD_TOOLS = {"wheel_hook.py", "wheels.py"}


def lacking_in(wheel):
    """The checkout's files of the kit, the starters and the addons that this open zip lacks."""
    wanted = {
        f"{place}/{name.as_posix()}"
        for folder, place in _PLACES.items()
        for file in (CHECKOUT / folder).rglob("*")
        if file.is_file()
        and _FOLDERS_LEFT_OUT.isdisjoint((name := file.relative_to(CHECKOUT / folder)).parts)
        and file.suffix not in _MADE_HERE
        and not (file.parent.name == "_setup" and file.name in _BUILD_TOOLS)
    }
    assert len(wanted) > 500
    return sorted(wanted - set(wheel.namelist()))
