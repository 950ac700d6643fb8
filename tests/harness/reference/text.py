"""Anchors, cross links and the other work on a docstring's Markdown."""

import re

_FENCED = re.compile(r"(^ *```.*?^ *```$)", re.MULTILINE | re.DOTALL)
# A heading or a link comes first, so that the code inside one is left alone.
_CODE = re.compile(r"^#+ .*$|\[(?:`[^`]*`|[^]`])*\]\([^)]*\)|`([^`]+)`", re.MULTILINE)
_NAMED = re.compile(r"tilestep [a-z-]+|(?<=^@)\w+|\w+(\.\w+)?(?=$|\()")
_PREFERRED = re.compile(r"(?:^|(?<=\s))Prefer\s+`([^`]+)`")


def slug(heading):
    """The anchor that both MkDocs and GitHub give a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def in_prose(text, change):
    """The text, with `change` applied to all but its fenced blocks."""
    parts = _FENCED.split(text)
    return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))


def prose(text):
    """The text without its fenced blocks."""
    return _FENCED.sub("", text)


def deeper(text, levels):
    """With each heading that many levels lower."""
    return in_prose(text, lambda part: re.sub(r"(?m)^(?=#+ )", "#" * levels, part))


def summary(text):
    """The first sentence, on one line."""
    return " ".join(re.split(r"(?<=[.?])\s|\n\n", text.strip())[0].split())


def preferred(text):
    """The name to use instead, if a docstring has a sentence that begins "Prefer `name`"."""
    found = _PREFERRED.search(text)
    return found and found[1]


def table(head, rows):
    """A table, or nothing if it has no rows."""
    lines = ["| " + " | ".join(cell.replace("|", "or") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *lines]) if lines else ""


def paragraphs(*parts):
    return "\n\n".join(filter(None, parts))


class Links:
    """Makes links on one page. `places` has the file and the anchor of each name."""

    def __init__(self, places, file):
        self._places, self._file = places, file

    def __contains__(self, name):
        return name in self._places

    def to(self, name, label=None):
        """The name, or a label for it, as code. It is a link if the name has a place."""
        code = f"`{label or name}`"
        if name not in self._places:
            return code
        file, anchor = self._places[name]
        return f"[{code}]({'' if file == self._file else file}#{anchor})"

    def within(self, text, owner=""):
        """The text, with a link at the first mention of each name but that of its `owner`."""
        seen = {owner}

        def link(code):
            named = code[1] and (_NAMED.match(code[1]) or _NAMED.match(code[1], 1))
            if not named or (named.start() and code[1][0] != "@"):
                return code[0]
            # A plain word, such as `story` or `load`, is more often a key or a parameter.
            is_word = code[1].isalpha() and code[1].islower()
            if is_word or named[0] in seen:
                return code[0]
            seen.add(named[0])
            return self.to(named[0], code[1])

        return in_prose(text, lambda part: _CODE.sub(link, part))
