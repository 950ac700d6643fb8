import pytest


@pytest.fixture
def bare_path(tmp_path, monkeypatch):
    """An empty folder that is the whole PATH, on a machine with nothing in its cache."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("TILESTEP_CACHE", str(tmp_path / "cache"))
    for name in ("GODOT", "CC"):
        monkeypatch.delenv(name, raising=False)
    return folder
