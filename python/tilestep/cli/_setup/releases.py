"""Download the official editor, or one export template, from Godot's releases."""

import hashlib
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import platformdirs

from .steps import SetupError, announce, locked
from .targets import Target

EDITOR_RELEASE = "4.6.3-stable"
_OFFICIAL = "https://github.com/godotengine/godot-builds/releases/download"
_VARIABLE = "TILESTEP_GODOT_RELEASES"
_OFF = "off"
_SECONDS = 60
_CHUNK = 1 << 18
# The end of the archive's name, and the program within it.
_EDITORS = {
    "linux-x86_64": ("linux.x86_64.zip", "Godot_v{}_linux.x86_64"),
    "linux-arm64": ("linux.arm64.zip", "Godot_v{}_linux.arm64"),
    "windows-x86_64": ("win64.exe.zip", "Godot_v{}_win64.exe"),
    "macos": ("macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
}


def mirror() -> str | None:
    """The address that the user or the machine has chosen in place of Godot's own, if any."""
    return None if (chosen := _address()) in (_OFF, _OFFICIAL) else chosen


def _address() -> str:
    if chosen := os.environ.get(_VARIABLE, "").strip():
        return chosen.rstrip("/")
    file = platformdirs.site_config_path("tilestep", appauthor=False) / "godot-releases"
    return file.read_text(encoding="utf-8-sig").strip().rstrip("/") if file.exists() else _OFFICIAL


def editor_program(target: Target) -> str:
    """The editor's path within the folder that `download_editor` fills."""
    return _EDITORS[target.folder][1].format(EDITOR_RELEASE)


def download_editor(target: Target, folder: Path) -> None:
    """Unpack the editor for `target` in `folder`, once its archive has the published sum."""
    name = f"Godot_v{EDITOR_RELEASE}_{_EDITORS[target.folder][0]}"
    with _downloading(EDITOR_RELEASE, name) as url, _whole_archive(url, folder) as archive:
        archive.extractall(folder)
    if not (program := folder / editor_program(target)).is_file():
        raise SetupError(f"{url} does not hold {program.name}.")
    program.chmod(0o755)


def download_template(release: str, file: Path, *, dotnet: bool = False) -> None:
    """Write the export template of that name. It appears only once it is whole and checked.

    All templates come in one archive of over a gigabyte. Only this one's part is read, and is held
    against its sum in the archive's directory, unless the server sends only whole files.
    """
    name = f"Godot_v{release}{'_mono' * dotnet}_export_templates.tpz"
    unfinished = file.with_name(f".{file.name}.part")
    with locked(file), _downloading(release, name) as url:
        if file.exists():  # another export fetched it meanwhile
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _archive_in_parts(url, file.parent) as archive:
                if (member := f"templates/{file.name}") not in archive.namelist():
                    raise SetupError(f"Godot {release} has no export template {file.name}.")
                announce(f"fetching the export template {file.name} into {file.parent}")
                with archive.open(member) as source, unfinished.open("wb") as output:
                    chunks = iter(lambda: source.read(_CHUNK), b"")
                    output.writelines(_with_progress(chunks, archive.getinfo(member).file_size))
            unfinished.chmod(0o755)
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)


@contextmanager
def _downloading(release: str, name: str) -> Iterator[str]:
    """Yields the file's address, and turns whatever goes wrong with it into one message."""
    if (address := _address()) == _OFF:
        raise SetupError(f'{name} was not downloaded, since {_VARIABLE} is "{_OFF}" here.')
    # Late: these take longer to import than most commands take to run.
    import remotezip  # type: ignore[import-untyped]
    import requests
    import urllib3

    url = f"{address}/{release}/{name}"
    try:
        yield url
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise SetupError(f"{url} arrived damaged ({error}). Run this again.") from None
    except (
        requests.RequestException,
        urllib3.exceptions.HTTPError,
        remotezip.RemoteZipError,
    ) as error:
        raise SetupError(
            f"{url} could not be downloaded. Check the network, and run this again.\n{error}"
        ) from None


@contextmanager
def _archive_in_parts(url: str, scratch: Path) -> Iterator[zipfile.ZipFile]:
    import remotezip

    options = {"timeout": _SECONDS, "allow_redirects": True}
    try:  # GitHub serves ranges of a file, but none that is counted from its end
        opened = remotezip.RemoteZip(url, support_suffix_range=False, **options)
    except remotezip.RangeNotSupported:
        opened = _whole_archive(url, scratch)
    with opened as archive:
        yield archive


@contextmanager
def _whole_archive(url: str, scratch: Path) -> Iterator[zipfile.ZipFile]:
    with tempfile.TemporaryFile(dir=scratch) as file:  # gone even if this process is killed
        _download(url, file)
        with zipfile.ZipFile(file) as archive:
            yield archive


def _download(url: str, file: IO[bytes]) -> None:
    import requests

    folder, _, name = url.rpartition("/")
    sums = requests.get(f"{folder}/SHA512-SUMS.txt", timeout=_SECONDS)
    sums.raise_for_status()
    rows = (line.split() for line in sums.content.decode("utf-8-sig", "replace").splitlines())
    published = [row[0].lower() for row in rows if len(row) == 2 and row[1].lstrip("*") == name]
    if not published:
        raise SetupError(f"{folder}/SHA512-SUMS.txt has no sum for {name}, so it was not fetched.")
    digest = hashlib.sha512()
    with requests.get(url, stream=True, timeout=_SECONDS) as answer:
        answer.raise_for_status()
        announce(f"downloading {url}")
        size = int(answer.headers.get("Content-Length", 0))
        for chunk in _with_progress(answer.iter_content(_CHUNK), size):
            digest.update(chunk)
            file.write(chunk)
    if digest.hexdigest() not in published:
        raise SetupError(f"{url} does not have its published SHA-512 sum, so it was thrown away.")


def _with_progress(chunks: Iterable[bytes], size: int) -> Iterator[bytes]:
    done = shown = 0
    for chunk in chunks:
        done += len(chunk)
        if size and (tenths := done * 10 // size) > shown:
            shown = tenths
            announce(f"  {tenths * 10}% of {size / 1e6:.0f} MB")
        yield chunk
