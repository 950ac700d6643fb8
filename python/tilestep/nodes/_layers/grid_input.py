"""The node that turns keys, gamepads, clicks and touches into a hero's commands."""

from __future__ import annotations

from contextlib import AbstractContextManager

from godot import (
    Input,
    InputEvent,
    InputEventAction,
    InputEventJoypadMotion,
    InputEventMouse,
    InputEventScreenDrag,
    InputEventScreenTouch,
    InputMap,
    Node,
    TileMapLayer,
    export,
)

from ..._unpromised import internal
from ...grid import BoardShape, FaceDirection
from ...levels._internal import place_hero
from ...motion import Steering
from ...world import HookController
from .._ui.actions import ensure_action
from .._views.tile_board import side_along
from .._views.tree import ancestors, nearest
from .finger import Finger, Tap
from .floor_binding import FloorNode
from .world_host import HostedFloor, WorldNode, host_above, raising_once, world_node_above

_WAYS = (FaceDirection.LEFT, FaceDirection.RIGHT, FaceDirection.UP, FaceDirection.DOWN)
_LOYALTY = 1.25
"""How much harder a stick must lean another way to turn, so that it does not flicker."""
_RESPITE = 0.3
"""The seconds after a load or an undo until a held key counts again. A tap is over by then."""


def _place_in_tree(floor: HostedFloor) -> list[int]:
    return [it.get_index(True) for it in (floor.node, *ancestors(floor.node))][::-1]


