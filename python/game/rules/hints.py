"""The line of text that helps a new player."""

from dataclasses import dataclass

from tilestep import HeroMoveCode, Pieces

from .hero import Hero
from .markers import Markers, cells_of


@dataclass(eq=False)
class Hints:
    """Shows the metadata `hint` of the zone that the hero is in.

    If the zone also has `until`, the hint is over once the piece of that name is on.
    """

    notice: str
    """What has just happened. It takes the hint's place until the hero's next step."""

    def __init__(self, hero: Hero, markers: Markers) -> None:
        self._hero, self.notice, pieces = hero, "", Pieces.of(hero.world)
        self._hints = {
            (floor, cell): (str(zone.properties["hint"]), pieces[until] if until else None)
            for floor in markers.floors
            for zone in markers.pieces("hint", floor)
            for until in [zone.properties.get("until")]
            for cell in cells_of(zone)
        }
        hero.world.add_state("hints", self)
        hero.walker.mover.add_hook(on_step_start=self._step_begins)

    @property
    def text(self) -> str:
        """The notice, or the hint, or nothing."""
        hint, goal = self._hints.get((self._hero.floor, self._hero.cell), ("", None))
        return self.notice or ("" if goal is not None and goal.is_on else hint)

    def _step_begins(self, code: int, *_: object) -> None:
        if code == HeroMoveCode.STEP:
            self.notice = ""
