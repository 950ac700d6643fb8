"""Emberdeep, exported for the web and played in Chromium."""

import pytest

from harness import CHECKOUT, browser
from tilestep import load_recording


@pytest.fixture(scope="module")
def build(launcher, tmp_path_factory):
    return browser.exported(launcher.imported_checkout, tmp_path_factory.mktemp("web"))


def test_the_playthrough_ends_in_the_desktop_s_hash_with_a_clean_console(build):
    with browser.playing(build, paced=False) as game:
        pace = ("--disable-render-loop", "--fixed-fps", 10)
        game.open(*pace, "--", "--verify", "res://data/playthrough.replay")
        state = game.wait_for("the replay ended in the state", timeout=1800)
        game.page.wait_for_timeout(2000)  # for what the engine says as it ends
        assert game.problems == []
    assert state == load_recording(CHECKOUT / "data" / "playthrough.replay").hash
