"""The engine's main loop while it runs tests."""

import sys
from pathlib import Path

from godot import ProjectSettings, SceneTree, exposed


@exposed
class TestLoop(SceneTree):
    async def _initialize(self):
        status = 1
        try:
            sys.path.insert(0, str(Path(ProjectSettings.globalize_path("res://tests"))))
            from harness.inside import serve

            await self.process_frame  # the root enters the tree only after this callback
            await serve()
            status = 0
        finally:
            self.quit(status)
