"""Plays a tune of `tunes/` as a loop.

Each of a tune's `bars` is a chord, then `|`, then the melody in eighth notes, where `-` holds a
note and `.` is a rest. `bass` and `harmony` are one bar's pattern, in notes of the chord: 1 is its
root, 2 its third, 3 its fifth and 4 its octave. In `drums`, k is a kick, s a snare and h a hi-hat.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import yaml

from .synth import BELL, FLUTE, RATE, SAW, SQUARE, Samples, hertz, level, noise, tone

_PEAK = 0.4
_LEADS = {"flute": (FLUTE, 1.2), "bell": (BELL, 3.0), "square": (SQUARE, 1.2), "horn": (SAW, 1.0)}
_DRUMS = {
    "k": 0.7 * tone(FLUTE, 0.13, 140, 55, 45),
    "s": 0.45 * noise(0.13, 1800),
    "h": 0.15 * noise(0.04, 6000),
}


def perform(file: Path) -> Samples:
    """One round of the tune. What rings on past its end is heard at its start."""
    tune = yaml.safe_load(file.read_text(encoding="utf-8"))
    eighth, steps = 30 / tune["tempo"], len(tune["bass"].split())
    lead, decay = _LEADS[tune["lead"]]
    loop = np.zeros(round(len(tune["bars"]) * steps * eighth * RATE))

    def add(step: float, samples: Samples) -> None:
        loop[(round(step * eighth * RATE) + np.arange(len(samples))) % len(loop)] += samples

    for index, bar in enumerate(tune["bars"]):
        name, melody = bar.split("|")
        if len(melody.split()) != steps:
            raise ValueError(f"{file}: bar {index + 1} must have {steps} eighths, like the bass")
        chord, start = _chord(name.strip()), index * steps
        for step, note, length in _read(melody):
            played = tone(lead, length * eighth + 0.02, hertz(note), decay=decay)
            add(start + step, played)
            add(start + step + 1.5, tune["echo"] * played)
        for step, note, length in _read(tune["bass"]):
            pitch = chord[int(note) - 1]
            add(start + step, 0.5 * tone(SAW[:5], length * eighth, pitch, decay=1.5))
        for step, note, length in _read(tune["harmony"]):
            add(start + step, 0.3 * tone(FLUTE, (length + 1) * eighth, 4 * chord[int(note) - 1]))
        for pitch in chord[:3]:
            add(start, 0.1 * tone(FLUTE, steps * eighth, 2 * pitch, decay=1))
        for step, drum, _ in _read(tune.get("drums", "")):
            add(start + step, _DRUMS[drum])
    return level(loop, _PEAK)


def _chord(name: str) -> list[float]:
    """The four low pitches of a chord such as `Bb` or `F#m`."""
    root, third = hertz(name.removesuffix("m") + "2"), 3 if name.endswith("m") else 4
    return [root * 2 ** (semitones / 12) for semitones in (0, third, 7, 12)]


def _read(line: str) -> Iterator[tuple[int, str, int]]:
    """Each note of a line, with the eighth that it begins on and how many it lasts."""
    step = 0
    for note, holds in re.findall(r"(\S+)((?:\s+-)*)", line):
        length = 1 + holds.count("-")
        if note != ".":
            yield step, note, length
        step += length
