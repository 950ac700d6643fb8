"""Which preset `tilestep export` uses, and what it adds to export_presets.cfg."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep.cli._export.presets import Preset, choose_preset
from tilestep.cli._setup import SetupError

WEB = '[preset.0]\n\nname="Linux"\nplatform="Web"\n\n[preset.0.options]\n\nhtml/head_include="{}"\n'
TWO = WEB.format("") + '[preset.1]\nname="Deck"\nplatform="Linux"\nexport_path="a/Maze.x86_64"\n'


def project(folder, presets=None):
    (folder / "project.godot").write_text('[application]\nconfig/name="Åsa\'s ../Maze!"\n')
    if presets is not None:
        (folder / "export_presets.cfg").write_bytes(presets.encode())
    return folder


def test_a_project_without_presets_gets_one_once(tmp_path):
    assert choose_preset(project(tmp_path), None) == Preset("Linux", "åsa-s-maze.x86_64")
    written = (tmp_path / "export_presets.cfg").read_bytes()
    choose_preset(tmp_path, None)
    assert (tmp_path / "export_presets.cfg").read_bytes() == written


@given(st.lists(st.sampled_from(['"', "\\", "\n", ";", "[preset.1]", 'platform="Linux"'])))
def test_other_presets_stay_as_they_are_whatever_their_strings_hold(tmp_path_factory, pieces):
    before = WEB.format("".join(pieces).replace("\\", "\\\\").replace('"', '\\"'))
    root = project(tmp_path_factory.mktemp("game"), before)
    assert choose_preset(root, None).name == "Linux 2"
    assert (root / "export_presets.cfg").read_text().startswith(f"{before}\n[preset.1]\n")


@pytest.mark.parametrize(
    "text",
    [TWO, TWO.replace("\n", "\r\n"), f"\ufeff{TWO}", TWO.replace("=", "\t= "), f'; "a\n{TWO}'],
)
def test_the_linux_preset_is_found_however_the_file_was_saved(tmp_path, text):
    assert choose_preset(project(tmp_path, text), None) == Preset("Deck", "Maze.x86_64")


def test_an_unknown_name_is_answered_with_the_known_ones(tmp_path):
    with pytest.raises(SetupError, match=r'no preset "deck"\. It has "Linux", "Deck"'):
        choose_preset(project(tmp_path, TWO), "deck")
