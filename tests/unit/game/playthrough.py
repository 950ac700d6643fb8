"""Records data/playthrough.replay. Run it whenever a floor or a rule has changed."""

import walkthrough
import walkthrough_fights
from walker import Player

from tilestep import Recorder, load_scene

SCENE = "res://scenes/dungeon.tscn"
RECORDING = "res://data/playthrough.replay"


def throne(player):
    walkthrough.throne(player)
    walkthrough_fights.last_fight(player)
    player.until(lambda: player.dungeon.won)


FLOORS = {
    "Cellar": walkthrough.cellar,
    "Vault": walkthrough.vault,
    "Barracks": walkthrough.barracks,
    "Icehouse": walkthrough.icehouse,
    "Forge": walkthrough_fights.forge,
    "Cavern": walkthrough_fights.cavern,
    "Throne": throne,
}


class UnhurriedPlayer(Player):
    """Takes time to read and to think, but not with guards or monsters about."""

    def think(self, seconds):
        if not (self.dungeon.guards or self.dungeon.fighting):
            self.wait(seconds)

    def walk(self, moves):
        self.think(0.4)
        for stretch in moves.split():
            super().walk(stretch)
            self.think(0.1)

    def send(self, name, *args):
        if name == "dialogue.answer":
            self.wait(1 + len(self.dungeon.talks.prompt.text) / 30)
        super().send(name, *args)


def record():
    scene = load_scene(SCENE).build()
    recorder, player = Recorder(scene.world, SCENE), UnhurriedPlayer(scene)
    for floor, play in FLOORS.items():
        assert player.dungeon.floor == floor, f"stuck at {player.cell} in {player.dungeon.floor}"
        print(f"{floor}: from tick {scene.world.ticks_played}")
        player.think(1.5)
        play(player)
    player.wait(1)
    recording = recorder.stop()
    recording.save(RECORDING)
    print(f"{RECORDING}: won in {recording.seconds:.0f} s, by {len(recording.inputs)} commands")
    scene.world.close()


if __name__ == "__main__":
    record()
