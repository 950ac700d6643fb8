"""Shows a recording in the scene that it was made in."""

from __future__ import annotations

import os
from typing import Any, Self

from godot import Node, load, signal

from ...history import Playback, Recording, load_recording
from .._layers.clock import Clock
from .._layers.grid_world import GridWorld, world_node_above
from .._ui.notice import Notice
from .._views.tree import ancestors

_SLOWEST, _FASTEST = 0.25, 64.0


class Watching(Node):
    """Base of `GridHistory`. A recording starts where a scene starts, so it may need a new one."""

    watch_ended = signal(mismatch=str)
    """The recording is over. `mismatch` is empty if the game went as recorded."""

    playback: Playback | None = None
    """What feeds the world while a recording is watched."""

    _grid_clock: Clock | None = None
    _grid_notice: Notice | None = None
    _grid_coming: Recording | None = None
    """What to show once play begins."""
    _grid_speed = 1.0
    _grid_begun = _grid_paused = False
    _grid_checking = False
    """Whether the game quits with a verdict when the recording ends."""

    @property
    def speed(self) -> float:
        """How many times as fast as it was played a recording is shown, from 0.25 to 64."""
        return self._grid_speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._grid_speed = min(_FASTEST, max(_SLOWEST, float(speed)))
        self._grid_pace()

    @property
    def paused(self) -> bool:
        """Whether the recording that is shown stands still."""
        return self._grid_paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._grid_paused = paused
        self._grid_pace()

    def watch(self, recording: Recording | str | os.PathLike[str]) -> Self:
        """Show a recording of this scene, with the player's input muted. Raises `DataError`.

        If play has begun, a new instance replaces the scene. Returns the node that shows it.
        """
        if not isinstance(recording, Recording):
            recording = load_recording(recording)
        scene, clock = self._grid_scene(), self._grid_find_clock()
        path = scene.scene_file_path if scene else None
        if recording.start not in (None, path):
            raise ValueError(f"the recording is of {recording.start}, and this scene is {path}")
        if not self._grid_begun and (scene is None or recording.seed == clock.world._seed):
            self._grid_coming = recording
            return self
        if scene is None:
            raise RuntimeError(f"{self.name} is in no saved scene; call watch() before play begins")
        fresh = load(scene.scene_file_path).instantiate()
        twin: Self = fresh.get_node(scene.get_path_to(self))
        twin._grid_coming, twin._grid_speed = recording, self._grid_speed
        twin._grid_checking = self._grid_checking
        if isinstance(owner := fresh.get_node(scene.get_path_to(clock.owner)), GridWorld):
            owner.seed = recording.seed
        self.call_deferred("_grid_swap", scene, fresh)
        return twin

    def stop_watching(self) -> None:
        """Hand the game to the player, where the recording now is."""
        if (playback := self.playback) is not None:
            self.playback, self._grid_paused = None, False
            playback.close()
            self._grid_find_clock().speed = 1.0
            self._grid_say("Your turn")

    def _grid_find_clock(self) -> Clock:
        if self._grid_clock is None:
            self._grid_clock = world_node_above(self)._grid_find_clock()
        return self._grid_clock

    def _grid_scene(self) -> Any:
        """The root of the nearest saved scene that holds the whole world, or None."""
        owner = self._grid_find_clock().owner
        return next((node for node in (owner, *ancestors(owner)) if node.scene_file_path), None)

    def _grid_begin_play(self) -> bool:
        """Whether a recording was waiting for that, and is now shown."""
        recording, self._grid_coming, self._grid_begun = self._grid_coming, None, True
        if recording is None:
            return False
        self.playback = Playback(recording, self._grid_find_clock().world)
        self.playback.add_hook(on_end=self._grid_watched)
        self._grid_pace()
        if self.playback.done:
            self._grid_watched(self.playback)
        return True

    def _grid_swap(self, old: Node, fresh: Node) -> None:
        tree, parent, index = self.get_tree(), old.get_parent(), old.get_index()
        is_current, fresh.name = tree.current_scene is old, old.name
        parent.remove_child(old)
        parent.add_child(fresh)
        parent.move_child(fresh, index)
        if is_current:
            tree.current_scene = fresh
        old.queue_free()

    def _grid_pace(self) -> None:
        if self.playback is not None:
            self._grid_find_clock().speed = 0.0 if self.paused else self.speed
            self._grid_say("Paused" if self.paused else f"Replay {self.speed:g}x", lasting=True)

    def _grid_watched(self, playback: Playback) -> None:
        self.stop_watching()
        mismatch = "" if playback.mismatch is None else str(playback.mismatch)
        self._grid_say(f"The replay differs at tick {playback.tick}" if mismatch else "Replay over")
        if self._grid_checking:
            print(mismatch or f"the replay ended in the state {playback.hash}")
            self.get_tree().quit(1 if mismatch else 0)
        self.watch_ended.emit(mismatch)

    def _grid_say(self, text: str, *, lasting: bool = False) -> None:
        if self._grid_notice:
            self._grid_notice.say(text, lasting=lasting)
