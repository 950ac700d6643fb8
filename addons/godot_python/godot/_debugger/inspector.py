"""A Python object's attributes in the Remote inspector.

The engine asks the script for its members' names, and its bases for theirs. It then asks the object
for its property list, for each member, and for its property list again. Between the first question
and the last, members are answered as the panels can show them: a plain Python object would
otherwise be the id of a box that is gone before anyone can click on it.
"""

import time
from typing import Any

from godot._classes import attributes
from godot._classes.description import Row
from godot._debugger.values import shown
from godot._scripts import instances, members
from godot._scripts.script import PythonScript

import _godot


class _Inspection:
    current: "_Inspection | None" = None

    def __init__(self) -> None:
        self._instance: Any = None
        self._attributes: dict[str, Any] = {}
        _Inspection.current = self
        _godot.set_hooks({"get_member": self._get_member, "property_list": self._property_list})

    def _property_list(self, instance: Any) -> list[Row]:
        if self._instance is None:
            self._instance, self._attributes = instance, attributes.plain(instance)
        elif instance is self._instance:
            _Inspection.current = self._instance = None
            self._attributes = {}
            _godot.set_hooks(
                {"get_member": members.get_member, "property_list": members.property_list}
            )
        return members.property_list(instance)

    def _get_member(self, instance: Any, name: str) -> Any:
        if instance is self._instance and name in self._attributes:
            return shown(self._attributes[name])
        return members.get_member(instance, name)


class InspectedScript(PythonScript):
    _names: tuple[str, ...] = ()
    _fresh_until = 0.0

    def _get_members(self) -> list[str]:
        """Those of all its objects, as the engine does not say which one it means."""
        if _Inspection.current:  # this is a base, and the script itself has named them all
            return []
        # A snapshot asks once for each object, so going through them must not take all the time.
        if (began := time.perf_counter()) >= self._fresh_until:
            found = instances.instances_of(self.id)
            self._names = tuple({name: None for each in found for name in attributes.plain(each)})
            self._fresh_until = began + 10 * (time.perf_counter() - began)
        _Inspection()
        return list(self._names)
