"""`tilestep export`. The editor's export plugin makes the build; this puts it in place."""

from .command import export

__all__ = ["export"]
