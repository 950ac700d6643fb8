"""The node that shows a world's conversations, and sends the player's answers."""

from __future__ import annotations

from godot import (
    CanvasLayer,
    InputEvent,
    InputEventJoypadMotion,
    InputEventMouseButton,
    MouseButton,
    Node,
    PanelContainer,
    Texture2D,
    Theme,
    export,
    signal,
)

from ..._unpromised import internal
from ...actors import Conversations, Dialogue, Prompt
from ...world import HookController
from .._layers.world_host import world_node_above
from .._scenes.reader import SceneReader
from .._ui.actions import ensure_action
from .._ui.media import PICTURES, SOUNDS
from .dialogue_panel import DialoguePanel
from .story_media import CameraGlide, find_media, play_sound


class DialogueBox(CanvasLayer):
    """Shows the conversations of the world that it lies in. It only sends commands.

    An action that the InputMap lacks is added with the usual controls; an empty name is off.
    """

    opened = signal(dialogue=str)
    """A conversation begins."""
    closed = signal(dialogue=str)
    """It has ended, in any way."""
    event_reached = signal(event=str)
    """It has come to an `event` step."""
    sound_reached = signal(sound=str)
    """A story asks for a sound."""

    theme = export(Theme)
    """Its look. Without one it has the project's."""
    accept_action = export(str, default="interact", group="Actions")
    """The input action that goes on, or takes a choice."""
    up_action = export(str, default="move_up", group="Actions")
    """The input action that selects the choice above."""
    down_action = export(str, default="move_down", group="Actions")
    """The input action that selects the choice below."""
    leave_action = export(str, default="leave_dialogue", group="Actions")
    """Leaves a shop, or else ends the conversation where it is."""
    portraits_folder = export(str, default="res://data/portraits", group="Stories")
    """Where the portraits that stories name are.

    `portrait: ann` is `ann.png` there, or a `.webp`, `.svg` or `.jpg`. A story may also give a full
    `res://` path.
    """
    speaker_portraits = export(dict[str, Texture2D], group="Stories")
    """The portrait of each speaker, by the untranslated name, for lines that name no other."""
    sounds_folder = export(str, default="res://data/sounds", group="Stories")
    """Where the sounds that stories name are, as `.wav`, `.ogg` or `.mp3`.

    Clear it to play them yourself, from `sound_reached`.
    """
    sound_bus = export(str, default="Master", group="Stories")
    """The audio bus of those sounds."""
    moves_camera = export(bool, default=True, group="Stories")
    """Whether it glides the current `Camera2D` to a story's target, and back.

    It does so by the camera's `offset`. Turn it off to follow `Stories.focus` yourself.
    """

    def __init__(self) -> None:
        super().__init__()
        self._grid_panel = DialoguePanel(self, self._grid_choose)
        self._grid_talks: Conversations | None = None
        self._grid_hooks: HookController | None = None
        self._grid_tilted: set[str] = set()
        self._grid_glide = CameraGlide(self)

    @property
    def conversations(self) -> Conversations:
        """The conversations of its world."""
        if self._grid_talks is None:
            self._grid_talks = Conversations.of(world_node_above(self).world)
        return self._grid_talks

    @property
    def panel(self) -> PanelContainer:
        """The control that holds all the rest. Set its anchors and offsets to move the box."""
        return self._grid_panel.root

    @internal
    def grid_describe(self, reader: SceneReader) -> None:
        reader.talks = True

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_ENTER_TREE:
            for purpose in ("accept", "up", "down", "leave"):
                if action := getattr(self, f"{purpose}_action"):
                    ensure_action(action, "interact" if purpose == "accept" else purpose)
            self._grid_hooks = self.conversations.add_hook(
                on_start=lambda dialogue: self.opened.emit(dialogue.name),
                on_prompt=self._grid_show,
                on_event=lambda name: self.event_reached.emit(name),
                on_end=self._grid_close,
                on_sound=self._grid_sound,
                on_camera=self._grid_aim,
            )
            self.call_deferred("_grid_refresh")
        elif what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self.set_process_internal(self._grid_glide.step(self.get_process_delta_time()))
        elif what == Node.NOTIFICATION_TRANSLATION_CHANGED and self._grid_hooks is not None:
            self.call_deferred("_grid_refresh")
        elif what == Node.NOTIFICATION_EXIT_TREE and self._grid_hooks is not None:
            self._grid_hooks.unload()
            self._grid_glide.stop()
            self._grid_hooks = self._grid_talks = None
            self.panel.hide()

    def _input(self, event: InputEvent) -> None:
        panel = self._grid_panel
        if not (self.visible and panel.root.visible):
            self._grid_tilted.clear()
            return
        if isinstance(event, InputEventMouseButton):
            # Buttons take their own clicks. A line with none goes on at a click anywhere.
            left = event.button_index == MouseButton.MOUSE_BUTTON_LEFT
            if left and event.pressed and not panel.buttons:
                self._grid_choose(0)
                self.get_viewport().set_input_as_handled()
            return
        for purpose in ("accept", "up", "down", "leave"):
            own = getattr(self, f"{purpose}_action")
            actions = [own, "ui_cancel" if purpose == "leave" else f"ui_{purpose}"] if own else []
            if not (actions := [action for action in actions if event.is_action(action)]):
                continue
            # Or else the focused button would act on it a second time.
            self.get_viewport().set_input_as_handled()
            repeats = purpose in ("up", "down")
            pressed = any(event.is_action_pressed(action, repeats) for action in actions)
            if isinstance(event, InputEventJoypadMotion):
                pressed = self._grid_tilt(purpose, pressed)
            if pressed:
                self._grid_act(purpose)

    def _grid_tilt(self, purpose: str, leaning: bool) -> bool:
        """Whether a stick has only now come to lean. It reports every tremor."""
        fresh = leaning and purpose not in self._grid_tilted
        (self._grid_tilted.add if leaning else self._grid_tilted.discard)(purpose)
        return fresh

    def _grid_act(self, purpose: str) -> None:
        panel = self._grid_panel
        if purpose == "accept":
            self._grid_choose(panel.selected)
        elif purpose == "leave":
            self.conversations.leave()
        else:
            panel.select(panel.selected + (1 if purpose == "down" else -1))

    def _grid_choose(self, index: int) -> None:
        self.conversations.answer(index)

    def _grid_refresh(self) -> None:
        if self._grid_talks is not None and self._grid_talks.prompt is not None:
            self._grid_show(self._grid_talks.prompt)

    def _grid_show(self, prompt: Prompt) -> None:
        self.panel.theme = self.theme
        face = prompt.portrait and find_media(self.portraits_folder, prompt.portrait, PICTURES)
        face = face or self.speaker_portraits.get(prompt.speaker)
        self._grid_panel.show(prompt.translated(self.tr), face)

    def _grid_sound(self, name: str) -> None:
        self.sound_reached.emit(name)
        if self.sounds_folder and (stream := find_media(self.sounds_folder, name, SOUNDS)):
            play_sound(self, stream, self.sound_bus)

    def _grid_aim(self, target: object) -> None:
        if self.moves_camera:
            self._grid_glide.aim(target)
            self.set_process_internal(True)

    def _grid_close(self, dialogue: Dialogue) -> None:
        self.panel.hide()
        self.closed.emit(dialogue.name)
