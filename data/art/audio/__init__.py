"""The game's sounds: `effects` has their recipes, and `tunes/` the music as text."""

from pathlib import Path

from .effects import effects
from .music import perform
from .synth import Samples


def sounds() -> dict[str, Samples]:
    """Every sound and piece of music, by the name of its file."""
    tunes = sorted((Path(__file__).parent / "tunes").glob("*.yaml"))
    return effects() | {f"music_{tune.stem}": perform(tune) for tune in tunes}
