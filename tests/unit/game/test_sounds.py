"""The game's sounds, and their sources in `data/art/audio`."""

import re
import wave
from pathlib import Path

import numpy as np
import pytest

from game.rules.events import Event

ROOT = Path(__file__).parents[3]
FILES = {file.stem: file for file in sorted((ROOT / "data/sounds").glob("*.wav"))}
MUSIC = [f"music_{name}" for name in ("title", "dungeon", "deep", "battle", "ending")]


def read(name):
    with wave.open(str(FILES[name])) as file:
        assert file.getparams()[:3] == (1, 2, 22050)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767


def test_the_files_are_what_their_sources_play(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "data/art")
    from audio import sounds

    played = sounds()
    assert played.keys() == FILES.keys()
    for name, samples in played.items():
        assert np.abs(read(name) - samples).max() < 1 / 32767, name


def test_every_name_that_the_game_plays_has_a_file():
    code = "\n".join(file.read_text() for file in (ROOT / "python/game").rglob("*.py"))
    calls = re.findall(r'(?:ound|\))\.play\((".*)', code)
    names = {name for call in calls for name in re.findall(r'(?:^|else )"(\w+)"', call)}
    names |= {f"music_{name}" for name in re.findall(r'play_music\("(\w+)"', code)}
    names |= set(re.findall(r"\bsound: (\w+)", (ROOT / "data/cutscenes.yaml").read_text()))
    names |= set(Event)
    assert {"gate", "talk", "roar"} <= names
    assert names | set(MUSIC) <= FILES.keys()


def test_effects_begin_and_end_in_silence_and_do_not_clip():
    for name in FILES.keys() - MUSIC:
        samples = read(name)
        assert samples[0] == samples[-1] == 0, name
        assert 0.05 < np.abs(samples).max() < 0.75, name


@pytest.mark.parametrize("name", MUSIC)
def test_music_loops_without_a_click(name):
    samples = read(name)
    just_before = np.abs(np.diff(samples[-100:])).max()
    assert abs(samples[0] - samples[-1]) <= just_before
    assert "edit/loop_mode=2" in FILES[name].with_suffix(".wav.import").read_text()
