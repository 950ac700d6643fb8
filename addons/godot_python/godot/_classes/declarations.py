"""What a script declares, besides its exports: its class, signals, nodes and remote calls."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from godot._objects.additions import child
from godot._objects.base import Base
from godot._objects.classes import SignalAttribute
from godot._objects.script_types import is_type


class Exposure(NamedTuple):
    """The arguments of `@exposed`."""

    tool: bool = False
    class_name: str = ""
    icon: str = ""


def exposed(
    cls: type | None = None, /, *, tool: bool = False, class_name: str = "", icon: str = ""
) -> Any:
    """Mark the class that a file attaches to objects.

    A file has one such class, and its name is free. With `tool=True` it also runs in the editor.
    With a `class_name`, the editor offers it as a type, and GDScript knows it by that name. `icon`
    is the path of its picture in the editor, such as `"res://lantern.svg"`.
    """

    def mark(cls: Any) -> Any:
        if not (isinstance(cls, type) and issubclass(cls, Base)):
            raise TypeError(f"@exposed needs a class that extends an engine class, not {cls!r}")
        if class_name and not class_name.isidentifier():
            raise ValueError(f"{class_name!r} cannot be the name of a class")
        cls._exposure = Exposure(tool, class_name, icon)
        return cls

    return mark if cls is None else mark(cls)


def exposure_of(cls: object) -> Exposure | None:
    """A subclass of an exposed class is not exposed by that."""
    return vars(cls).get("_exposure") if isinstance(cls, type) else None


def exposed_class(module: ModuleType) -> Any:
    """The one class that a module exposes, or None."""
    found = {
        each
        for each in tuple(vars(module).values())
        if exposure_of(each) and each.__module__ == module.__name__
    }
    if len(found) > 1:
        names = " and ".join(sorted(each.__name__ for each in found))
        raise TypeError(f"a file has one @exposed class, but this one has {names}")
    return next(iter(found), None)


class signal(SignalAttribute):
    """Declare a signal, as in `died = signal()` or `hit = signal(damage=int, by=Node)`.

    Use it with `self.hit.emit(3, self)`, `self.hit.connect(function)` and `await self.hit`.
    [Signals and await](signals-and-await.md) has the rules for connections and for waiting.

    Arguments may also be given by their types alone. A leading string gives the signal another name
    in the engine than its attribute has.
    """

    __slots__ = ("arguments",)

    def __init__(self, /, *unnamed: Any, **named: Any) -> None:
        renamed = bool(unnamed) and isinstance(unnamed[0], str)
        self.name = unnamed[0] if renamed else ""
        self.arguments = {f"arg{i}": kind for i, kind in enumerate(unnamed[renamed:])} | named

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name

    def __set__(self, instance: object, value: object) -> None:
        raise AttributeError(f"{self.name!r} is a signal: use its connect() or emit()")


class onready:
    """An attribute that is set just before `_ready`, as with GDScript's `@onready`.

    `arm = onready(Sprite2D, "Body/Arm")` is that node, checked to be of that class. If you leave
    the path out, it is the name of the class. `size = onready(lambda self: self.get_rect().size)`
    is whatever the function returns. Reading the attribute before the node is ready raises
    `AttributeError`.
    """

    def __init__(self, kind: Any, path: str | None = None) -> None:
        if isinstance(kind, str):
            kind, path = Base, kind
        self.kind, self._path = kind, path

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        raise AttributeError(f"{self._name!r} is not set until the node is ready")

    def evaluate(self, node: Any) -> Any:
        if not is_type(self.kind):
            return self.kind(node)
        return child(node, self._path or self.kind.__name__, self.kind)


_RPC_WORDS: dict[str, tuple[str, int | bool]] = {
    "any_peer": ("rpc_mode", 1),
    "authority": ("rpc_mode", 2),
    "call_local": ("call_local", True),
    "call_remote": ("call_local", False),
    "unreliable": ("transfer_mode", 0),
    "unreliable_ordered": ("transfer_mode", 1),
    "reliable": ("transfer_mode", 2),
}


def rpc(*words: Any, channel: int = 0) -> Any:
    """Let other peers call a method, with the words of GDScript's `@rpc`.

    Godot's high-level multiplayer works as it does in GDScript. Call `self.say.rpc(text)` to run
    the method on the other peers, or `self.say.rpc_id(peer, text)` to run it on one.

    | Words, with the default first | What they choose |
    |---|---|
    | `"authority"`, `"any_peer"` | who may call the method |
    | `"call_remote"`, `"call_local"` | whether the caller runs it too |
    | `"reliable"`, `"unreliable"`, `"unreliable_ordered"` | how the call travels |
    | `channel=2`, or a last argument of `2` | its channel |

    The node must have the same path on each peer, and its script must have the same `@rpc` methods.
    The language does not matter, so one peer may have the script in GDScript and another in Python.

    Send only the engine's values: numbers, strings, vectors, lists and dicts. A set, a dataclass or
    any other Python object does not travel.

    Annotate the parameters, because an argument of another type is then
    [refused](beside-gdscript.md#annotations) before your code sees it. You must still check that
    its value is fair, since any peer may send anything to an `"any_peer"` method. In an `async`
    method, read `get_remote_sender_id()` before the first `await`.

    A `MultiplayerSpawner` takes a Python method as its `spawn_function`, and a
    `MultiplayerSynchronizer` copies exports and other attributes by name.
    """
    if len(words) == 1 and callable(words[0]):
        return rpc()(words[0])
    if words and type(words[-1]) is int:  # where GDScript has the channel
        words, channel = words[:-1], words[-1]
    if unknown := [word for word in words if word not in _RPC_WORDS]:
        raise ValueError(f"@rpc does not know {unknown[0]!r}; it takes {', '.join(_RPC_WORDS)}")
    config = dict(_RPC_WORDS[word] for word in ("authority", "call_remote", "reliable", *words))

    def mark(function: Callable[..., Any]) -> Callable[..., Any]:
        function.rpc_config = {**config, "channel": channel}  # type: ignore[attr-defined]
        return function

    return mark
