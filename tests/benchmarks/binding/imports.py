"""Times the statements that it is given. Numpy is imported first, and timed apart."""

import json
import sys
import time

from godot import OS, SceneTree, exposed


def milliseconds(statements):
    began = time.thread_time()
    exec(statements, {})
    return 1000 * (time.thread_time() - began)


@exposed
class Imports(SceneTree):
    def _initialize(self):
        self.quit()
        assert "tilestep" not in sys.modules
        times = milliseconds("import numpy"), milliseconds(OS.get_cmdline_user_args()[0])
        print("RESULTS", json.dumps([*times, sum("tilestep" in name for name in sys.modules)]))


def carry_the_kit():
    """The export packs what scripts import."""
    import tilestep.nodes  # noqa: F401
