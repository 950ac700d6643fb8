"""Signs to read, and the line of text that helps a new player."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tilestep import HeroMoveCode, Trigger

if TYPE_CHECKING:
    from .dungeon import Dungeon


class Signs:
    """Reads the `sign` and `hint` markers."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self.notice = ""
        """What has just happened. It takes the hint's place until the hero's next step."""
        dungeon.world.add_state("signs", self)
        dungeon.realm.on_trigger("read", self._read)
        dungeon.hero.mover.add_hook(on_step_start=self._step_begins)

    @property
    def hint(self) -> str:
        """The notice, or the text of the nearest hint in range, or nothing."""
        dungeon = self._dungeon
        if dungeon.in_cutscene or dungeon.talks.active:
            return ""
        near = dungeon.markers_in_range("hint")
        return self.notice or (str(near[0].properties["hint"]) if near else "")

    def snapshot(self) -> dict[str, Any]:
        return {"notice": self.notice}

    def restore(self, data: dict[str, Any]) -> None:
        self.notice = str(data["notice"])

    def _step_begins(self, code: int, *_: object) -> None:
        if code == HeroMoveCode.STEP:
            self.notice = ""

    async def _read(self, trigger: Trigger) -> None:
        dungeon = self._dungeon
        if (name := dungeon.marked("sign", trigger.cell)) is not None:
            await dungeon.talks.talk(dungeon.dialogues[name], dungeon.player.inventory)
