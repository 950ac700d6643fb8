"""Every example in the manual runs, and every link in it leads somewhere."""

import re

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of, run_plain, run_script

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
# The tutorial's blocks change a new game, so test_tutorial.py runs them.
BLOCKS = [block for page in PAGES if page.name != "tutorial.md" for block in blocks_of(page)]


@pytest.mark.parametrize(
    "page", sorted({block.page for block in BLOCKS if block.is_plain}), ids=lambda page: page.name
)
def test_examples_without_the_engine_run(page, monkeypatch, tmp_path):
    run_plain(page, monkeypatch, tmp_path)


@pytest.mark.parametrize("block", [block for block in BLOCKS if block.is_script], ids=str)
def test_a_script_runs_in_the_engine(block, make_project):
    run_script(block, make_project)


@pytest.mark.parametrize("block", [block for block in BLOCKS if block.is_test], ids=str)
def test_an_example_of_a_test_passes(block, run_pytest):
    run = run_pytest({block.path: block.text})
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [
        page.name for page in PAGES[1:] if f"({page.relative_to(CHECKOUT)})" not in readme
    ] == []
