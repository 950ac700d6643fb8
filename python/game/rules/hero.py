"""The hero, as the rules see her."""

from collections.abc import Callable

from tilestep import ActorSystem, Cell, PlayerActor, Realm, Steering


class Hero:
    """Her `walker`, her `player` actor, and the `steering` by which the player moves her."""

    def __init__(self, realm: Realm, is_held: Callable[[], bool]) -> None:
        players = [it for it in ActorSystem.of(realm.world).actors if isinstance(it, PlayerActor)]
        if realm.hero is None or not players:
            raise LookupError("the dungeon has no hero; put a PlayerNode on its first floor")
        self.realm, self.world = realm, realm.world
        self.walker, self.player, self.steering = realm.hero, players[0], Steering.of(realm)
        self._is_held = is_held

    @property
    def cell(self) -> Cell:
        """Where she stands."""
        return self.walker.tile.x, self.walker.tile.y

    @property
    def floor(self) -> str:
        """The name of her floor."""
        return self.walker.terrain.floor.name

    @property
    def may_act(self) -> bool:
        """Whether the player has her: she lives, and no talk, menu or cutscene is on."""
        return not (self.player.is_dead or self._is_held() or self.steering.locked)

    async def at_rest(self) -> None:
        """Wait until her step, slide or hop is over."""
        while (run := self.walker.mover.controller) is not None:
            await run
