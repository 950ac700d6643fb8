"""What the add-on's scripts and `_engine` need of the nodes, and users are not promised."""

import typing as _typing

from .. import _lazy

if _typing.TYPE_CHECKING:
    from ._scenes.baker import Baker
    from ._scenes.editor_checks import check_in_editor, files_to_pack
    from ._scenes.level_player import LevelPlayer
    from ._scenes.reader import read_scene

__all__ = ["Baker", "LevelPlayer", "check_in_editor", "files_to_pack", "read_scene"]

_lazy.defer()
