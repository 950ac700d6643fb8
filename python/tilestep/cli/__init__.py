"""# Projects

The `tilestep` command.
"""

from ._commands import main

__all__ = ["main"]
