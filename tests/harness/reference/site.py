"""MkDocs' hooks: the menu, which follows the pages that exist, and a site that Godot passes by."""

import re
from pathlib import Path

from mkdocs.structure.files import File

FOR_USERS = ("index.md", "tutorial.md", "concepts.md")
FOR_CONTRIBUTORS = ("architecture.md", "testing.md")
# The theme keeps each cell of a table on one line, which does not suit sentences.
STYLE = """
.wy-nav-content { max-width: 56rem; }
.rst-content table.docutils td { white-space: normal; }
.rst-content .codehilite pre code { background: none; }
"""


def _linked(page_text):
    """The pages beside it that a text links to as a whole, in its order."""
    return list(dict.fromkeys(re.findall(r"\]\(([\w-]+\.md)\)", page_text)))


def _reference(docs):
    """The pages of the reference, under the headings that its index has for them."""
    first, *parts = (docs / "reference" / "index.md").read_text("utf-8").split("\n## ")
    menu = [f"reference/{file}" for file in ("index.md", *_linked(first))]
    for part in parts:
        if files := re.findall(r"^\| \[[^]]*\]\(([\w-]+\.md)\)", part, re.MULTILINE):
            menu.append({part.partition("\n")[0]: [f"reference/{file}" for file in files]})
    return menu


def _guides(docs):
    """Those that the manual's first page links to come first, in its order."""
    index = docs / "index.md"
    text = index.read_text("utf-8") if index.exists() else ""
    guides = sorted(f"guides/{path.name}" for path in docs.glob("guides/*.md"))
    return sorted(guides, key=lambda guide: (guide not in text, text.find(guide)))


def on_config(config):
    docs = Path(config.docs_dir)
    tops = sorted(path.name for path in docs.glob("*.md"))
    sections = {
        "Guides": _guides(docs),
        "Reference": _reference(docs),
        "More": [page for page in tops if page not in (*FOR_USERS, *FOR_CONTRIBUTORS)],
        "Contributing": list(FOR_CONTRIBUTORS),
    }
    config.nav = [page for page in FOR_USERS if page in tops]
    config.nav += [{title: pages} for title, pages in sections.items() if pages]


def on_files(files, config):
    files.append(File.generated(config, "css/manual.css", content=STYLE))


def on_post_build(config):
    (Path(config.site_dir) / ".gdignore").touch()
