"""Unpack Debian's packages into a private folder, without root and without touching the system."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .steps import SetupError, announce, run

_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# The system's hooks would act on the system's own lists and cache.
_HOOKS = ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")
_CANDIDATE = re.compile(r"^Version: (?:\d+:)?(\S+)", re.MULTILINE)


class NotOffered(SetupError):
    """Debian lacks the wanted version of a package. `offered` is the one that it has, if any."""

    def __init__(self, package: str, offered: str | None) -> None:
        super().__init__(f"Debian has {f'{package} {offered}' if offered else f'no {package}'}.")
        self.offered = offered


class _Apt:
    """`apt-get` with the system's sources and proxy, but with lists and a cache of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.archives = folder / "cache" / "archives"
        for needed in (folder / "lists" / "partial", self.archives / "partial", folder / "none.d"):
            needed.mkdir(parents=True)
        (folder / "none").touch()
        settings = folder / "apt.conf"
        settings.write_text("".join(f"#clear APT::Update::{hook};\n" for hook in _HOOKS))
        self.command = ["apt-get", "-qq", "-c", str(settings)]
        self.set("Dir::State::lists", folder / "lists")
        self.set("Dir::Cache", folder / "cache")
        self.set("Debug::NoLocking", "true")
        self.set("Acquire::Languages", "none")
        self.set("Acquire::Retries", "3")

    def set(self, option: str, value: str | Path) -> None:
        self.command += ["-o", f"{option}={value}"]

    def update(self) -> None:
        run(*self.command, "update", failure="apt-get could not fetch its package lists:")

    def switch_to(self, suite: str, kind: str = "deb") -> None:
        """Use only Debian's `suite`, from the system's mirror, as if nothing were installed."""
        mirrors = self._mirrors("apt-get")
        if not mirrors:  # the system has never fetched its lists
            self.update()
            mirrors = self._mirrors(*self.command)
        if not mirrors:
            raise SetupError("apt knows no Debian mirror here, or cannot reach it.")
        sources = self.folder / "sources.list"
        sources.write_text(f"{kind} [signed-by={_KEYRING}] {mirrors[0]} {suite} main\n")
        self.set("Dir::Etc::sourcelist", sources)
        self.set("APT::Default-Release", "")
        for option in ("Dir::State::status", "Dir::Etc::preferences"):
            self.set(option, self.folder / "none")
        for option in ("Dir::Etc::sourceparts", "Dir::Etc::preferencesparts"):
            self.set(option, self.folder / "none.d")

    @staticmethod
    def _mirrors(*apt: str) -> list[str]:
        query = ("indextargets", "--format", "$(REPO_URI)", "Label: Debian")
        listed = run(*apt, *query, failure="apt-get could not read its sources:")
        return [line for line in listed.splitlines() if ":/" in line and " " not in line]

    def require(self, package: str, version: str) -> None:
        """Raise unless what would be installed of `package` is `version` or a patch of it."""
        query = ("apt-cache", *self.command[1:], "show", "--no-all-versions", package)
        try:
            found = _CANDIDATE.search(run(*query, failure=""))
        except SetupError:
            # Lists that could not be fetched are only a warning to `update`, and are then empty.
            if not any((self.folder / "lists").glob("*_Packages*")):
                raise SetupError("apt-get could not reach Debian. Check the network.") from None
            found = None
        if not (found and re.match(rf"{re.escape(version)}(?!\d)", found[1])):
            raise NotOffered(package, found[1] if found else None)

    def download(self, *arguments: str) -> list[Path]:
        """Run an `apt-get` command that downloads, showing how far it has come."""
        messages = []
        shown = 0
        with subprocess.Popen(
            [*self.command, "-o", "APT::Status-Fd=1", *arguments],
            cwd=self.archives,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                if not line.startswith("dlstatus:"):
                    messages.append(line)
                elif 100 > (percent := int(float(line.split(":")[2]))) >= shown + 20:
                    shown = percent
                    announce(f"  downloaded {percent}%")
        if process.returncode:
            raise SetupError("apt-get could not download it:\n" + "".join(messages).strip())
        return sorted(self.archives.glob("*.deb"))


def unpack(
    packages: Sequence[str],
    prefix: Path,
    *,
    suite: str | None = None,
    dependencies: bool = True,
    version: str | None = None,
) -> None:
    """Unpack `packages` under `prefix`.

    From the system's own release, they come with those dependencies that the system lacks. From
    another `suite` they come with all of them, down to the C library. If the first of them is not
    of `version`, such as 4.6, this raises `NotOffered` before it downloads any.
    """
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise SetupError("This system has no apt-get to fetch it with.")
    apt = _Apt(prefix / "apt")
    if suite:
        apt.switch_to(suite)
    apt.update()
    if version:
        apt.require(packages[0], version)
    if dependencies:
        files = apt.download("install", "--download-only", "--no-install-recommends", *packages)
    else:
        files = apt.download("download", *packages)

    def extract(file: Path) -> None:
        run("dpkg-deb", "--extract", file, prefix, failure=f"{file.name} could not be unpacked:")

    announce(f"  unpacking {len(files)} packages")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(extract, files))
    shutil.rmtree(apt.folder)


def fetch_source(package: str, folder: Path, *, suite: str) -> None:
    """Download into `folder` the archives of the source `package`, as Debian's `suite` has it."""
    if not shutil.which("apt-get"):
        raise SetupError(f"This system has no apt-get to fetch the source of {package} with.")
    apt = _Apt(folder / "apt")
    apt.switch_to(suite, "deb-src")
    apt.update()
    failure = f"apt-get could not download the source of {package}:"
    run(*apt.command, "source", "--download-only", package, cwd=folder, failure=failure)
    shutil.rmtree(apt.folder)


def library_folder(prefix: Path) -> Path:
    """Where Debian keeps this machine's shared libraries under `prefix`."""
    return prefix / "usr" / "lib" / f"{platform.machine()}-linux-gnu"
