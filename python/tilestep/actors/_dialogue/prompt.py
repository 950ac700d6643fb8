"""What a conversation shows the player while it waits for an answer."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from ..._dataclass import dataclass

BLANK = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


class Filled(str):
    """A sentence with its blanks filled, which a translation takes apart again."""

    template: str
    values: dict[str, object]


def fill(template: str, /, **values: object) -> Filled:
    """Fill the blanks in one pass, so that a value is never read as a template."""
    filled = Filled(
        BLANK.sub(lambda it: str(values.get(it[1], it[0])) if it[1] else it[0][0], template)
    )
    filled.template, filled.values = template, values
    return filled


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer on offer. One that is not `enabled` is greyed out, and cannot be taken."""

    text: str
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Prompt:
    """A line that waits for the player. With no `choices`, its one answer is 0.

    An answer names the prompt's `id`, so that a double press cannot answer the next one too.
    """

    id: int
    speaker: str
    text: str
    choices: tuple[Choice, ...] = ()
    portrait: str = ""

    def translated(self, tr: Callable[[str], str]) -> Prompt:
        """A copy with each text, and each item's name in a shop, passed through `tr`."""
        return replace(
            self,
            speaker=_translate(self.speaker, tr),
            text=_translate(self.text, tr),
            choices=tuple(Choice(_translate(c.text, tr), c.enabled) for c in self.choices),
        )


def _translate(text: str, tr: Callable[[str], str]) -> str:
    if not isinstance(text, Filled):
        return tr(text) if text else ""
    values = {key: tr(v) if isinstance(v, str) else v for key, v in text.values.items()}
    return str(fill(tr(text.template), **values))
