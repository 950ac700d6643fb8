"""The loudspeaker, which the dungeon and the menus share."""

from __future__ import annotations

import random
from pathlib import PurePosixPath

from godot import (
    AudioStream,
    AudioStreamPlayer,
    Engine,
    Node,
    ResourceLoader,
    Tween,
    export,
    exposed,
    load,
)

_VOICES = 8
_FADE = 0.8


@exposed
class Sound(Node):
    """Plays the files of a folder by name, on the buses Effects and Music."""

    folder = export(str, default="res://data/sounds", folder=True)
    varied = export(list[str])
    """Sounds that come so often that each time has another pitch."""

    music = ""
    """The name of the music that is playing."""

    @staticmethod
    def of(node: Node) -> Sound:
        """The one in the scene tree. If there is none, `node` gets one as its child."""
        sound: Sound | None = node.get_tree().get_first_node_in_group("sound")
        if sound is None:
            sound = load("res://scenes/view/sound.tscn").instantiate()
            node.add_child(sound)
        return sound

    def _ready(self) -> None:
        self.streams: dict[str, AudioStream] = {}
        self._voices = [self._add_player("Effects") for _ in range(_VOICES)]
        self._decks = [self._add_player("Music") for _ in range(2)]
        for deck in self._decks:
            deck.finished.connect(deck.play)
        self._fade: Tween | None = None
        self._last_played: dict[str, int] = {}
        # Not the world's random source: what is heard must not change the game.
        self._chance = random.Random()
        # Loaded now, since a file that is read in mid-fight would cost a frame.
        for file in ResourceLoader.list_directory(self.folder):
            if file.endswith((".wav", ".ogg")):
                self.streams[PurePosixPath(file).stem] = load(f"{self.folder}/{file}")

    def stop(self) -> None:
        """Stop every sound, and the music."""
        for player in self._voices + self._decks:
            player.stop()

    def play(self, name: str) -> None:
        """Play a sound, at most once a frame. A name with no file is silent."""
        frame = Engine.get_process_frames()
        if name not in self.streams or self._last_played.get(name) == frame:
            return
        self._last_played[name] = frame
        voice = next((voice for voice in self._voices if not voice.playing), self._voices[0])
        self._voices.remove(voice)
        self._voices.append(voice)
        voice.stream = self.streams[name]
        voice.pitch_scale = self._chance.uniform(0.9, 1.1) if name in self.varied else 1.0
        voice.play()

    def play_music(self, name: str) -> None:
        """Fade over to `music_NAME`, or to silence with "". What is already playing goes on."""
        if name == self.music:
            return
        self.music = name
        self._decks.reverse()
        new, old = self._decks
        new.stream, new.volume_linear = self.streams.get(f"music_{name}"), 0.0
        if new.stream is not None:
            new.play()
        if self._fade is not None:
            self._fade.kill()
        fade = self._fade = self.create_tween()
        fade.tween_property(old, "volume_linear", 0.0, _FADE)
        fade.parallel().tween_property(new, "volume_linear", 1.0, _FADE)
        fade.tween_callback(old.stop)

    def _add_player(self, bus: str) -> AudioStreamPlayer:
        player = AudioStreamPlayer()
        player.bus = bus
        self.add_child(player)
        return player
