"""Fetch CPython and its libraries from conda-forge, for any system."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from .._setup import SetupError, Target, announce
from .._setup.steps import cached, run

# It is 90 MB and seldom needed, so it is fetched then rather than installed in every project.
_RATTLER = "py-rattler==0.30.0"
# Each with the oldest system that its packages must run on.
_SUBDIRS = {
    Target.LINUX_X86_64: ("linux-64", {"__unix": "0", "__linux": "4", "__glibc": "2.28"}),
    Target.LINUX_ARM64: ("linux-aarch64", {"__unix": "0", "__linux": "4", "__glibc": "2.28"}),
    Target.WINDOWS_X86_64: ("win-64", {"__win": "10"}),
    Target.MACOS_ARM64: ("osx-arm64", {"__unix": "0", "__osx": "12.0"}),
    Target.MACOS_X86_64: ("osx-64", {"__unix": "0", "__osx": "12.0"}),
}
# Only modules that no build has need these, or else the player's system has them.
_NEVER_SHIPPED = (
    *("tk", "ncurses", "readline", "libedit", "libnsl", "libxcrypt", "ld_impl", "tzdata", "ucrt"),
    *("libgcc", "libgomp", "libstdcxx", "_openmp", "ca-certificates", "python_abi"),
)


def unpack_python(version: tuple[int, int], target: Target, folder: Path) -> None:
    """Unpack each package of that CPython into a folder of its name, checked against its sum."""

    async def fetch(rattler: Any) -> None:
        from rattler.package_streaming import download_and_extract

        client = rattler.Client.default_client()
        for record in await _solve(rattler, version, target):
            if not (name := record.name.normalized).startswith(_NEVER_SHIPPED):
                announce(f"  {name} {record.version}")
                await download_and_extract(client, record.url, folder / name, record.sha256)

    _run(fetch, version, target)


def python_program(version: tuple[int, int]) -> Path:
    """A Python of that version that runs on this machine."""
    host = Target.host()

    def fill(folder: Path) -> None:
        async def install(rattler: Any) -> None:
            records = await _solve(rattler, version, host)
            await rattler.install(records, folder / "env", folder / "pkgs", show_progress=False)

        _run(install, version, host)

    prefix = cached("python/program-{}.{}".format(*version), fill) / "env"
    return prefix / ("python.exe" if host.system == "windows" else "bin/python")


def _run(work: Any, version: tuple[int, int], target: Target) -> None:
    wanted = "CPython {}.{} for {}".format(*version, target.value)
    rattler = _rattler()
    announce(f"fetching {wanted} from conda-forge (once)")
    try:
        asyncio.run(work(rattler))
    except rattler.exceptions.SolverError:
        raise SetupError(
            f"conda-forge has no {wanted}. A build has the project's version of Python, so make "
            ".venv anew with another version."
        ) from None
    except Exception as error:  # its errors have no class in common
        raise SetupError(
            f"{wanted} could not be fetched. Check the network, or set TILESTEP_CONDA_CHANNEL to "
            f"a mirror of conda-forge.\n{error}"
        ) from None


async def _solve(rattler: Any, version: tuple[int, int], target: Target) -> Any:
    subdir, oldest = _SUBDIRS[target]
    # From 3.13 on there are also builds without the GIL, which lack the limited API.
    specs = ["python {}.{}.*".format(*version) + " *_cp{}{}".format(*version) * (version > (3, 12))]
    if version >= (3, 15) and target.system != "windows":
        specs.append("libpython {}.{}.*".format(*version))  # it does not ask for its own Python
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(number), rattler.BuildString("0")
        )
        for name, number in oldest.items()
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as index:
        return await rattler.solve(
            [os.environ.get("TILESTEP_CONDA_CHANNEL") or "conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=index),
            platforms=[subdir, "noarch"],
            virtual_packages=system,
        )


def _rattler() -> Any:
    def fill(folder: Path) -> None:
        announce(f"fetching the conda client py-rattler into {folder} (once)")
        pip = (sys.executable, "-I", "-m", "pip", "install", "--quiet", "--no-compile")
        run(*pip, "--target", folder, _RATTLER, failure=f"pip could not fetch {_RATTLER}:")

    sys.path.insert(0, str(cached(f"{_RATTLER.replace('==', '-')}-{Target.host().value}", fill)))
    import rattler
    import rattler.exceptions

    return rattler
