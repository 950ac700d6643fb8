"""The log of a game that quits while its sounds play."""

# The mixer then comes round only five times a second, so that it is seldom in time by luck.
SLOW_MIXER = "config_version=5\n[audio]\ndriver/mix_rate=22050\n"
GAME = """
import gc
import time

from godot import AudioServer, AudioStreamPlayer, AudioStreamWAV, SceneTree, exposed

import tilestep.nodes


@exposed
class Main(SceneTree):
    def _process(self, delta):
        gc.freeze()  # The collection at quit would take a round of the mixer.
        while AudioServer.get_time_since_last_mix() > 0.02:
            time.sleep(0.005)
        for _ in range(3):
            player = AudioStreamPlayer()
            player.stream = AudioStreamWAV()
            player.stream.data = bytes(500_000)
            self.root.add_child(player)
            player.play()
            print("playing", player.playing)
        player.free()  # The mixer still has the sound of one that has just gone.
        return True
"""


def test_no_sound_leaks_though_its_player_is_not_the_kits(make_project):
    # A leak in the log fails the run.
    project = make_project({"main.py": GAME, "project.godot": SLOW_MIXER})
    log = project.run("--script", "res://main.py").log
    assert log.count("playing True") == 3
