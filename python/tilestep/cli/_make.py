"""`tilestep make actor`: write a class with the hooks of its kind."""

import keyword
import re
import sys
from pathlib import Path

from .._data.words import quoted
from ._setup import SetupError

_LONGEST_NAME = 60
_DAMAGED = ("on_damaged(self, amount: int)", "After each hit, with `hp` lowered already.")

# The base, the constructor's parameters and its arguments to the base, and the hooks.
KINDS: dict[str, tuple[str, str, str, list[tuple[str, str]]]] = {
    "player": (
        "BasePlayer",
        "max_hp: int = 100",
        "max_hp",
        [
            ("on_tick(self)", "On each tick: count cooldowns down here."),
            _DAMAGED,
            ("on_death(self)", "Once, after the last hit."),
        ],
    ),
    "monster": (
        "BaseMonster",
        "monster_id: str, max_hp: int = 100",
        "monster_id, max_hp",
        [
            ("on_patrol(self)", "On each tick in PATROL: find a target, and enter CHASE."),
            ("on_chase(self)", "On each tick in CHASE: close in, then enter ATTACK or give up."),
            ("on_attack(self)", "On each tick in ATTACK: call the target's `take_damage`."),
            ("on_dead(self)", "On each tick in DEAD, until it is removed."),
            _DAMAGED,
            ("on_death(self)", "Once, after the last hit: leave drops, and remove it."),
        ],
    ),
    "npc": (
        "BaseNPC",
        "npc_id: str",
        "npc_id",
        [
            ("on_idle(self)", "On each tick."),
            ("on_interact(self, player: BasePlayer)", "When a player addresses it; may be async."),
        ],
    ),
}


def actor(name: str, kind: str, folder: str) -> int:
    """Write the skeleton into a new file in `folder`, and print its path."""
    class_name, module = _spellings(name)
    path = Path(folder) / f"{module}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(_skeleton(class_name, kind))
    except FileExistsError:
        raise SetupError(f"{path} exists already. Choose another name, or move it.") from None
    print(path)
    return 0


def _spellings(name: str) -> tuple[str, str]:
    """The names of the class and of its module."""
    if len(name) > _LONGEST_NAME or not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise SetupError(
            f"{quoted(name)} cannot name a class. Use up to {_LONGEST_NAME} letters from A to Z, "
            "digits and _, with a letter first, such as CaveTroll."
        )
    class_name = "".join(word[:1].upper() + word[1:] for word in name.split("_"))
    module = re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", class_name).lower()
    taken = {"tilestep", "godot", *keyword.kwlist, *sys.stdlib_module_names}
    taken |= {base for base, *_ in KINDS.values()} | {"I", "O"}  # Linters take these for digits.
    if taken & {class_name, module}:
        raise SetupError(
            f"{quoted(name)} is reserved, or would hide a module. Try {class_name}Actor."
        )
    return class_name, module


def _skeleton(class_name: str, kind: str) -> str:
    base, parameters, arguments, hooks = KINDS[kind]
    imports = f"{base}, BasePlayer" if kind == "npc" else base
    methods = "".join(f'\n    def {hook} -> None:\n        """{when}"""\n' for hook, when in hooks)
    return (
        f'"""The {kind} {class_name}."""\n\n'
        f"from tilestep import {imports}\n\n\n"
        f"class {class_name}({base}):\n"
        '    """Acts once it is added to `ActorSystem.of(world)`."""\n\n'
        f"    def __init__(self, {parameters}) -> None:\n"
        f"        super().__init__({arguments})\n"
        f"{methods}"
    )
