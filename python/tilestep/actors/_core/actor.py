"""The base of all actors: behaviour on each tick, with or without an entity."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from inspect import getattr_static, iscoroutinefunction
from typing import TYPE_CHECKING, Any, ClassVar

from ...world import Hookable
from ...world._scheduler import Scheduler
from .entity import Entity

if TYPE_CHECKING:
    from .system import ActorSystem

_HOOKS = (
    "on_damaged", "on_healed", "on_death", "on_state", "on_interact", "on_revive", "on_attack",
)  # fmt: skip


class BaseActor(Hookable, ABC, hooks=_HOOKS):
    """Behaviour: once it is added to an `ActorSystem`, its `update` runs on each tick.

    Others listen with `add_hook`: `on_damaged(actor, amount)`, `on_healed(actor, amount)`,
    `on_death(actor)`, `on_revive(actor)`, `on_state(actor, old, new)`, `on_attack(actor, target)`
    and `on_interact(actor, player)`.
    """

    _each_tick: ClassVar[tuple[str, ...]] = ("update",)
    # Whether its snapshot is just as it would come back from a file. No subclass inherits that.
    _plain_snapshot: ClassVar[bool] = False
    # Whether it has a `_walker`, and rests when that one's floor does.
    _may_rest: ClassVar[bool] = False
    # Whether its update does nothing before the time in its `_wake`: see `Rota`.
    _sleeps: ClassVar[bool] = False
    # The attributes that `_attach` sets.
    _attached: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._plain_snapshot = vars(cls).get("_plain_snapshot", False)
        # By what the name resolves to, since a mixin can override without this class saying so.
        for base in cls.__mro__[1:]:
            for name, member in vars(base).items() if issubclass(base, BaseActor) else ():
                if getattr(member, "__final__", False) and getattr_static(cls, name) is not member:
                    raise TypeError(
                        f"{cls.__name__} overrides {name}, which is final; "
                        "override one of the on_... methods instead"
                    )
        for name in cls._each_tick:
            if iscoroutinefunction(getattr(cls, name)):
                raise TypeError(
                    f"{cls.__name__}.{name} runs on each tick, and cannot be async; "
                    "start longer work from it with world.spawn"
                )

    def __init__(self) -> None:
        super().__init__()
        self._entity: Entity | None = None
        self._system: ActorSystem | None = None
        self._scheduler: Scheduler | None = None
        self._ticket = 0
        self._noted: dict[str, Any] = {}

    def __repr__(self) -> str:
        entity = getattr(self, "_entity", None)
        return f"<{type(self).__name__}{'' if entity is None else f' of entity {entity.id}'}>"

    @property
    def entity(self) -> Entity | None:
        """The entity that it is bound to, even after that was removed."""
        return self._entity

    @property
    def system(self) -> ActorSystem | None:
        """The system that updates it; None before it is added and after it is removed."""
        return self._system

    def bind_entity(self, entity: Entity | None) -> None:
        """Take this entity, or none. The former one stays in the world, without an actor."""
        if entity is not None:
            if entity._removed or self._system not in (None, entity._system):
                raise ValueError(f"{entity!r} was removed, or is in another world")
            if entity._actor is not None and entity._actor is not self:
                raise ValueError(f"{entity!r} is bound to {entity._actor!r} already")
        if self._entity is not None:
            self._entity._actor = None
        self._entity = entity
        if entity is not None:
            entity._actor, self._scheduler = self, entity._scheduler

    @abstractmethod
    def update(self) -> None:
        """Act for one tick."""

    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data. A subclass with state of its own adds that."""
        entity = self._entity
        data = {"id": self._ticket, "type": type(self).__name__, "entity": entity and entity._id}
        return data | {"attributes": self._noted} if self._noted else data

    def restore(self, data: dict[str, Any]) -> None:
        """Take back a snapshot. A subclass calls this, and then takes back what it added.

        It has its entity and system by now. One that is made anew has not run its `__init__`.
        """

    def _fingerprint(self) -> object:
        """See `world._texts`."""
        return None

    def _identity(self) -> object:
        """The fingerprint of what this class puts into the snapshot."""
        # The attributes are the game's, so equal ones may be spelt otherwise.
        entity, noted = self._entity, self._noted
        return type(self), self._ticket, entity and entity._id, noted and (id(noted), noted)

    def _blank(self) -> None:
        """Stand in for the constructor, before a `restore`."""
        BaseActor.__init__(self)

    def _attach(self) -> None:
        """Connect to its entity's surroundings, and change no state."""

    def _leave(self) -> None:
        """It was removed from its system."""

    def _notify(self, hook: str, *args: object) -> None:
        """Call those who listen to a hook, with this actor first."""
        if listeners := self._hooks[hook]:
            self._call(listeners, self, *args)

    def _call(self, functions: Iterable[Callable[..., object]], *args: object) -> None:
        """Call each: an error is logged, and a coroutine goes on by itself."""
        if self._scheduler is None:
            self._scheduler = Scheduler(timed=False)
        self._scheduler.notify(functions, *args)
