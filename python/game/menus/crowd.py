"""The great hall: a crowd of up to 100,000 who wander, follow the hero or flee from her."""

import time

import numpy as np
from godot import (
    Button,
    Camera2D,
    CanvasItem,
    HSlider,
    InputEvent,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouseButton,
    JoyButton,
    Key,
    Label,
    MouseButton,
    Node,
    Rect2i,
    Sprite2D,
    TileMapLayer,
    Vector2,
    exposed,
    onready,
    signal,
)

from tilestep.nodes import CrowdNode, GridLayer

from ..view.sound import Sound
from .texts import TEXTS
from .throng import Mood, Throng

COUNTS = 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 35_000, 50_000, 75_000, 100_000
_ZOOMS = 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32
_KINDS = "guard", "elder", "smith", "trader", "slime", "skeleton"
_CONTROLS = {
    "fewer": (Key.KEY_Q, JoyButton.JOY_BUTTON_LEFT_SHOULDER, None),
    "more": (Key.KEY_E, JoyButton.JOY_BUTTON_RIGHT_SHOULDER, None),
    "mood": (Key.KEY_SPACE, JoyButton.JOY_BUTTON_A, MouseButton.MOUSE_BUTTON_RIGHT),
    "nearer": (Key.KEY_X, JoyButton.JOY_BUTTON_X, MouseButton.MOUSE_BUTTON_WHEEL_UP),
    "farther": (Key.KEY_Z, JoyButton.JOY_BUTTON_Y, MouseButton.MOUSE_BUTTON_WHEEL_DOWN),
}


@exposed
class CrowdHall(Node):
    """The scene's controls and figures. `Throng` gives the orders."""

    left = signal()
    """The player wants to go back."""

    things = onready(GridLayer, "%Things")
    people = onready(CrowdNode, "%People")
    camera = onready(Camera2D, "%Camera")
    slider = onready(HSlider, "%Slider")

    _zoom = 2
    _frames = 0
    _since = 0.0

    def _ready(self) -> None:
        things = self.things
        self._furnish(things.bounds)
        tile = things.dynamic_layer.create_dynamic(things.tiles["hero_down"], 12, 12)
        hero = things.realm.add_hero(tile)
        nums = [things.tiles[f"{kind}_down"] for kind in _KINDS]
        self.throng = Throng(self.people.crowd, hero, nums)
        for name in ("Camera", "Mark"):
            self.child(f"%{name}", CanvasItem).reparent(things.view_of(tile), False)
        self._mark = things.view_of(tile).get_node("Mark")
        self.slider.max_value, self.slider.value = len(COUNTS) - 1, COUNTS.index(10_000)
        self.slider.value_changed.connect(self._slid)
        for name in ("Mood", "Nearer", "Farther", "Back"):
            self.child(f"%{name}", Button).pressed.connect(lambda name=name: self._do(name.lower()))
        self._recount()
        self._write(Hint=TEXTS.crowd_keys)
        self._since = time.perf_counter()

    def _process(self, delta: float) -> None:
        zoom = self.camera.zoom.x
        zoom *= (_ZOOMS[self._zoom] / zoom) ** min(1.0, 12 * delta)
        self.camera.zoom, self._mark.scale = Vector2.ONE * zoom, Vector2.ONE / zoom
        self._frames += 1
        if (seconds := (now := time.perf_counter()) - self._since) >= 0.5:
            self._write(Frame=TEXTS.frame_time.format(ms=1000 * seconds / self._frames))
            self._frames, self._since = 0, now

    def _unhandled_input(self, event: InputEvent) -> None:
        if not event.is_pressed() or event.is_echo():
            return
        if isinstance(event, InputEventKey):
            device, control = 0, int(event.physical_keycode or event.keycode)
        elif isinstance(event, InputEventJoypadButton | InputEventMouseButton):
            device, control = 1 + isinstance(event, InputEventMouseButton), int(event.button_index)
        else:
            return
        self._write(Hint=TEXTS.crowd_buttons if device == 1 else TEXTS.crowd_keys)
        if event.is_action("ui_cancel"):
            self._do("back")
        for what, controls in _CONTROLS.items():
            if controls[device] == control:
                self._do(what)

    def _do(self, what: str) -> None:
        Sound.of(self).play("back" if what == "back" else "select")
        match what:
            case "fewer" | "more":
                self.slider.value += 1 if what == "more" else -1
            case "nearer" | "farther":
                self._zoom = min(
                    max(self._zoom + (1 if what == "farther" else -1), 0), len(_ZOOMS) - 1
                )
            case "mood":
                self.throng.mood = Mood((self.throng.mood + 1) % len(Mood))
                self.child("%Mood", Button).text = self.throng.mood.name.title()
            case "back":
                self.left.emit()

    def _slid(self, place: float) -> None:
        # The crowd grows outwards, which only shows if the camera draws back with it.
        self._zoom = 1 + sum(COUNTS[int(place)] > most for most in (500, 10_000, 50_000))
        self._recount()

    def _recount(self) -> None:
        self.throng.resize(COUNTS[int(self.slider.value)])
        self._write(Count=TEXTS.walkers.format(count=len(self.people.crowd)))

    def _write(self, **texts: str) -> None:
        for name, text in texts.items():
            self.child(f"%{name}", Label).text = text

    def _furnish(self, bounds: Rect2i) -> None:
        """Repeat the one bay that is painted over the whole hall."""
        layer = self.things.map_layer
        width, height = self.child("%Floor", TileMapLayer).get_used_rect().size
        bay = layer.get_map_data(0, 0, width, height)
        repeats = bounds.size.y // height, bounds.size.x // width
        layer.put_map_data(np.tile(bay, repeats), *bounds.position)
        ground = self.child("%Ground", Sprite2D)
        ground.texture = self.get_node("%Bay").get_texture()
