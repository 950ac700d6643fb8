"""The wording of messages: quotes, counts, and words that are not among those known."""

from collections.abc import Collection, Iterable
from typing import NoReturn, TypeVar

T = TypeVar("T")

_LONGEST_QUOTE = 60
_LONGEST_LIST = 12
_LONGEST_SEARCH = 2000


def quoted(word: str) -> str:
    """A user's word in quotes, cut short and kept on one line."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in word[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(word) > _LONGEST_QUOTE else f'"{shown}"'


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in "1,200 steps"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` may be a typo of. A `cutoff` nearer to 1 forgives less."""
    import difflib  # Only a fault needs it.

    return next(iter(difflib.get_close_matches(word[:_LONGEST_QUOTE], known, 1, cutoff)), None)


def unknown(what: str, word: str, known: Collection[str]) -> str:
    """Say that `word` is unknown, and offer the nearest known word or else all of them."""
    message = f"unknown {what} {quoted(word)}"
    if len(known) > _LONGEST_SEARCH:
        return message
    spellings = {it.lower(): it for it in known}
    if (meant := nearest(word.lower(), spellings)) is not None:
        return f"{message}; did you mean {quoted(spellings[meant])}?"
    if 0 < len(known) <= _LONGEST_LIST:
        return f"{message}; use one of {', '.join(known)}"
    return message


class Named(dict[str, T]):
    """Things of one kind by name. The `KeyError` for an unknown one offers the nearest."""

    def __init__(self, what: str) -> None:
        super().__init__()
        self._what = what

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(unknown(self._what, str(name), self))
