"""Requirements such as `rich[jupyter]>=13; python_version < "3.12"`.

Not `packaging.Requirement`, which refuses versions that older installed packages still write.
"""

import re
from typing import NamedTuple

_REQUIREMENT = re.compile(
    r"\s*(?P<name>[A-Za-z0-9][\w.-]*)\s*(?:\[(?P<extras>[\w\s,.-]*)\])?"
    r"\s*(?:@\s*\S+(?!\S)|[(<>=!~][^;]*)?\s*(?:;(?P<marker>.*))?",
    re.DOTALL,
)


class Requirement(NamedTuple):
    """Versions are the installer's business: a build takes what is installed."""

    name: str
    extras: frozenset[str] = frozenset()
    marker: str = ""

    def applies(self, extra: str = "") -> bool:
        """Whether it holds on this system, for a package that was asked for with `extra`."""
        if not self.marker:
            return True
        from packaging.markers import Marker  # late, so that the editor opens without it

        return Marker(self.marker).evaluate({"extra": extra})


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.strip()).lower()


def parse_requirement(text: str) -> Requirement:
    found = _REQUIREMENT.fullmatch(text)
    if not found:
        raise ValueError(f'"{text}" is not a requirement, such as "numpy>=2"')
    extras = frozenset(map(canonical, (found["extras"] or "").split(","))) - {""}
    requirement = Requirement(canonical(found["name"]), extras, (found["marker"] or "").strip())
    try:
        requirement.applies()
    except (ValueError, LookupError, RecursionError):
        raise ValueError(f'the condition after ";" in "{text}" cannot be read') from None
    return requirement
