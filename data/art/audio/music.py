"""Plays a tune of `tunes/` as a loop.

Each of a tune's `bars` is a chord, then `|`, then the melody in eighth notes, where `-` holds a
note and `.` is a rest. `bass` and `harmony` are one bar's pattern, in notes of the chord: 1 is its
root, 2 its third, 3 its fifth and 4 its octave. In `drums`, k is a kick, s a snare and h a hi-hat.

A longer tune has `sections` in place of `bars`. Each has bars of its own, and may change the lead,
the echo and the patterns. `hall` is the seconds of reverberation. Such a tune is soft, and is
written at half the rate, which halves its file: not every build of the engine can play Ogg.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from .synth import BELL, FLUTE, RATE, SAW, SQUARE, Samples, hertz, level, noise, tone

_PEAK = 0.4
_HALL_RATE = RATE // 2
_LEADS = {"flute": (FLUTE, 1.2), "bell": (BELL, 3.0), "square": (SQUARE, 1.2), "horn": (SAW, 1.0)}
_DRUMS = {
    "k": 0.7 * tone(FLUTE, 0.13, 140, 55, 45),
    "s": 0.45 * noise(0.13, 1800),
    "h": 0.15 * noise(0.04, 6000),
}
_tone = cache(tone)


def perform(file: Path) -> tuple[Samples, int]:
    """One round of the tune, and its rate. What rings on past its end is heard at its start."""
    tune = yaml.safe_load(file.read_text(encoding="utf-8"))
    eighth, steps = 30 / tune["tempo"], len(tune["bass"].split())
    bars = [(tune | it, bar) for it in tune.get("sections", [tune]) for bar in it["bars"]]
    loop = np.zeros(round(len(bars) * steps * eighth * RATE))
    for index, (section, bar) in enumerate(bars):
        if len(bar.partition("|")[2].split()) != steps:
            raise ValueError(f"{file}: bar {index + 1} must have {steps} eighths, like the bass")
        for step, samples in _play_bar(section, bar, eighth, steps):
            start = round((index * steps + step) * eighth * RATE) % len(loop)
            fits = min(len(samples), len(loop) - start)
            loop[start : start + fits] += samples[:fits]
            loop[: len(samples) - fits] += samples[fits:]
    if "hall" not in tune:
        return level(loop, _PEAK), RATE
    return level(_in_hall(loop, tune["hall"]), _PEAK), _HALL_RATE


def _play_bar(
    section: dict[str, Any], bar: str, eighth: float, steps: int
) -> Iterator[tuple[float, Samples]]:
    """Each note, with the eighth that it begins on."""
    name, melody = bar.split("|")
    chord, (lead, decay) = _chord(name.strip()), _LEADS[section["lead"]]
    for step, note, length in _read(melody):
        played = _tone(lead, length * eighth + 0.02, hertz(note), decay=decay)
        yield step, played
        yield step + 1.5, section["echo"] * played
    for step, note, length in _read(section["bass"]):
        yield step, 0.5 * _tone(SAW[:5], length * eighth, chord[int(note) - 1], decay=1.5)
    for step, note, length in _read(section["harmony"]):
        yield step, 0.3 * _tone(FLUTE, (length + 1) * eighth, 4 * chord[int(note) - 1])
    for pitch in chord[:3]:
        yield 0, 0.1 * _tone(FLUTE, steps * eighth, 2 * pitch, decay=1)
    for step, drum, _ in _read(section.get("drums", "")):
        yield step, _DRUMS[drum]


def _in_hall(loop: Samples, seconds: float) -> Samples:
    """With a reverberation that long, and at half the rate. Both wrap round the loop's seam."""
    tail = noise(seconds, 700, decay=6, attack=0.04)
    hall = 1 + 0.3 * np.fft.rfft(tail, len(loop)) / np.sqrt(np.sum(tail**2))
    count = len(loop) * _HALL_RATE // RATE
    kept = (np.fft.rfft(loop) * hall)[: count // 2 + 1]
    # The highest notes fade out, since a sharp cut would ring.
    return np.fft.irfft(kept * np.minimum(np.linspace(4, 0, len(kept)), 1), count)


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
