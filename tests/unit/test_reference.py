"""The reference tells what the source says. Whether it is stale is for `.ci/run` to check."""

import re

import pytest

from harness import api_list
from harness.reference import lists, pages, source, text
from tilestep.levels._stage.words import STAGE_COMMANDS


@pytest.fixture(scope="module")
def written():
    return pages.pages()


def section(written, heading):
    (found,) = (
        part
        for page in written.values()
        for part in page.split("\n## ")
        if part.startswith(heading + "\n")
    )
    return found


def test_it_has_every_promised_name_and_member(written):
    lacking = []
    for title, line in api_list.released():
        if title.startswith("tilestep"):
            name, member = re.match(r"(\w+)(?:\.| hook )?(\w*)", line).groups()
            heading = re.search(rf"\[`{name}`\]\(([\w-]+\.md)#", written["names.md"])
            # The overview may have a heading of the same name, further up.
            *_, part = re.finditer(
                rf"(?sm)^## (class )?{name}(\(\))?\n.*?(?=^## |\Z)", written[heading[1]]
            )
            if member != "__init__" and member not in part[0]:
                lacking.append(line)
    assert lacking == []


def test_it_has_nothing_internal_and_no_path_of_this_machine(written):
    everything = "\n".join(written.values())
    assert "grid_binding" not in everything
    assert not re.search(r"Internal\[\w", everything)
    assert str(pages.CHECKOUT) not in everything
    assert "```python\nWalker(" not in section(written, "class Walker")


def test_a_node_has_its_exports_with_types_and_defaults_and_its_signals(written):
    monster = section(written, "class MonsterNode")
    assert "**`reach`** (`float`, default `1.0`, from 1 to 256): How many" in monster
    assert "**`damaged(amount: int)`**" in monster, "it comes from a private base"
    assert "**`file`** (`str`" in section(written, "class TiledLevel").partition("**Signals**")[0]


def test_what_is_assigned_several_at_a_time_is_read_too(written):
    assert "**`enemy_num`** (`int`)" in section(written, "class StagePlay")
    assert source.definition("_SAFE", source.find("tilestep.levels._stage.runner")).value == "1.0"


def test_check_boxes_and_operators_are_shown_as_they_are_used(written):
    assert "any of Title, Pause; by default Pause)" in section(written, "class MenuScreen")
    assert "by default all)" in section(written, "class GameScreens")
    assert "**`len(it)`** (`int`, `__len__`)" in section(written, "class Crowd")


def test_a_function_has_its_types(written):
    assert "    text: str | bytes | None = None,\n" in section(written, "load_rules()")
    assert ") -> RuleBook\n" in section(written, "load_rules()")


def test_every_key_and_command_is_explained(written):
    assert list(lists.unexplained()) == []


def test_a_key_that_only_an_example_shows_is_unexplained(written, monkeypatch):
    docstring = source.find("tilestep.grid").docstring
    assert "`walk` lists" in docstring.value and "walk: [" in docstring.value
    monkeypatch.setattr(docstring, "value", docstring.value.replace("`walk`", "It"))
    assert list(lists.unexplained()) == ["tilestep.grid does not explain the keys walk"]


def test_the_lists_have_the_keys_commands_and_flags(written):
    assert "`slippery`" in written["keys.md"]
    assert "| `hero.walk_to` | `x`, `y`, `diagonal=False`" in written["world-commands.md"]
    assert "| `--mark WHAT RULE` |" in section(written, "tilestep play")
    assert "| `preload` | [`load`]" in written["names.md"]


def test_the_stage_format_has_each_command(written):
    told = set(re.findall(r"`(\w+)", written["stage-format.md"]))
    assert set(STAGE_COMMANDS) - told == set()


def test_an_older_twin_is_marked_and_listed_with_the_name_to_prefer(written):
    assert "*Older twin.*" in section(written, "class GridTileMap")
    assert re.search(r"`GridTileMap`.* \| \[`GridLayer`", section(written, "Older twins"))


def test_a_name_becomes_a_link_once_and_only_in_prose():
    places = {"Realm": ("a.md", "class-realm"), "Realm.add": ("b.md", "x"), "story": ("a.md", "s")}
    within = text.Links(places, "b.md").within
    assert within("`Realm`, `Realm`") == "[`Realm`](a.md#class-realm), `Realm`"
    assert within("`Realm.add(tile)`, `@story`") == "[`Realm.add(tile)`](#x), [`@story`](a.md#s)"
    for kept in ("```\n`Realm`\n```", "## `Realm`", "[the `Realm`](c.md)", "`story`", "`Realms`"):
        assert within(kept) == kept


def test_a_changed_missing_or_left_over_page_is_stale_until_it_is_written(tmp_path):
    for name in ("same", "changed", "left"):
        (tmp_path / f"{name}.md").write_bytes(b"old\n")
    wanted = {"same.md": "old\n", "changed.md": "new\n", "missing.md": "new\n"}
    assert pages.stale(wanted, tmp_path) == ["changed.md", "left.md", "missing.md"]
    pages.write(wanted, tmp_path)
    assert pages.stale(wanted, tmp_path) == []
