"""How a new build takes the place of an earlier one."""

from pathlib import Path

import pytest

from tilestep.cli._export.staging import staged
from tilestep.cli._setup import SetupError

LISTING = "python/build-files.txt"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def build(files):
    return {**files, LISTING: "".join(f"{name}\n" for name in sorted([*files, LISTING]))}


def put(folder, files):
    with staged(folder) as stage:
        write(stage, files)


def read(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


FIRST = build({"old.x86_64": "1", "python/os.py": "1", "python/gone.py": "1", "engine/a": "1"})
SECOND = build({"new.x86_64": "2", "python/os.py": "2"})


def test_only_the_earlier_builds_files_go(tmp_path):
    own = {"notes.txt": "mine", "python/mods/a.py": "mine", "engine/README": "mine"}
    write(tmp_path, FIRST | own)
    put(tmp_path, SECOND)
    assert read(tmp_path) == SECOND | own


def test_a_users_file_is_never_overwritten(tmp_path):
    write(tmp_path, {"python/os.py": "mine"})
    with pytest.raises(SetupError, match=r"os\.py is not from an earlier build"):
        put(tmp_path, SECOND)
    assert read(tmp_path) == {"python/os.py": "mine"}


def test_a_failure_leaves_no_new_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "a" / "b") as stage:
        write(stage, SECOND)
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failing", range(6))
def test_a_rename_that_fails_is_undone_with_those_before_it(tmp_path, monkeypatch, failing):
    write(tmp_path, FIRST)
    rename, calls = Path.rename, iter(range(100))

    def unreliable(source, target):
        if next(calls) == failing:
            raise OSError("the disk is full")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(OSError, match="full"):
        put(tmp_path, SECOND)
    assert read(tmp_path) == FIRST
    assert not list(tmp_path.glob(".*"))


def test_what_a_killed_export_left_is_cleared(tmp_path):
    write(tmp_path, {".tilestep-export-x/new/half.pck": ""})
    put(tmp_path, SECOND)
    assert read(tmp_path) == SECOND
