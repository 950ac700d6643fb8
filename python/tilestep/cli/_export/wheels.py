"""The game's packages as a build's platform has them, in the versions of the project."""

import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.tags import parse_tag
from packaging.utils import canonicalize_name

from .._setup import SetupError, announce
from .._setup.steps import cached, run
from .abi import Abi

_NOT_ON_THE_INDEX = "No matching distribution"


def for_build(
    installed: Iterable[str], absent: Iterable[str], abi: Abi, skipped: Iterable[str] = ()
) -> list[metadata.Distribution]:
    """The `installed` distributions, and the requirements that this machine has no use for.

    What a wheel requires only on the build's platform comes too, unless it is among `skipped`.
    Every package without a wheel is named in one error.
    """
    pending = [*map(Requirement, installed), *map(Requirement, absent)]
    taken: dict[str, metadata.Distribution] = {}
    seen = {(canonicalize_name(name), "") for name in skipped}
    faults = {}
    for requirement in pending:
        name = canonicalize_name(requirement.name)
        extras = {extra for extra in ("", *requirement.extras) if (name, extra) not in seen}
        seen |= {(name, extra) for extra in extras}
        try:
            if "" in extras:
                taken[name] = _fitting(requirement, abi)
        except SetupError as error:
            faults[name] = str(error)
        if name in taken:
            pending += _required_by(taken[name], extras, abi)
    if faults:
        raise SetupError("\n".join(faults.values()))
    return [taken[name] for name in sorted(taken)]


def fits(distribution: metadata.Distribution, abi: Abi) -> bool:
    """Whether it came from a wheel that runs on every machine of the platform."""
    lines = (distribution.read_text("WHEEL") or "").splitlines()
    tags = [tag for line in lines if line.startswith("Tag:") for tag in parse_tag(line[4:].strip())]
    if not tags:  # an installer of the time before wheels
        return not any(file.suffix in (".so", ".pyd") for file in distribution.files or ())
    return not abi.wheel_tags.isdisjoint(tags)


def _required_by(
    distribution: metadata.Distribution, extras: set[str], abi: Abi
) -> Iterator[Requirement]:
    for text in distribution.requires or ():
        try:
            needed = Requirement(text)
        except InvalidRequirement:  # a version of the old kind; the survey has followed it
            continue
        environments = ({**abi.markers(), "extra": extra} for extra in extras)
        if any(not needed.marker or needed.marker.evaluate(each) for each in environments):
            yield needed


def _fitting(requirement: Requirement, abi: Abi) -> metadata.Distribution:
    try:
        own = metadata.distribution(requirement.name)
    except metadata.PackageNotFoundError:
        wanted = f" @ {requirement.url}" if requirement.url else str(requirement.specifier)
        return _fetch(requirement.name, wanted, abi)
    if fits(own, abi):
        return own
    try:
        if own.read_text("direct_url.json"):  # its namesake on the index may be anything
            raise SetupError(_no_wheel(f"{own.name}, which was not installed from an index,", abi))
        return _fetch(own.name, f"=={own.version}", abi)
    except SetupError:
        if not abi.is_native:
            raise
    announce(f"{own.name} goes in as it was compiled here, and may need a system as new as this")
    return own


def _fetch(name: str, wanted: str, abi: Abi) -> metadata.Distribution:
    def fill(folder: Path) -> None:
        announce(f"fetching {name}{wanted} for {abi.system} on {abi.machine} (once)")
        pip = (sys.executable, "-I", "-m", "pip", "install", "--quiet", "--no-compile", "--no-deps")
        fitting = [
            "--only-binary=:all:",
            f"--python-version={abi.markers()['python_full_version']}",
        ]
        fitting += [f"--platform={tag}" for tag in abi.platform_tags]
        try:
            run(*pip, *fitting, "--target", folder, "--", name + wanted, failure="")
        except SetupError as error:
            # pip says the same when it cannot reach the index, but then it has retried first.
            if _NOT_ON_THE_INDEX in str(error) and "Retrying" not in str(error):
                raise SetupError(_no_wheel(name + wanted, abi)) from None
            raise SetupError(f"pip could not fetch {name}{wanted}:{error}") from None

    spelt = "".join(c if c.isalnum() or c == "." else f"%{ord(c):x}" for c in wanted.lstrip("="))
    folder = cached(f"wheels/{abi.dotted}-{abi.platform_tags[0]}/{name}-{spelt[-80:]}", fill)
    return metadata.Distribution.at(next(folder.glob("*.dist-info")))


def _no_wheel(package: str, abi: Abi) -> str:
    return (
        f"{package} has no wheel for Python {abi.dotted} on {abi.platform_tags[0]}. Install a "
        "version that has one, or keep the package out of this build with a condition in "
        f"pyproject.toml, such as \"; sys_platform != '{abi.sys_platform}'\"."
    )
