"""The one wait at quit for sounds that were still playing, whoever played them."""

import atexit
import sys
import time

# An output that never mixes, as while a film is written, must not keep the window open.
_LONGEST_WAIT = 1.0
# Longer than the mixer's own buffer, since an output with a shorter one does not mix each time.
_PAUSE = 0.02


@atexit.register
def _wait_for_mixer() -> None:
    """By now the engine has freed all nodes, which stops their sounds.

    The mixer lets go of those on its next round. To quit before that would leak them.
    """
    # Tools import this package without the engine.
    if "_godot" not in sys.modules:  # noqa: TID251
        return
    from godot import AudioServer

    stopped = time.monotonic()
    while (waited := time.monotonic() - stopped) < _LONGEST_WAIT:
        if AudioServer.get_time_since_last_mix() < waited - _PAUSE:
            return
        time.sleep(_PAUSE / 4)
