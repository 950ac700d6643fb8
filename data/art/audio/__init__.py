"""The game's sounds: `effects` has their recipes, and `tunes/` the music as text."""

from pathlib import Path

from .effects import effects
from .music import perform
from .synth import RATE, Samples


def sounds() -> dict[str, tuple[Samples, int]]:
    """Every sound and piece of music with its samples a second, by the name of its file."""
    tunes = sorted((Path(__file__).parent / "tunes").glob("*.yaml"))
    short = {name: (samples, RATE) for name, samples in effects().items()}
    return short | {f"music_{tune.stem}": perform(tune) for tune in tunes}
