"""Signs to read, and the line of text that helps a new player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tilestep import Conversations, Dialogue, HeroMoveCode, Spawn, Trigger

from .hero import Hero
from .markers import Markers
from .tiles import Tiles


@dataclass(eq=False)
class Signs:
    """Reads the `sign` and `hint` markers."""

    notice: str
    """What has just happened. It takes the hint's place until the hero's next step."""

    def __init__(
        self,
        hero: Hero,
        tiles: Tiles,
        markers: Markers,
        dialogues: Mapping[str, Dialogue],
        in_story: Callable[[], bool],
    ) -> None:
        self._hero, self._tiles, self._markers = hero, tiles, markers
        self._dialogues, self._in_story = dialogues, in_story
        self.notice = ""
        hero.world.add_state("signs", self)
        hero.realm.on_trigger("read", self._read)
        hero.walker.mover.add_hook(on_step_start=self._step_begins)

    @property
    def hint(self) -> str:
        """The notice, or the text of the nearest hint in range, or nothing."""
        if self._in_story():
            return ""
        near = [it for it in self._markers.in_range("hint") if not self._is_learnt(it)]
        return self.notice or (str(near[0].properties["hint"]) if near else "")

    def _is_learnt(self, hint: Spawn) -> bool:
        """A hint with the metadata `until` is over when that tile is on its cell."""
        tile = hint.properties.get("until")
        return tile is not None and tile in self._tiles.names_at(hint.cell)

    def _step_begins(self, code: int, *_: object) -> None:
        if code == HeroMoveCode.STEP:
            self.notice = ""

    async def _read(self, trigger: Trigger) -> None:
        if (name := self._markers.value_at("sign", trigger.cell)) is not None:
            talks = Conversations.of(self._hero.world)
            await talks.talk(self._dialogues[name], self._hero.player.inventory)
