"""The node that shows and plays a stage file."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from godot import Engine, Node, Rect2, Rect2i, export, signal

from ..._data.words import quoted
from ..._unpromised import internal
from ...actors import BaseActor, Entity
from ...grid import FloorDefinition
from ...levels import BattleZone, EnemySpawn, LevelDefinition, StagePlay, find_stage
from ...levels._internal import (
    CELL_SIZE,
    WALL_RULES,
    WALLS,
    PlacedStage,
    grid_size,
    stage_paths,
    wall_layer,
)
from ...motion import RuleBook
from .._layers.floor_binding import LayerBinding
from .._layers.grid_layer import GridLayer
from .._layers.grid_world import GridLevel, LevelBinding
from .._layers.level_file import FileNode, FileRead
from .._layers.live_scene import LiveScene
from .._scenes.reader import SceneReader
from .._views.painted_cells import box_around
from .view import StageView


class StageLevel(FileNode, GridLevel):
    """A stage file as one floor. GridLayers below it are layers of that floor, as on any level.

    Its `file` is looked up from `res://` as by `find_stage`, so it shows the whitebox stage if none
    is found. With `playable` it adds a runner and its controls.

    When the file changes, the floor and those on it stay, and `play` is a new one whose battles
    begin afresh. Override `spawn_enemy` for a spawner that outlasts this.
    """

    battle_started = signal(zone=str)
    """The hero has entered a zone, or come back to it. Its enemies are there."""
    battle_won = signal(zone=str)
    """The last enemy of a zone is gone."""
    battle_interrupted = signal(zone=str)
    """The hero was taken out of a battle, as by a fall or by stairs."""

    cell_size = export(float, range=(0, 256, 1, "or_greater"))
    """The pixels of the stage to a cell. With 0, as on the first GridLayer below it, or 32."""
    enemy_tile = export(str)
    """The tile or face group of the default enemies of a grid hero. With none they are boxes."""
    archives = export(list[str])
    """Zip files and Godot packs in which the stage is looked for if there is no such file."""
    use_camera = export(bool, default=True, group="Camera")
    """Whether its own camera takes over while the hero is on it."""
    view_height = export(float, range=(0, 2160, 1, "or_greater"), group="Camera")
    """The pixels of the stage in the view's height; with 0, 720. Fewer if the bounds need it."""

    @export(bool)  # type: ignore[prop-decorator]
    @property
    def debug_overlay(self) -> bool:
        """Whether collisions, zones and spawns are drawn, in the editor too."""
        return self.grid_binding.shows_overlay

    @debug_overlay.setter
    def debug_overlay(self, shown: bool) -> None:
        self.grid_binding.show_overlay(shown)

    @cached_property
    @internal
    def grid_binding(self) -> StageBinding:
        return StageBinding(self)

    @property
    def definition(self) -> LevelDefinition | None:
        """The stage that it shows; None if it has no file, or that has always been wrong."""
        self.grid_file.begin()
        return self.grid_binding.definition

    @property
    def play(self) -> StagePlay:
        """The rules of its stage. Each reading of the file makes new ones, on the same floor."""
        if self.definition is None:
            raise LookupError(f"{self.name} has no stage: set its file, or mend that")
        play = self.grid_binding.start()
        assert play is not None
        return play

    @property
    def pixels_per_cell(self) -> float:
        """`cell_size`, or what stands in for it."""
        for member in () if self.cell_size else self.grid_binding.members():
            if isinstance(layer := member.node, GridLayer) and layer.tile_set is not None:
                return float(layer.tile_set.tile_size.x * layer.scale.x)
        return float(self.cell_size or CELL_SIZE)

    @property
    def view_rect(self) -> Rect2:
        """The pixels of the stage that are on screen."""
        view = self.grid_binding.view
        return Rect2() if view is None else view.rect()

    def spawn_enemy(
        self, play: StagePlay, zone: BattleZone, spawn: EnemySpawn
    ) -> BaseActor | Entity | None:
        """Override to make a game's own enemies, and to show them. It outlasts a reload."""
        return play.default_enemy(zone, spawn)

    def floor_rules(self) -> RuleBook:
        """As on any level, with the rule of the stage's walls."""
        return super().floor_rules() | WALL_RULES

    def reload(self) -> None:
        """Read the file again. The floor stays, with those on it; the battles begin anew."""
        super().reload()
        if self.is_node_ready():
            self.grid_binding.start()

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and self.definition is not None:
            self.grid_binding.start()

    @internal
    def grid_describe(self, reader: SceneReader) -> None:
        if (stage := self.definition) is not None:
            size, enemy = self.pixels_per_cell, self.grid_binding.enemy_num()
            reader.placed.append(PlacedStage(reader.heads[self], stage, size, enemy))


