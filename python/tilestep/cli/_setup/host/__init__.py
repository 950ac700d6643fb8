"""What set-up and the commands do differently on Windows. The two modules have the same names."""

import sys

if sys.platform == "win32":
    from . import windows as host
else:
    from . import posix as host

__all__ = ["host"]
