"""The game's sounds, and their sources in `data/art/audio`."""

import re
import wave
from pathlib import Path

import numpy as np
import pytest
import yaml

from game.rules.events import Event

ROOT = Path(__file__).parents[3]
FILES = {file.stem: file for file in sorted((ROOT / "data/sounds").glob("*.wav"))}
FLOOR_TUNES = "dungeon", "watch", "deep", "throne"
MUSIC = [f"music_{name}" for name in ("title", "battle", "ending", *FLOOR_TUNES)]


def rate_of(name):
    return 11025 if name.removeprefix("music_") in FLOOR_TUNES else 22050


def read(name):
    with wave.open(str(FILES[name])) as file:
        assert file.getparams()[:3] == (1, 2, rate_of(name))
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767


def test_the_files_are_what_their_sources_play(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "data/art")
    from audio import sounds

    played = sounds()
    assert played.keys() == FILES.keys()
    for name, (samples, rate) in played.items():
        assert rate == rate_of(name)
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


@pytest.mark.parametrize("name", FLOOR_TUNES)
def test_a_floors_tune_lasts_a_minute_at_an_even_level_and_is_in_its_key(name):
    samples, rate = read(f"music_{name}"), rate_of(name)
    assert len(samples) >= 60 * rate and np.abs(samples).max() < 0.5
    stretches = samples[: 60 * rate].reshape(15, -1)
    loudness = np.sqrt((stretches**2).mean(axis=1))
    assert loudness.min() > 0.04 and loudness.max() < 3 * loudness.min()

    power = (np.abs(np.fft.rfft(stretches)) ** 2).sum(axis=0)[240:8000]  # From 60 to 2000 Hz.
    semitones = np.round(12 * np.log2(np.arange(240, 8000) / 4 / 440)).astype(int) % 12
    heard = np.bincount(semitones, power) / power.sum()
    minor = np.array([0, 2, 3, 5, 7, 8, 10])
    shares = [heard[(minor + root) % 12].sum() for root in range(12)]
    key = yaml.safe_load((ROOT / f"data/art/audio/tunes/{name}.yaml").read_text())["key"]
    root = "A.BC.D.EF.G".index(key[0])
    assert np.argmax(shares) == root
    assert shares[root] + heard[root - 1] > 0.9  # With the leading note.
