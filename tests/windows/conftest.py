import pytest

from harness.wine import windows_engine, windows_python
from tilestep.cli._setup import Target
from tilestep.cli._setup.wheels import build_wheel


@pytest.fixture(scope="session")
def editor():
    return windows_engine("editor")


@pytest.fixture(scope="session")
def tools(wine, tmp_path_factory):
    """The commands of a Windows environment in which pip has installed the wheel."""
    folder = tmp_path_factory.mktemp("tools")
    wheel = build_wheel(Target.WINDOWS_X86_64, folder)
    wine.run(windows_python(), "-m", "venv", folder / "tööls")
    pip = (folder / "tööls/Scripts/python.exe", "-m", "pip", "install", "--no-compile")
    wine.run(*pip, wheel, cwd=folder, timeout=900)
    return folder / "tööls/Scripts"