class StageBinding(LevelBinding):
    """What a `StageLevel` holds: its stage, the nodes that show it, and its play."""

    node: StageLevel
    patterns = "*.map"

    def __init__(self, node: StageLevel) -> None:
        super().__init__(node)
        self.definition: LevelDefinition | None = None
        self.view: StageView | None = None
        self.shows_overlay, self._shown = False, True

    def show_overlay(self, shown: bool) -> None:
        """Switch the debug overlay."""
        self.shows_overlay = shown
        if self.view is not None:
            self.view.overlay.visible = shown

    def set_up(self) -> None:
        self.node.grid_file.begin()
        if not Engine.is_editor_hint():
            super().set_up()

    def enemy_num(self) -> int:
        """The number of `enemy_tile`, or 0."""
        if not self.node.enemy_tile:
            return 0
        for member in self.members():
            if numbers := member.node.tiles.nums_of(self.node.enemy_tile):
                return numbers[0]
        raise LookupError(
            f"{self.node.name}: no layer below has a tile {quoted(self.node.enemy_tile)}"
        )

    def start(self) -> StagePlay | None:
        """The play of its stage, begun now if it has not been."""
        view, stage = self.view, self.definition
        if view is None or stage is None or Engine.is_editor_hint():
            return None
        realm = self.node.realm  # It may run the rules, which start the stage first.
        if view.play is not None:
            return view.play
        is_own = type(self.node).spawn_enemy is not StageLevel.spawn_enemy
        play = StagePlay(
            realm,
            stage,
            cell_size=self.node.pixels_per_cell,
            floor=self.node.floor,
            spawner=self.node.spawn_enemy if is_own else None,
            enemy_num=self.enemy_num(),
        )
        view.start(play, playable=self.node.playable)
        play.add_hook(
            on_battle_start=lambda _, zone: self.node.battle_started.emit(zone.id),
            on_battle_won=lambda _, zone: self.node.battle_won.emit(zone.id),
            on_battle_interrupted=lambda _, zone: self.node.battle_interrupted.emit(zone.id),
        )
        self.host().clock.followers[view] = None
        self._hook = play.world.add_hook(on_restore=view.cut)
        view.follow(play.world.now)
        return play

    def live_scene(self) -> LiveScene:
        if self.node.definition is not None:
            self.start()
        return super().live_scene()

    def _stop(self) -> None:
        view = self.view
        if view is not None and view.play is not None:
            play, view.play = view.play, None
            del self.host().clock.followers[view]
            self._hook.unload()
            play.close()

    def _read(self) -> LevelDefinition:
        stage = find_stage(self.node.file, root="res://", archives=tuple(self.node.archives))
        grid_size(stage, self.node.pixels_per_cell)
        return stage

    def check(self) -> None:
        self._read()

    def build(self) -> FileRead:
        stage = self.definition = self._read()
        view = self.view = StageView(self.node, stage)
        self._switch_body()
        paths = stage_paths(self.node.file, root="res://", archives=tuple(self.node.archives))
        return FileRead([*paths, *view.picture.paths], [*stage.warnings, *view.picture.warnings])

    def clear(self) -> None:
        self._stop()
        if self.view is not None:
            self.view.root.free()
        self.view = self.definition = None
        if self._floor is not None and WALLS in self._floor:
            self._floor[WALLS].clear()

    def vacate(self) -> None:
        """The floor outlasts the file, since painted layers and their actors are on it."""

    def _painted_box(self) -> Rect2i:
        stage = self.node.definition
        size = (0, 0) if stage is None else grid_size(stage, self.node.pixels_per_cell)
        return box_around([super()._painted_box(), Rect2i(0, 0, *size)])

    def define(
        self, members: list[LayerBinding], taken: set[str]
    ) -> tuple[FloorDefinition, list[list[str]]]:
        floor, names = super().define(members, taken | {WALLS})
        if WALLS not in taken and (stage := self.node.definition) is not None:
            floor = replace(
                floor, layers=(wall_layer(stage, self.node.pixels_per_cell), *floor.layers)
            )
        return floor, names

    def reveal(self, shown: bool) -> None:
        super().reveal(shown)
        self._shown = shown
        self._switch_body()

    def _switch_body(self) -> None:
        # Floors lie on top of each other, so a hidden one must not stop the bodies of another.
        if self.view is not None:
            mode = Node.PROCESS_MODE_INHERIT if self._shown else Node.PROCESS_MODE_DISABLED
            self.view.body.process_mode = mode

    def tear_down(self) -> None:
        self._stop()
        super().tear_down()
