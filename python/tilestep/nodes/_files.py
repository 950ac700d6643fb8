"""Data files by their `res://` path, which in an exported game only the engine can open."""

from godot import FileAccess, error_string

from ..motion import Plan, load_plans
from ..world import DataError, Fault
from ..world._datafile import MAX_BYTES


def read_bytes(path: str) -> bytes:
    """The content of a file. Raises `DataError` if it cannot be opened."""
    file = FileAccess.open(path, FileAccess.READ)
    if file is None:
        cause = f"cannot read the file: {error_string(FileAccess.get_open_error())}"
        raise DataError([Fault(path, 1, cause)])
    # One byte past the limit is enough for the reader to refuse the file.
    return bytes(file.get_buffer(min(file.get_length(), MAX_BYTES + 1)))


def read_plans(path: str) -> dict[str, Plan]:
    """The plans of a YAML file in the project, by name. Raises `DataError`."""
    return load_plans(path, text=read_bytes(path))