class GridInput(Node):
    """Steers the hero of the world that it lies in. It only sends commands, so play replays.

    An action that the InputMap lacks is added with the usual controls; an empty name is off.
    """

    hero_tile = export(str, default="hero")
    """The name of the painted tile, or face group, that becomes the hero if there is none.

    Leave it empty if a script adds the hero later.
    """
    turn_delay = export(float, range=(0, 1, 0.01))
    """The seconds for which a new direction only turns a standing hero.

    This lets a tap turn him on the spot, for which 0.1 feels right. With 0 he walks at once.
    """
    diagonal = export(bool)
    """Whether two directions held together make a diagonal step, and a click's route may too."""
    click_bumps = export(bool)
    """Whether a click on something walks up to it, and runs into it or interacts with it."""
    click_foresees_ice = export(bool)
    """Whether the route of a click foresees where slides will end."""
    left_action = export(str, default="move_left", group="Actions")
    """The input action that walks left."""
    right_action = export(str, default="move_right", group="Actions")
    """The input action that walks right."""
    up_action = export(str, default="move_up", group="Actions")
    """The input action that walks up."""
    down_action = export(str, default="move_down", group="Actions")
    """The input action that walks down."""
    interact_action = export(str, default="interact", group="Actions")
    """The input action that interacts with what the hero faces."""
    wait_action = export(str, default="wait", group="Actions")
    """Passes a turn."""
    attack_action = export(str, default="attack", group="Actions")
    """Strikes what the hero faces, if he is a player actor."""
    click_action = export(str, default="walk_to", group="Actions")
    """Walks to the cell under the pointer."""
    two_finger_action = export(str, default="attack", group="Actions")
    """The action that a tap with two fingers presses. It may be one of the game's own."""

    def __init__(self) -> None:
        super().__init__()
        self._grid_steering: Steering | None = None
        self._grid_keys: dict[FaceDirection, None] = {}
        self._grid_tilts: dict[FaceDirection, float] = {}
        self._grid_stick: list[FaceDirection] = []
        self._grid_finger = Finger()
        self._grid_respite = 0.0
        self._grid_hook: HookController | None = None

    @property
    def steering(self) -> Steering:
        """What carries out its commands."""
        if self._grid_steering is None:
            self._grid_steering = Steering.of(world_node_above(self).realm)
        return self._grid_steering

    def lock(self) -> AbstractContextManager[None]:
        """Ignore the player inside a `with` block, for a dialogue or a cutscene. Locks nest."""
        return self.steering.lock()

    @internal
    def grid_ensure_actions(self) -> None:
        """Add those of its actions that the InputMap lacks."""
        for purpose in (*map(str, _WAYS), "interact", "wait", "attack", "click"):
            if action := self._grid_action(purpose):
                ensure_action(action, purpose)

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY:
            self.grid_ensure_actions()
            # Later than the `_ready` of the nodes above, which may choose a hero themselves.
            self.call_deferred("_grid_attach")
            if (above := nearest(self, WorldNode)) is not None:
                above.grid_binding.host().last_steps[self] = self._grid_attach
        elif what in (Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_EXIT_TREE):
            self._grid_tilts.clear()
            self._grid_finger.forget()
            for way in (*self._grid_keys, *self._grid_stick):
                self._grid_send("release", way)
            self._grid_keys, self._grid_stick = {}, []
        elif what == Node.NOTIFICATION_PREDELETE and self._grid_hook is not None:
            self._grid_hook.unload()

    def _unhandled_input(self, event: InputEvent) -> None:
        if self._grid_steering is None:
            return
        if isinstance(event, InputEventScreenTouch | InputEventScreenDrag):
            self._grid_touch(event)
            return
        for way in _WAYS:
            if not (action := self._grid_action(way)) or not event.is_action(action):
                continue
            if isinstance(event, InputEventJoypadMotion):
                self._grid_tilts[way] = event.get_action_strength(action)
            elif event.is_action_pressed(action):
                self._grid_keys[way] = None
                self._grid_press(way)
        self._grid_release_keys()
        for purpose in ("interact", "wait", "attack", "click"):
            action = self._grid_action(purpose)
            if action and event.is_action_pressed(action) and not self.steering.locked:
                self._grid_click(event) if purpose == "click" else self._grid_send(purpose)

    def _process(self, delta: float) -> None:
        # Asked and not awaited: a window that loses the focus gets no event for the release.
        self._grid_release_keys()
        # A stick's axes come as two events, so it is read once both are in.
        if self._grid_tilts or self._grid_stick:
            self._grid_read_stick()
        if self._grid_respite > 0:
            self._grid_respite -= delta
            if self._grid_respite <= 0:
                for way in (*self._grid_keys, *self._grid_stick):
                    self._grid_press(way)

    def _grid_restored(self, world: object) -> None:
        # The world has forgotten what is held.
        self._grid_respite = _RESPITE

    def _grid_action(self, purpose: object) -> str:
        return str(getattr(self, f"{purpose}_action"))

    def _grid_attach(self) -> None:
        if self and self.is_inside_tree():
            with raising_once(self):
                self._grid_find_hero()

    def _grid_find_hero(self) -> None:
        realm, above = self.steering.realm, world_node_above(self)
        host_above(self).last_steps.pop(self, None)
        self._grid_hook = self._grid_hook or realm.world.add_hook(on_restore=self._grid_restored)
        self.steering.click_bumps |= self.click_bumps
        self.steering.click_foresees_ice |= self.click_foresees_ice
        hosted = host_above(self).floors
        floors = [above.grid_binding] if isinstance(above, FloorNode) else hosted
        found = (
            (floor.name(), floor.cells_of(self.hero_tile))
            for floor in sorted(floors, key=_place_in_tree)
        )
        place_hero(realm, str(self.name), self.hero_tile, found)

    def _grid_send(self, command: str, *args: object) -> None:
        world, name = self.steering.realm.world, f"hero.{command}"
        if name in world.command_queue.names:  # A world with no player actor knows no attack.
            world.send(name, *args)

    def _grid_press(self, way: FaceDirection) -> None:
        self._grid_respite = 0
        if not self.steering.locked:
            self._grid_send("press", way, self.turn_delay, self.diagonal)

    def _grid_release_keys(self) -> None:
        for way in tuple(self._grid_keys):
            if not Input.is_action_pressed(self._grid_action(way)):
                del self._grid_keys[way]
                self._grid_send("release", way)

    def _grid_read_stick(self) -> None:
        before = self._grid_stick
        tilts = self._grid_tilts = {
            way: tilt
            for way, tilt in self._grid_tilts.items()
            if tilt and Input.is_action_pressed(self._grid_action(way))
        }
        ways = sorted(tilts, key=lambda way: tilts[way] * (_LOYALTY if way in before else 1))
        self._grid_stick = ways if self.diagonal or not self._grid_is_square() else ways[-1:]
        for way in before:
            if way not in self._grid_stick and way not in self._grid_keys:
                self._grid_send("release", way)
        for way in self._grid_stick:
            if way not in before:
                self._grid_press(way)

    def _grid_touch(self, event: InputEventScreenTouch | InputEventScreenDrag) -> None:
        if self.steering.locked:
            self._grid_finger.forget()
            return
        gesture = self._grid_finger.follow(event, self.get_viewport().get_visible_rect().size)
        if isinstance(gesture, FaceDirection) and self._grid_action(gesture):
            hero, layer = self.steering.realm.hero, self._grid_layer()
            if hero is not None and layer is not None and not self._grid_is_square():
                gesture = side_along(layer, hero.terrain.floor.board, self._grid_finger.swipe)
            self._grid_send("press", gesture, 0, False)
            self._grid_send("release", gesture)
        elif gesture is Tap.ONE_FINGER and self.click_action:
            self._grid_click(event)
        elif gesture is Tap.TWO_FINGERS and InputMap.has_action(self.two_finger_action):
            for pressed in (True, False):
                action = InputEventAction()
                action.action, action.pressed = self.two_finger_action, pressed
                Input.parse_input_event(action)

    def _grid_is_square(self) -> bool:
        hero = self.steering.realm.hero
        return hero is None or hero.terrain.floor.board.shape is BoardShape.SQUARE

    def _grid_layer(self) -> TileMapLayer | None:
        hero = self.steering.realm.hero
        figure = None if hero is None else host_above(self).figures.of_tile.get(hero.tile)
        return None if figure is None or figure.surface is None else figure.surface.node

    def _grid_click(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouse) and event.device == InputEvent.DEVICE_ID_EMULATION:
            return  # The engine makes a click of every touch, even of one that becomes a swipe.
        if (layer := self._grid_layer()) is None:
            return
        if isinstance(event, InputEventMouse | InputEventScreenTouch):
            point = layer.get_global_transform_with_canvas().affine_inverse() * event.position
        else:
            point = layer.get_local_mouse_position()
        cell = layer.local_to_map(point)
        self._grid_send("walk_to", cell.x, cell.y, self.diagonal)
