"""The project's resources, and the scripts among them that have a `class_name`."""

from typing import Any, NamedTuple

from godot._api import dump
from godot._api.singletons import singleton


def load(path: str) -> Any:
    """Load a resource, as GDScript's `load` does.

    A missing file raises `FileNotFoundError`, and one that the engine cannot load raises `OSError`.
    """
    loader = singleton("ResourceLoader")
    if not loader.exists(path):
        raise FileNotFoundError(f"there is no resource at {path!r}")
    resource = loader.load(path)
    if resource is None:
        raise OSError(f"the engine could not load {path!r}; its log says why")
    return resource


class Named(NamedTuple):
    """A class of any language, as the editor has listed it."""

    name: str
    path: str
    base: str  # the nearest base that has a name

    def lineage(self) -> list["Named"]:
        """It and its named bases, of which the last extends an engine class."""
        found = [self]
        while found[-1].base not in dump.index().classes:
            if (base := named_class(found[-1].base)) is None or base in found:
                break
            found.append(base)
        return found


def named_classes() -> list[Named]:
    listed = singleton("ProjectSettings").get_global_class_list()
    return [Named(str(each["class"]), each["path"], str(each["base"])) for each in listed]


def named_class(name: str) -> Named | None:
    return next((each for each in named_classes() if each.name == name), None)
