"""The engine's documentation, as the stubs carry it."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep.cli._stubs.docstrings import literal, plain_text


@pytest.mark.parametrize(
    ("bbcode", "text"),
    [
        (
            "[b]Note:[/b] see [method Node.free].\nOr [Node].",
            "Note: see `Node.free`.\n\nOr `Node`.",
        ),
        ("[code]a[i][/code] and [code skip-lint][b][/code]", "`a[i]` and `[b]`"),
        (
            "[url=https://a.example]More[/url] [lb]1[rb] [0, 1]",
            "More (https://a.example) [1] [0, 1]",
        ),
        (
            "So:\n[codeblocks]\n[gdscript]\nif a[i]:\n\tb()\n[/gdscript]\n"
            "[csharp]\nB();\n[/csharp]\n[/codeblocks]\nDone.",
            "So:\n\n    if a[i]:\n        b()\n\nDone.",
        ),
    ],
)
def test_tags_become_plain_text(bbcode, text):
    assert plain_text(bbcode) == text


@given(st.text() | st.text('"\\\n\r\0a'))
def test_any_text_stays_text(text):
    assert ast.literal_eval(literal(text)) == text
