"""Reads annotations that are written as strings, or that Python has left as such."""

import builtins
import inspect
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from godot._api.resources import named_class
from godot._classes import named

# Gives what an annotation means in the body of one class, or raises.
Reader = Callable[[Any], Any]


class _Names(dict[str, Any]):
    """Those of the module; then the class's, its own, and the project's named classes."""

    def __init__(self, owner: type) -> None:
        self._owner = owner

    def __missing__(self, name: str) -> Any:
        module = sys.modules.get(self._owner.__module__)
        own = {self._owner.__name__: self._owner}
        for names in (vars(module) if module else {}, vars(builtins), vars(self._owner), own):
            if name in names:
                return names[name]
        if found := named_class(name):
            return named.reference_to(found)
        raise KeyError(name)


def reader_for(owner: type) -> Reader:
    return partial(_read, owner)


def _read(owner: type, text: Any) -> Any:
    if text is Self:
        return owner
    if parsed := vars(owner).get("__read_annotation__"):  # the editor's skeleton runs nothing
        return parsed(text)
    return eval(text.strip(), {}, _Names(owner))


def annotations_of(cls: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        import annotationlib

        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(cls)


def signature_of(function: Any) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        import annotationlib

        return inspect.signature(function, annotation_format=annotationlib.Format.FORWARDREF)
    return inspect.signature(function)
