"""Which steps `run.py` takes, after each way in which an earlier run can have ended."""

import runpy
import shutil

import pytest

from harness import CHECKOUT
from tilestep.cli._setup import host


@pytest.fixture
def checkout_folder(tmp_path):
    folder = tmp_path / "checkout"
    folder.mkdir()
    shutil.copy(CHECKOUT / "run.py", folder)
    (folder / "pyproject.toml").write_text("first")
    return folder


def steps_taken(folder, interrupt_at=None):
    make_environment = runpy.run_path(folder / "run.py")["make_environment"]
    taken = []

    def step(title, advice, *command):
        taken.append("repair" if "--ignore-installed" in command else command[2])
        if command[2] == "venv":
            shutil.rmtree(folder / ".venv", ignore_errors=True)
            (python := folder / ".venv" / host.VENV_PYTHON).parent.mkdir(parents=True)
            python.touch()
        if taken[-1] == interrupt_at:
            raise KeyboardInterrupt

    make_environment.__globals__["step"] = step
    make_environment()
    return taken


def test_the_second_run_has_nothing_to_do(checkout_folder):
    assert steps_taken(checkout_folder) == ["venv", "pip"]
    assert steps_taken(checkout_folder) == []


@pytest.mark.parametrize(("step", "repair"), [("venv", ["venv", "pip"]), ("pip", ["repair"])])
def test_an_interrupted_step_is_repaired(checkout_folder, step, repair):
    with pytest.raises(KeyboardInterrupt):
        steps_taken(checkout_folder, interrupt_at=step)
    assert steps_taken(checkout_folder) == repair
    assert steps_taken(checkout_folder) == []


def test_new_dependencies_are_installed(checkout_folder):
    steps_taken(checkout_folder)
    (checkout_folder / "pyproject.toml").write_text("second")
    assert steps_taken(checkout_folder) == ["pip"]


def test_a_checkout_that_has_moved_gets_a_new_environment(checkout_folder):
    steps_taken(checkout_folder)
    assert steps_taken(checkout_folder.rename(checkout_folder.with_name("new"))) == ["venv", "pip"]
