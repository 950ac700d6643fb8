"""Every example in the manual and in a docstring runs, and every link leads somewhere."""

import re
import shlex

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of, name_of, run_plain, run_script
from harness.guides import GUIDES, PLAYED
from tilestep.cli._commands import _parser

DOCS = CHECKOUT / "docs"
# The reference is made from docstrings, so its examples are run from the source, where they are
# never stale. `python3 run.py docs` checks its links.
PAGES = [CHECKOUT / "README.md"]
PAGES += sorted(page for page in DOCS.rglob("*.md") if page.parent != DOCS / "reference")
SOURCES = [
    source
    for package in ("python/tilestep", "addons/godot_python/godot")
    for source in sorted((CHECKOUT / package).rglob("*.py"))
]
# The tutorial's blocks change a new game, so test_tutorial.py runs them.
BLOCKS = [
    block for page in PAGES + SOURCES if page != DOCS / "tutorial.md" for block in blocks_of(page)
]

ALONE = [block for block in BLOCKS if block.page not in PLAYED]
MOST_WORDS = 20_000


@pytest.mark.parametrize(
    "page", sorted({block.page for block in BLOCKS if block.is_plain}), ids=name_of
)
def test_examples_without_the_engine_run(page, monkeypatch, tmp_path):
    run_plain(page, monkeypatch, tmp_path)


@pytest.mark.parametrize("block", [block for block in ALONE if block.is_script], ids=str)
def test_a_script_runs_in_the_engine(block, make_project):
    run_script(block, make_project)


@pytest.mark.parametrize("block", [block for block in ALONE if block.is_test], ids=str)
def test_an_example_of_a_test_passes(block, run_pytest):
    run = run_pytest({block.path: block.text})
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("page", GUIDES, ids=name_of)
def test_a_guide_has_an_example_before_its_first_heading(page):
    opening = page.read_text(encoding="utf-8").split("\n## ")[0]
    assert "```" in opening or "| Node | Name |" in opening


def test_the_commands_in_the_guides_exist():
    shells = [block.text for block in BLOCKS if block.page in GUIDES and block.language == "sh"]
    commands = re.findall(r"^tilestep (?!godot )(.*)", "".join(shells), re.MULTILINE)
    assert commands
    for command in commands:
        _parser().parse_args(shlex.split(command, comments=True))


def test_the_manual_stays_short():
    pages = [DOCS / "index.md", DOCS / "tutorial.md", DOCS / "concepts.md", *GUIDES]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) <= MOST_WORDS


def targets_of(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return re.findall(r'(?:\]\(|<img src=")([^)#:"]+)(?:#[^)]*)?[)"]', prose)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    assert [target for target in targets_of(page) if not (page.parent / target).exists()] == []


def test_every_page_is_listed_in_the_readme_or_on_the_manuals_first_page():
    lists = PAGES[0], DOCS / "index.md"
    listed = {page.parent / target for page in lists for target in targets_of(page)}
    assert [name_of(page) for page in PAGES[1:] if page not in listed] == []


def test_every_picture_is_on_a_page():
    shown = {(page.parent / target).resolve() for page in PAGES for target in targets_of(page)}
    assert [it.name for it in DOCS.glob("images/*") if it.resolve() not in shown] == []


def test_examples_are_found_in_docstrings(tmp_path, monkeypatch):
    source = tmp_path / "sample.py"
    source.write_text(
        'def f():\n    """Told.\n\n    ```python\n    assert 1 == 2\n    ```\n    """\n'
    )
    with pytest.raises(AssertionError) as failure:
        run_plain(source, monkeypatch, tmp_path)
    assert failure.traceback[-1].lineno + 1 == 5
