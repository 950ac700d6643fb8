import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tilestep.cli._setup import steps


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESTEP_CACHE", str(tmp_path / "cache"))


def fill(folder):
    (folder / "whole").touch(exist_ok=False)


def test_a_cached_folder_is_filled_once():
    folder = steps.cached("thing", fill)
    assert steps.cached("thing", lambda folder: pytest.fail("filled again")) == folder
    assert (folder / "whole").exists()


def test_an_interrupted_fill_is_thrown_away_and_done_again():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        steps.cached("thing", interrupted)
    assert sorted(os.listdir(steps.cached("thing", fill))) == ["complete.stamp", "whole"]


def test_a_cache_that_has_moved_is_filled_again(tmp_path, monkeypatch):
    steps.cached("thing", lambda folder: (folder / "old").touch())
    monkeypatch.setenv("TILESTEP_CACHE", str((tmp_path / "cache").rename(tmp_path / "moved")))
    assert sorted(os.listdir(steps.cached("thing", fill))) == ["complete.stamp", "whole"]


def test_a_second_set_up_waits_for_the_first_and_uses_its_work(monkeypatch):
    second_is_waiting = threading.Event()
    monkeypatch.setattr(steps, "announce", lambda message: second_is_waiting.set())
    second = []

    with ThreadPoolExecutor() as pool:

        def slow_fill(folder):
            second.append(pool.submit(steps.cached, "thing", lambda f: pytest.fail("filled twice")))
            assert second_is_waiting.wait(30)

        assert steps.cached("thing", slow_fill) == second[0].result()


def test_a_failing_command_gives_the_advice_and_then_its_output():
    with pytest.raises(steps.SetupError, match=r"^Do this\.\nit broke$"):
        steps.run(sys.executable, "-c", "raise SystemExit('it broke')", failure="Do this.")
