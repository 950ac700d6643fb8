"""Builds that several tests share. A test that changes one works on a copy."""

import pytest

from engine.export.exporting import FULL_GAME, PLAIN_GAME, export


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home of a developer who has no official export templates."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def full_project(make_project):
    return make_project(FULL_GAME)


@pytest.fixture(scope="session")
def full_build(full_project, home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("full") / "build"
    return export(full_project.path, folder, home=home, WITNESS=str(home / "game code ran"))


@pytest.fixture(scope="session")
def plain_build(make_project, home, tmp_path_factory):
    return export(make_project(PLAIN_GAME).path, tmp_path_factory.mktemp("plain"), home=home)


@pytest.fixture(scope="session")
def game_build(launcher, home, tmp_path_factory):
    """This checkout's game."""
    folder = tmp_path_factory.mktemp("game") / "build"
    return export(launcher.imported_checkout, folder, home=home)
