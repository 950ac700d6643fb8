"""Hooks: named callbacks that an object calls when something happens to it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from .._data.words import unknown
from .._unpromised import internal
from ._scheduler import Scheduler
from ._task import log

Hook = Callable[..., Any]


class HookController:
    """What `add_hook` returns. `unload()` removes the hooks again."""

    __slots__ = ("_callbacks", "_owner", "_source")

    def __init__(self, owner: Hookable, source: object, callbacks: dict[str, Hook]) -> None:
        self._owner, self._source, self._callbacks = owner, source, callbacks

    def unload(self) -> None:
        """Remove the hooks. Doing so twice is harmless."""
        self._owner.remove_hook(self)

    @internal
    def is_on(self, owner: Hookable) -> bool:
        """Whether they were added to this object."""
        return self._owner is owner

    @internal
    def stands_for(self, hooks: object) -> bool:
        """Whether `hooks` is this, or the object that `add_hook` was given."""
        return self is hooks or self._source is hooks

    @internal
    def callback(self, name: str) -> Hook | None:
        """Its hook of a name, if it has one."""
        return self._callbacks.get(name)

    @internal
    def add_to(self, hooks: dict[str, tuple[Hook, ...]]) -> None:
        """Put its hooks after those of the same names. It leaves out a name that is not there."""
        for name, callback in self._callbacks.items():
            if name in hooks:
                hooks[name] += (callback,)


class Hookable:
    """Base of all that has hooks. A subclass names them: `class A(Hookable, hooks=(...))`."""

    __slots__ = ("_hook_controllers", "_hooks")

    _no_hooks: ClassVar[dict[str, tuple[Hook, ...]]] = {}

    def __init_subclass__(cls, hooks: tuple[str, ...] = (), **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._no_hooks = {**cls._no_hooks, **dict.fromkeys(hooks, ())}

    def __init__(self) -> None:
        # Replaced and never changed: shared while empty, and safe to edit from inside a hook.
        self._hooks = self._no_hooks
        self._hook_controllers: tuple[HookController, ...] = ()

    def add_hook(self, hooks: object = None, /, **callbacks: Hook) -> HookController:
        """Add an object's `on_...` methods, or functions by keyword, as hooks."""
        names = self._no_hooks
        found = callbacks
        if hooks is not None:
            found = {name: getattr(hooks, name) for name in names if hasattr(hooks, name)} | found
        if not found:
            raise TypeError(f"{hooks!r} has none of the hooks {', '.join(names)}")
        for name, callback in found.items():
            if name not in names:
                raise TypeError(unknown("hook", name, names))
            if not callable(callback):
                raise TypeError(f"the hook {name} must be a function, not {callback!r}")
        controller = HookController(self, hooks, found)
        self._set_hooks((*self._hook_controllers, controller))
        return controller

    def remove_hook(self, hooks: object) -> None:
        """Remove hooks, given their object or what `add_hook` returned."""
        if hooks is not None:
            self._set_hooks(tuple(it for it in self._hook_controllers if not it.stands_for(hooks)))

    def call_hooks(self, name: str, *args: object) -> None:
        """For a subclass of your own: call the plain hooks of a name. An error is only logged."""
        for hook in self._hooks[name]:
            try:
                hook(*args)
            except Exception:
                log.exception("error in the hook %s", name)

    # A game's actors and movers derive from this class, so none of these is just `notify`.

    @internal
    def notify_hooks(self, scheduler: Scheduler, name: str, *args: object) -> None:
        """Call the hooks of a name. None is waited for, and one's error does not stop the rest."""
        if hooks := self._hooks[name]:
            scheduler.tell(hooks, args)

    @internal
    def hooks_named(self, name: str) -> tuple[Hook, ...] | None:
        """The hooks of a name, oldest first. None if this class has no such hook."""
        return self._hooks.get(name)

    @internal
    def add_first_hook(self, hooks: object) -> HookController:
        """As `add_hook`, but before all others: for an index that their code may ask."""
        others = self._hook_controllers
        self._set_hooks((controller := self.add_hook(hooks), *others))
        return controller

    def _set_hooks(self, controllers: tuple[HookController, ...]) -> None:
        hooks = self._no_hooks.copy()
        for controller in controllers:
            controller.add_to(hooks)
        self._hook_controllers, self._hooks = controllers, hooks
