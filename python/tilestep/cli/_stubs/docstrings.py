"""The engine's BBCode documentation as Python docstrings."""

import re
import textwrap

_CSHARP = re.compile(r"\[csharp\b[^\]]*\].*?\[/csharp\]\n?", re.DOTALL)
# Code is matched whole, so that brackets inside it are left as they are.
_MARKUP = re.compile(
    r"""\[(?P<fence>codeblock|gdscript)(?:\ [^\]]*)?\](?P<block>.*?)\[/(?P=fence)\]
    | \[(?P<span>code|kbd)(?:\ [^\]]*)?\](?P<code>.*?)\[/(?P=span)\]
    | \[url=(?P<address>[^\]]*)\](?P<label>.*?)\[/url\]
    | \[(?:param|method|member|constant|enum|signal|theme_item|annotation|constructor|operator)
        \ (?P<member>[^\]]+)\]
    | \[/?(?:[bius]|url|center|codeblocks|color|font)(?:[ =][^\]]*)?\]
    | \[(?P<escape>lb|rb|br)\]
    | \[(?P<type>@?[A-Z]\w*|int|float|bool)\]
    | (?P<paragraph>\n)""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPES = {"lb": "[", "rb": "]", "br": "\n"}
_MANUAL = "https://docs.godotengine.org/en/stable"


def plain_text(bbcode: str) -> str:
    """The text without its tags: code in backquotes or indented, and paragraphs apart."""
    text = _MARKUP.sub(_replacement, _CSHARP.sub("", bbcode))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _replacement(tag: re.Match[str]) -> str:
    if tag["block"] is not None:
        return "\n\n" + textwrap.indent(tag["block"].strip("\n").expandtabs(4), "    ") + "\n\n"
    if tag["address"] is not None:
        return f"{plain_text(tag['label'])} ({tag['address'].replace('$DOCS_URL', _MANUAL)})"
    if name := tag["code"] or tag["member"] or tag["type"]:
        return f"`{name}`"
    return "\n\n" if tag["paragraph"] else _ESCAPES.get(tag["escape"], "")


def literal(text: str) -> str:
    """A string literal for the text. Nothing in the text can end it."""
    escaped = re.sub(r'\\|"(?="|\Z)|[^\n -~\xa0-\u2027\u202a-\ud7ff]', _escaped, text)
    return f'"""{escaped}"""'


def _escaped(character: re.Match[str]) -> str:
    return '\\"' if character[0] == '"' else character[0].encode("unicode_escape").decode()


def docstring(*bbcode: str) -> list[str]:
    """The lines of a docstring for these paragraphs; none if they are empty."""
    text = plain_text("\n".join(bbcode))
    return literal(text).split("\n") if text else []
