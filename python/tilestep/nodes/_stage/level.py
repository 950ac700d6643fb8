"""The node that shows and plays a stage file."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from godot import Engine, Node, Rect2, Rect2i, export, signal

from ..._data.words import quoted
from ...actors import BaseActor, Entity
from ...grid import FloorDefinition
from ...levels._stage.battle_enemies import spawn_enemy
from ...levels._stage.definition import BattleZone, EnemySpawn, LevelDefinition
from ...levels._stage.ground import WALL_RULES, WALLS, grid_size, wall_layer
from ...levels._stage.lookup import find_stage, stage_paths
from ...levels._stage.play import CELL_SIZE, StagePlay
from ...motion import RuleBook
from .._layers.grid_layer import GridLayer
from .._layers.grid_level import GridLevel
from .._layers.level_file import FileRead, FromFile
from .._views.painted_cells import box_around
from .view import StageView

if TYPE_CHECKING:
    from .._layers.layer_binding import Painted


class StageLevel(FromFile, GridLevel):
    """A stage as one floor. GridLayers below it are layers of that floor, as on any level."""

    battle_started = signal(zone=str)
    """The hero has entered a zone, or come back to it. Its enemies are there."""
    battle_won = signal(zone=str)
    """The last enemy of a zone is gone."""
    battle_interrupted = signal(zone=str)
    """The hero was taken out of a battle, as by a fall or by stairs."""

    cell_size = export(float, range=(0, 256, 1, "or_greater"))
    """The pixels of the stage to a cell. With 0, as on the first GridLayer below it, or 32."""
    enemy_tile = export(str)
    """The tile, or face group, that shows the default enemies of a hero on the grid."""
    archives = export(list[str])
    """Zip files in which the stage is looked for if there is no such file."""
    use_camera = export(bool, default=True, group="Camera")
    """Whether its own camera takes over while the hero is on it."""
    view_height = export(float, range=(0, 2160, 1, "or_greater"), group="Camera")
    """The pixels of the stage in the view's height; with 0, 720. Fewer if the bounds need it."""

    @export(bool)  # type: ignore[prop-decorator]
    @property
    def debug_overlay(self) -> bool:
        """Whether collisions, zones and spawns are drawn."""
        return self._stage_debug

    @debug_overlay.setter
    def debug_overlay(self, shown: bool) -> None:
        self._stage_debug = shown
        if self._stage_view is not None:
            self._stage_view.overlay.visible = shown

    _file_filter = "*.map"
    _stage_debug = False
    _stage_shown = True
    _stage_definition: LevelDefinition | None = None
    _stage_view: StageView | None = None

    @property
    def definition(self) -> LevelDefinition | None:
        """The stage that it shows; None if it has no file, or that has always been wrong."""
        if not self._file_begun:
            self.reload()
        return self._stage_definition

    @property
    def play(self) -> StagePlay:
        """The rules of its stage. Each reading of the file makes new ones, on the same floor."""
        if self.definition is None:
            raise LookupError(f"{self.name} has no stage: set its file, or mend that")
        self._stage_start()
        assert self._stage_view is not None and self._stage_view.play is not None
        return self._stage_view.play

    @property
    def pixels_per_cell(self) -> float:
        """`cell_size`, or what stands in for it."""
        for layer in () if self.cell_size else self._grid_members():
            if isinstance(layer, GridLayer) and layer.tile_set is not None:
                return float(layer.tile_set.tile_size.x * layer.scale.x)
        return float(self.cell_size or CELL_SIZE)

    @property
    def _stage_enemy_num(self) -> int:
        """The number of `enemy_tile`, or 0."""
        if not self.enemy_tile:
            return 0
        for member in self._grid_members():
            if numbers := member.tiles.nums_of(self.enemy_tile):
                return numbers[0]
        raise LookupError(f"{self.name}: no layer below has a tile {quoted(self.enemy_tile)}")

    @property
    def view_rect(self) -> Rect2:
        """The pixels of the stage that are on screen."""
        return Rect2() if self._stage_view is None else self._stage_view.rect()

    def spawn_enemy(
        self, play: StagePlay, zone: BattleZone, spawn: EnemySpawn
    ) -> BaseActor | Entity | None:
        """Override to make a game's own enemies, and to show them. It outlasts a reload."""
        return spawn_enemy(play, zone, spawn)

    def floor_rules(self) -> RuleBook:
        """As on any level, with the rule of the stage's walls."""
        return super().floor_rules() | WALL_RULES

    def reload(self) -> None:
        """Read the file again. The floor stays, with those on it; the battles begin anew."""
        super().reload()
        if self.is_node_ready():
            self._stage_start()

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_READY and self.definition is not None:
            self._stage_start()

    def _stage_start(self) -> None:
        view, stage = self._stage_view, self._stage_definition
        if view is None or stage is None or Engine.is_editor_hint():
            return
        realm = self.realm  # It may run the rules, which start the stage first.
        if view.play is not None:
            return
        is_own = type(self).spawn_enemy is not StageLevel.spawn_enemy
        play = StagePlay(
            realm,
            stage,
            cell_size=self.pixels_per_cell,
            floor=self.floor,
            spawner=self.spawn_enemy if is_own else None,
            enemy_num=self._stage_enemy_num,
        )
        view.start(play, playable=self.playable)
        play.add_hook(
            on_battle_start=lambda _, zone: self.battle_started.emit(zone.id),
            on_battle_won=lambda _, zone: self.battle_won.emit(zone.id),
            on_battle_interrupted=lambda _, zone: self.battle_interrupted.emit(zone.id),
        )
        self._grid_find_clock().followers[view] = None
        self._stage_hook = play.world.add_hook(on_restore=view.cut)
        view.follow(play.world.now)

    def _stage_toggle_overlay(self: Any) -> None:
        self.debug_overlay = not self._stage_debug

    def _stage_stop(self) -> None:
        view = self._stage_view
        if view is not None and view.play is not None:
            play, view.play = view.play, None
            del self._grid_find_clock().followers[view]
            self._stage_hook.unload()
            play.close()

    def _stage_read(self) -> LevelDefinition:
        stage = find_stage(self.file, root="res://", archives=tuple(self.archives))
        grid_size(stage, self.pixels_per_cell)
        return stage

    def _file_check(self) -> None:
        self._stage_read()

    def _file_build(self) -> FileRead:
        stage = self._stage_definition = self._stage_read()
        view = self._stage_view = StageView(self, stage)
        self._stage_switch_body()
        paths = stage_paths(self.file, root="res://", archives=tuple(self.archives))
        return FileRead([*paths, *view.picture.paths], [*stage.warnings, *view.picture.warnings])

    def _file_clear(self) -> None:
        self._stage_stop()
        if self._stage_view is not None:
            self._stage_view.root.free()
        self._stage_view = self._stage_definition = None
        if self._grid_floor is not None and WALLS in self._grid_floor:
            self._grid_floor[WALLS].clear()

    def _file_leave_world(self) -> None:
        """The floor outlasts the file, since painted layers and their actors are on it."""

    def _grid_painted_box(self) -> Rect2i:
        stage = self.definition
        size = (0, 0) if stage is None else grid_size(stage, self.pixels_per_cell)
        return box_around([super()._grid_painted_box(), Rect2i(0, 0, *size)])

    def _grid_define(
        self, members: list[Painted], taken: set[str]
    ) -> tuple[FloorDefinition, list[list[str]]]:
        floor, names = super()._grid_define(members, taken | {WALLS})
        if WALLS not in taken and (stage := self.definition) is not None:
            floor = replace(floor, layers=(wall_layer(stage, self.pixels_per_cell), *floor.layers))
        return floor, names

    def _grid_reveal(self, shown: bool) -> None:
        super()._grid_reveal(shown)
        self._stage_shown = shown
        self._stage_switch_body()

    def _stage_switch_body(self) -> None:
        # Floors lie on top of each other, so a hidden one must not stop the bodies of another.
        if self._stage_view is not None:
            mode = Node.PROCESS_MODE_INHERIT if self._stage_shown else Node.PROCESS_MODE_DISABLED
            self._stage_view.body.process_mode = mode

    def _grid_tear_down(self) -> None:
        self._stage_stop()
        super()._grid_tear_down()
