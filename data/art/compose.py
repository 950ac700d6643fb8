"""Turn `audio` into the game's sounds: `.venv/bin/python data/art/compose.py`."""

from pathlib import Path

import starters
from audio import sounds
from audio.synth import save

SOUNDS = Path(__file__).parent.parent / "sounds"

if __name__ == "__main__":
    for name, (samples, rate) in sounds().items():
        save(samples, rate, SOUNDS / f"{name}.wav")
        if name in starters.SOUNDS:
            save(samples, rate, starters.DATA / f"sounds/{name}.wav")
