"""A small synthesiser. A sound is an array of samples between -1 and 1."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Timbre = tuple[float, ...]
"""The strength of each harmonic."""

RATE = 22050

SINE: Timbre = (1,)
FLUTE: Timbre = (1, 0.25, 0.18, 0.05, 0.04)
BELL: Timbre = (1, 0.1, 0, 0.3, 0, 0, 0.08)
SQUARE: Timbre = tuple(n % 2 / n for n in range(1, 10))
SAW: Timbre = tuple(1 / n for n in range(1, 13))

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1}


def hertz(note: str) -> float:
    """The pitch of a note such as `A4`, `F#3` or `Bb2`."""
    key = sum(_SEMITONES[sign] for sign in note[:-1]) + 12 * int(note[-1])
    return 440 * 2 ** ((key - 57) / 12)


def tone(timbre: Timbre, seconds: float, *pitches: float, decay: float = 4) -> Samples:
    """A tone that glides through `pitches`, in hertz."""
    count = round(seconds * RATE)
    pitch = np.interp(np.linspace(0, len(pitches) - 1, count), range(len(pitches)), pitches)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    samples = np.zeros(count)
    for harmonic, strength in enumerate(timbre, 1):
        # A harmonic above half the rate would fold back, out of tune.
        if strength and harmonic * max(pitches) < RATE / 2:
            samples += strength * np.sin(harmonic * phase)
    return _shape(samples, decay)


def noise(seconds: float, pitch: float, decay: float = 4, attack: float = 0.003) -> Samples:
    """A rumble or a hiss, an octave or two around `pitch`."""
    count = round(seconds * RATE)
    # The old generator, because numpy promises that its numbers never change.
    white = np.random.RandomState(count).uniform(-1, 1, count)
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2) / 2), count)
    return _shape(level(band, 1.5), decay, attack)


def notes(timbre: Timbre, text: str, gap: float, ring: float) -> Samples:
    """Notes that begin `gap` seconds apart, and each last `ring` seconds."""
    played = [tone(timbre, ring, hertz(note)) for note in text.split()]
    return mix(*(after(gap * index, note) for index, note in enumerate(played)))


def after(seconds: float, samples: Samples) -> Samples:
    """The sound, begun later."""
    return np.pad(samples, (round(seconds * RATE), 0))


def mix(*parts: Samples) -> Samples:
    """Sounds played together."""
    total = np.zeros(max(map(len, parts)))
    for part in parts:
        total[: len(part)] += part
    return total


def level(samples: Samples, peak: float) -> Samples:
    """The sound, scaled so that its largest sample is `peak`."""
    return samples * (peak / float(np.abs(samples).max()))


def save(samples: Samples, rate: int, path: Path) -> None:
    """Write a mono WAV file of 16 bits."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())


def _shape(samples: Samples, decay: float, attack: float = 0.003) -> Samples:
    """Rise from silence, die away, and end in silence: a sudden edge would click."""
    time = np.arange(len(samples)) / RATE
    edges = np.minimum(np.minimum(time / attack, time[::-1] / 0.015), 1)
    shaped: Samples = samples * edges * np.exp(-decay * np.linspace(0, 1, len(samples)))
    return shaped
