"""# Export

`tilestep export`, and the making of a build.

`command` starts the editor, whose export plugin surveys the project and packs it. The plugin starts
`__main__`, which has one of `platforms` fill a `build.Build`. The dialog joins at the plugin.
"""

from .command import export
from .platforms import PLATFORMS
from .presets import presets_for_all

__all__ = ["PLATFORMS", "export", "presets_for_all"]
