"""The classes that have a `class_name`, in any language, also while they import each other.

A class that cannot be had yet is given as a stand-in, and modules get the class in its place as
soon as there is one. That is a Python class whose module, or whose base's, is still running; and a
GDScript class that a named Python class imports, since compiling it may need that one complete.
"""

import importlib
import sys
from typing import Any

from godot._api.resources import Named, load, named_classes
from godot._api.singletons import singleton
from godot._classes.declarations import exposed_class
from godot._objects.script_types import StandIn
from godot._project import importer

_waiting: dict[Named, "_Awaited"] = {}


class _Awaited(StandIn):
    def resolved(self) -> Any:
        return vars(self).get("found") or _at_hand(self.named)

    def resolve(self) -> Any:
        if (found := vars(self).get("found")) is None:
            found = vars(self)["found"] = _at_hand(self.named) or _load(self.named)
            if _waiting.pop(self.named, None):
                importer.rebind(self, found)
        return found


def class_of(named: Named) -> Any:
    """A Python class, another language's script, or a stand-in for either."""
    if (found := _at_hand(named)) is not None:
        return found
    if _must_wait(named):
        return _waiting.setdefault(named, _Awaited(named))
    return _load(named)


def reference_to(named: Named) -> Any:
    """The same for an annotation, which needs nothing loaded."""
    return _at_hand(named) or _Awaited(named)


def settle() -> None:
    """Put the class in the place of each stand-in that need wait no longer."""
    for named, stand_in in list(_waiting.items()):
        if _at_hand(named) or (_is_pythons(named) and not importer.running):
            stand_in.resolve()


def _is_pythons(named: Named) -> bool:
    return named.path.endswith(".py")


def _at_hand(named: Named) -> Any:
    if not _is_pythons(named):
        return singleton("ResourceLoader").get_cached_ref(named.path)
    module = sys.modules.get(importer.module_name(named.path))
    return exposed_class(module) if module else None


def _must_wait(named: Named) -> bool:
    needed = named.lineage() if _is_pythons(named) else named_classes()
    return any(each.path in importer.running and not _at_hand(each) for each in needed)


def _load(named: Named) -> Any:
    if not _is_pythons(named):
        try:
            return load(named.path)
        except OSError as error:
            if not importer.running:
                raise
            raise _circle(named) from error
    if _must_wait(named):
        raise _circle(named)
    found = exposed_class(importlib.import_module(importer.module_name(named.path)))
    if found is None:
        raise ImportError(f"{named.path} no longer has the class {named.name}")
    return found


def _circle(named: Named) -> ImportError:
    return ImportError(
        f"{named.name} is still loading, and needs {importer.running[-1]} first. Until both have "
        f"loaded, it can be exported and annotated with; use its members inside a method"
    )


importer.on_imported.append(settle)
