"""The source archives of the web runtime, each pinned by its checksum."""

import hashlib
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from .._setup import debian
from .._setup.steps import SetupError
from .stages import stage
from .toolchain import Toolchain

_SUITE = "trixie"


@dataclass(frozen=True, slots=True)
class Source:
    """One release, from PyPI or, if it has a `debian_name`, from Debian's copy of it."""

    name: str
    version: str
    sha256: str
    debian_name: str | None = None

    def unpack(self, into: Path, tools: Toolchain) -> Path:
        """Unpack it in the folder `into`, unless that was done before, and return its top."""
        top = into / self.name
        if not top.exists():
            doing = f"fetching {self.name} {self.version}"
            kept = stage(
                f"source-{self.name}", self.sha256, lambda to: self._fetch(to, tools), doing
            )
            unfinished = into / "unpacking"
            shutil.rmtree(unfinished, ignore_errors=True)
            with tarfile.open(kept / "archive") as archive:
                archive.extractall(unfinished, filter="data")
            next(unfinished.iterdir()).rename(top)
            unfinished.rmdir()
        return top

    def _fetch(self, folder: Path, tools: Toolchain) -> None:
        download = folder / "download"
        shutil.rmtree(download, ignore_errors=True)
        download.mkdir()
        if self.debian_name:
            debian.fetch_source(self.debian_name, download, suite=_SUITE)
        else:
            # pip would build the package for this machine, only to learn what it depends on.
            wanted = ("--no-binary", f"{self.name}=={self.version}", "--download", ".")
            tools.run(tools.python, "-m", "unearth", *wanted, *_index(tools), cwd=download)
        for file in download.glob("*.tar.*"):
            if hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256:
                file.replace(folder / "archive")
                shutil.rmtree(download)
                return
        raise SetupError(
            f"What arrived in {download} is not {self.name} {self.version}: no file there has "
            f"the SHA-256 {self.sha256}."
        )


def _index(tools: Toolchain) -> list[str]:
    """The option that names pip's package index, if this machine has set one."""
    for key in (":env:.index-url", "global.index-url"):
        ask = [str(tools.python), "-m", "pip", "config", "get", key]
        if address := subprocess.run(ask, capture_output=True, text=True).stdout.strip():
            return ["--index-url", address]
    return []


CPYTHON = Source(
    "cpython",
    "3.13.5",
    "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640",
    debian_name="python3.13",
)
ZLIB = Source(
    "zlib",
    "1.3.1",
    "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb",
    debian_name="zlib",
)
LIBYAML = Source(
    "libyaml",
    "0.2.5",
    "fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e",
    debian_name="libyaml",
)
NUMPY = Source("numpy", "2.4.6", "f3a3570c4a2a16746ac2c31a7c7c7b0c186b95ce902e33db6f28094ed7387dda")
PYYAML = Source(
    "PyYAML", "6.0.5", "0a4ff1cc504d5eb9d6b29df2b701379809d9a98a6d30c09a0ae135feb9b3b5f4"
)
ZSTD = Source(
    "backports.zstd", "1.9.0", "18d072683dbfb748642acb90a42a115d67486892828ef39601d1ccd35e7bbe66"
)
