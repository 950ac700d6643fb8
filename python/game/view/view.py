"""The root of scenes/view/view.tscn, which tells its parts what the rules have done."""

import gc

from godot import Node2D, exposed, onready

from tilestep import Cell
from tilestep.nodes import GridHistory, GridLevel, GridWorld

from ..rules.dungeon import Dungeon
from ..rules.events import Event
from .actions import Actions
from .camera import Camera
from .curtain import Curtain
from .effects import Effects
from .fence import Fence
from .hint import Hint
from .hud import Hud
from .light import Light
from .marks import Marks
from .missiles import Missiles
from .motes import Motes
from .places import middle_of, view_of
from .soundtrack import Soundtrack
from .talk import Talk

_TICKS_A_LOOK = 3
_CHANGES_LIGHT = {
    Event.CHEST, Event.CLEARED, Event.CRYSTAL, Event.DOOR, Event.GATE, Event.KEY, Event.ROAR
}  # fmt: skip


@exposed
class View(Node2D):
    """Put it below the dungeon's `GridWorld`.

    What lasts, such as hearts and warnings, is read from the rules, so it is right after an undo
    or a load. Only what passes, such as a spark, hangs on their events.
    """

    camera = onready(Camera, "Camera")
    motes = onready(Motes, "Camera/Motes")
    light = onready(Light, "Light")
    marks = onready(Marks, "Marks")
    fence = onready(Fence, "Fence")
    missiles = onready(Missiles, "Missiles")
    effects = onready(Effects, "Effects")
    hud = onready(Hud, "Overlay/Hud")
    hint = onready(Hint, "Help/Hint")
    curtain = onready(Curtain, "Front/Curtain")
    talk = onready(Talk, "Dialogue")
    soundtrack = onready(Soundtrack, "Soundtrack")
    actions = onready(Actions, "Actions")

    _looked = -1

    async def _ready(self) -> None:
        self.set_process(False)
        self.root: GridWorld = self.get_parent()
        if not self.root.is_node_ready():
            await self.root.ready
        dungeon: Dungeon = self.root.rules
        self.dungeon = dungeon
        self.level: GridLevel | None = None
        for part in (self.camera, self.marks, self.fence, self.missiles, self.effects, self.hud):
            part.dungeon = dungeon
        self.actions.dungeon = self.curtain.dungeon = self.talk.dungeon = dungeon
        self.history = self.talk.history = self.root.child("History", GridHistory)
        self.soundtrack.listen(dungeon, self.history)
        dungeon.add_hook(on_event=self.show_event)
        dungeon.world.add_hook(on_restore=self.show_restored)
        self.show_floor()
        self.set_process(True)
        # Each is made on first use, which would be in the busy frame in which its floor is entered.
        for floor in dungeon.scene.floors:
            dungeon.realm.terrain(floor).path_map  # noqa: B018
        # All that is loaded by now stays. Left in the collector's sight, it would make each full
        # collection cost several frames.
        gc.collect()
        gc.freeze()

    def _exit_tree(self) -> None:
        gc.unfreeze()

    def _process(self, delta: float) -> None:
        if self.level is None or self.level.floor is not self.dungeon.hero.terrain.floor:
            self.show_floor()
        self.show_present(delta)

    def show_present(self, delta: float) -> None:
        """Catch up with the rules. Each part does work only if what it shows has changed."""
        if self._looked != (moment := self.dungeon.world.tick_count // _TICKS_A_LOOK):
            self._looked = moment
            self.look()
        hero = self.hero.position
        # In a fast replay the hero would outrun the camera, and cross rooms behind the curtain.
        pace = 1.0 if self.history.playback is None else self.history.speed
        self.camera.follow(hero, delta * pace)
        self.missiles.follow()
        self.effects.follow(self.hero)
        self.curtain.follow(pace)

    def look(self) -> None:
        """Ask the rules the questions that cost some work, and can wait a few ticks."""
        self.camera.king = self.missiles.king = self.dungeon.king
        self.marks.follow()
        self.fence.follow()
        self.hud.follow()
        self.hint.say(self.dungeon.hint)

    def show_floor(self) -> None:
        """Move everything to the floor that the hero is on."""
        level = self.level = self.talk.level = self.root.child(self.dungeon.floor, GridLevel)
        hero = view_of(level, self.dungeon.hero.tile)
        assert hero is not None
        self.hero = self.actions.hero = hero
        self.fence.enter(level)
        self.look()
        self.camera.enter(level, hero.position)
        self.motes.enter(self.dungeon.floor)
        self.light.enter(level)
        self.marks.enter(level)
        self.effects.enter(level)
        self.curtain.enter(hero)

    def show_event(self, name: str, cell: Cell) -> None:
        """Show something that has just happened."""
        self.camera.shake(self.effects.shakes.get(name, 0.0))
        self.effects.play(name, cell)
        self.curtain.play(name)
        if name == Event.RESTART:
            self.camera.cut(middle_of(cell))
        if name in _CHANGES_LIGHT:
            self.light.call_deferred("refresh")

    def show_restored(self, _world: object) -> None:
        """Cut to the state that an undo or a load has brought, also while the game is paused."""
        self.call_deferred("cut")

    def cut(self) -> None:
        """Show the present with no glide, and with nothing left over from another time."""
        if self.level is None or self.level.floor is not self.dungeon.hero.terrain.floor:
            self.show_floor()
        else:
            self.light.refresh()
            self.curtain.lift()
            self.curtain.drop_title()
        self.effects.clear()
        self.look()
        self.camera.cut(self.hero.position)
        self.show_present(0.0)
