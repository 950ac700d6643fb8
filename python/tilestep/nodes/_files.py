"""Data files by their `res://` path, which in an exported game only the engine can open."""

from godot import FileAccess, error_string

from ..motion import Plan, load_plans
from ..world import DataError, Fault


def read_text(path: str) -> str:
    """The text of a file. Raises `DataError` if it cannot be opened."""
    file = FileAccess.open(path, FileAccess.READ)
    if file is None:
        cause = f"cannot read the file: {error_string(FileAccess.get_open_error())}"
        raise DataError([Fault(path, 1, cause)])
    # Bytes that are not UTF-8 are left for the YAML reader, which reports them with their line.
    return bytes(file.get_buffer(file.get_length())).decode(errors="surrogateescape")


def read_plans(path: str) -> dict[str, Plan]:
    """The plans of a YAML file in the project, by name. Raises `DataError`."""
    return load_plans(path, text=read_text(path))
