"""The game's sounds in the engine. The file ends with music playing, as a game does."""

import pytest
from godot import AudioStreamPlayer, AudioStreamWAV

import tilestep.nodes  # noqa: F401  As in the game, it waits for the mixer at quit.
from game.view.sound import Sound

pytestmark = pytest.mark.engine(assets=True)


async def test_every_sound_plays_and_only_music_loops(node, frames):
    sound = Sound.of(node)
    assert {"step", "music_title"} <= sound.streams.keys()
    for name, stream in sound.streams.items():
        is_music = name.startswith("music_")
        assert (stream.loop_mode == AudioStreamWAV.LOOP_FORWARD) == is_music
        if is_music:
            sound.play_music(name.removeprefix("music_"))
        else:
            sound.play(name)
        players = [each for each in sound.get_children() if isinstance(each, AudioStreamPlayer)]
        assert stream in [player.stream for player in players if player.playing]
        await frames(1)
