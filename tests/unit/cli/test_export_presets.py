"""Which preset `tilestep export` uses, and what it adds to export_presets.cfg."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import CHECKOUT
from tilestep.cli._export.platforms import PLATFORMS
from tilestep.cli._export.presets import Preset, choose_preset, presets_for_all
from tilestep.cli._setup import SetupError

LINUX = PLATFORMS["linux"]
WEB = '[preset.0]\n\nname="Linux"\nplatform="Web"\n\n[preset.0.options]\n\nhtml/head_include="{}"\n'
TWO = WEB.format("") + '[preset.1]\nname="Deck"\nplatform="Linux"\nexport_path="a/Maze.x86_64"\n'


def project(folder, presets=None):
    (folder / "project.godot").write_text('[application]\nconfig/name="Åsa\'s ../Maze!"\n', "utf-8")
    if presets is not None:
        (folder / "export_presets.cfg").write_bytes(presets.encode())
    return folder


def test_a_project_without_presets_gets_one_once(tmp_path):
    assert choose_preset(project(tmp_path), None, LINUX) == Preset(
        "Linux", "åsa-s-maze.x86_64", LINUX
    )
    written = (tmp_path / "export_presets.cfg").read_bytes()
    choose_preset(tmp_path, None, LINUX)
    assert (tmp_path / "export_presets.cfg").read_bytes() == written


@given(st.lists(st.sampled_from(['"', "\\", "\n", ";", "[preset.1]", 'platform="Linux"'])))
def test_other_presets_stay_as_they_are_whatever_their_strings_hold(tmp_path_factory, pieces):
    before = WEB.format("".join(pieces).replace("\\", "\\\\").replace('"', '\\"'))
    root = project(tmp_path_factory.mktemp("game"), before)
    assert choose_preset(root, None, LINUX).name == "Linux 2"
    assert (root / "export_presets.cfg").read_text().startswith(f"{before}\n[preset.1]\n")


@pytest.mark.parametrize(
    "text",
    [TWO, TWO.replace("\n", "\r\n"), f"\ufeff{TWO}", TWO.replace("=", "\t= "), f'; "a\n{TWO}'],
)
def test_the_linux_preset_is_found_however_the_file_was_saved(tmp_path, text):
    assert choose_preset(project(tmp_path, text), None, LINUX) == Preset(
        "Deck", "Maze.x86_64", LINUX
    )


def test_an_unknown_name_is_answered_with_the_known_ones(tmp_path):
    with pytest.raises(SetupError, match=r'no preset "deck"\. It has "Linux", "Deck"'):
        choose_preset(project(tmp_path, TWO), "deck")


@pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)
def test_a_new_game_and_this_one_have_a_preset_for_each_platform(tmp_path, platform):
    for text in (presets_for_all("迷宫"), (CHECKOUT / "export_presets.cfg").read_text("utf-8")):
        assert choose_preset(project(tmp_path, text), None, platform).name == platform.title
        assert choose_preset(tmp_path, platform.title).platform is platform
        assert (tmp_path / "export_presets.cfg").read_text("utf-8") == text


@pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)
def test_a_new_game_is_exported_to_a_folder_of_its_own(tmp_path, platform):
    chosen = choose_preset(project(tmp_path, presets_for_all('The "Maze" v1.5')), None, platform)
    assert chosen.settings["export_path"] == f"build/{platform.name}/{chosen.executable}"


def test_a_windows_program_has_the_name_of_the_game(tmp_path):
    chosen = choose_preset(project(tmp_path, TWO), None, PLATFORMS["windows"])
    assert (chosen.name, chosen.executable) == ("Windows", "Åsa's Maze!.exe")


def test_a_preset_of_another_platform_than_the_one_asked_for_is_refused(tmp_path):
    with pytest.raises(SetupError, match='"Deck" is for Linux, not for Windows'):
        choose_preset(project(tmp_path, TWO), "Deck", PLATFORMS["windows"])
