"""The exceptions that the binding adds to Python's."""


class FreedObjectError(ReferenceError):
    """An engine object was used after it had been freed."""

    __module__ = "godot"
