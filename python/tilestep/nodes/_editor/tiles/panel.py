"""The Tile Rules panel."""

from __future__ import annotations

import re
from collections.abc import Callable

from godot import (
    Control,
    EditorDock,
    HBoxContainer,
    HSplitContainer,
    LineEdit,
    ScrollContainer,
    TabContainer,
    TextServer,
    TileMapLayer,
    VBoxContainer,
    Vector2,
)

from ...._data.words import counted
from ....grid import FaceDirection
from ....world import DataError
from ..._layers.level_file import FileNode
from ..._views.tile_table import Place, TileTable, tell_place
from ..rule_words import word_of
from ..scene import FILES, ShownFloor
from ..widgets import box, icon, label, scaled
from .draft import Draft, Refusal
from .figure_form import FACES, WALK, FigureForm
from .palette import Palette
from .rule_form import RuleForm, text_field
from .undoable import FileHistory

_FACING = re.compile(r"_(down|up|left|right)$")


class TilePanel:
    """Sets the name, rule, faces and walk frames of the current layer's tiles.

    Each edit is written to the layer's `tiles_file` or `rules_file` at once, as one action of the
    editor's undo. `changed` is called after that, and must lead to a new `show`.
    """

    def __init__(self, changed: Callable[[], None]) -> None:
        self._floor: ShownFloor | None = None
        self._layer: TileMapLayer | None = None
        self._place: Place | None = None
        self._problem = ""
        self._files = FileHistory(changed)
        self._palette = Palette(self._click)
        self._rule = RuleForm(self._set_rule)
        self._figure = FigureForm(
            self._tell, self._rename_group, self._clear_face, self._drop_frame
        )
        tip = "What nodes, rules and scripts call this tile."
        self._name = text_field("none", tip, self._rename)
        self._name.name = "tile_name"
        self._filter, self._status = LineEdit(), label("")
        self._filter.placeholder_text, self._filter.right_icon = (
            "Filter by name or rule",
            icon("Search"),
        )
        self._filter.text_changed.connect(lambda _: self._update())
        self._status.name, self._status.autowrap_mode = "status", TextServer.AUTOWRAP_WORD_SMART
        self._status.max_lines_visible = 2
        self._status.custom_minimum_size = Vector2(scaled(200), 0)
        self._form = self._pages()
        self.dock = self._make_dock()

    def show(self, floor: ShownFloor | None, layer: TileMapLayer | None) -> None:
        """Take up a layer as it is now."""
        if not (layer and self._layer and layer.tile_set is self._layer.tile_set):
            self._place, self._problem = None, ""
            self._figure.pick(None)
        self._floor, self._layer = floor, layer
        self._update()

    def choose(self, place: Place) -> None:
        """Open on one tile of the layer."""
        self._place, self._problem, self._filter.text = place, "", ""
        self.dock.make_visible()
        self._figure.pick(None)
        self._update()
        self._palette.reveal()

    def _pages(self) -> VBoxContainer:
        tabs = TabContainer()
        pages = {
            "Walking": self._rule.walking,
            "Triggers and Stairs": self._rule.events,
            "Faces and Frames": self._figure.control,
        }
        for title, page in pages.items():
            page.name = title
            tabs.add_child(page)
        tabs.theme_type_variation = "TabContainerOdd"
        tabs.tab_changed.connect(lambda _: self._figure.pick(None))
        tabs.size_flags_vertical = Control.SIZE_EXPAND_FILL
        form = box(VBoxContainer, box(HBoxContainer, label("Name"), self._name), tabs)
        form.size_flags_horizontal = form.size_flags_vertical = Control.SIZE_EXPAND_FILL
        return form

    def _make_dock(self) -> EditorDock:
        dock, split, scroll = EditorDock(), HSplitContainer(), ScrollContainer()
        dock.name, dock.title, dock.icon_name = "TileRules", "Tile Rules", "TileSet"
        dock.default_slot, dock.layout_key = EditorDock.DOCK_SLOT_BOTTOM, "tilestep_tile_rules"
        dock.available_layouts = EditorDock.DOCK_LAYOUT_HORIZONTAL | EditorDock.DOCK_LAYOUT_FLOATING
        tiles = box(VBoxContainer, self._filter, self._palette.control)
        scroll.add_child(self._form)
        scroll.custom_minimum_size = Vector2(0, scaled(200))
        for part, share in ((tiles, 1), (scroll, 2)):
            part.size_flags_horizontal, part.size_flags_stretch_ratio = (
                Control.SIZE_EXPAND_FILL,
                share,
            )
            split.add_child(part)
        split.size_flags_vertical = Control.SIZE_EXPAND_FILL
        dock.add_child(box(VBoxContainer, split, self._status))
        dock.add_child(self._files)
        dock.visibility_changed.connect(self._update)
        return dock

    def _table(self) -> TileTable | None:
        floor, layer = self._floor, self._layer
        if (
            floor
            and layer
            and floor.head
            and floor.is_sound
            and not isinstance(floor.head, FileNode)
        ):
            return floor.table(layer)
        return None

    def _update(self) -> None:
        if not self.dock.is_visible_in_tree():
            return
        table, floor, layer = self._table(), self._floor, self._layer
        self._palette.control.visible = self._filter.visible = table is not None
        self._form.visible = False
        if table is not None and floor and layer:
            self._palette.show(layer, table, floor.level.rules, self._filter.text.strip())
            if self._palette.picture_of(self._place) is None:
                self._place = None
            self._palette.mark(self._place)
            if self._place is not None:
                self._show_tile(floor, table, table.num_at(self._place))
        self._tell()

    def _show_tile(self, floor: ShownFloor, table: TileTable, num: int) -> None:
        self._form.visible, self._name.text = True, table.name_of(num) or ""
        self._rule.show(floor.level.rules.rule_of(num), floor.level.floor.board.sides)
        faces = {
            face: self._palette.picture_of(table.place_of(it)) for face, it in self._faces().items()
        }
        frames = [self._palette.picture_of(it) for it in self._frames()]
        self._figure.show(table.group_of(num) or "", faces, frames)

    def _tell(self) -> None:
        self._status.text = self._status.tooltip_text = self._problem or self._advice()
        is_wrong = self._problem or (self._floor is not None and self._floor.faults)
        colour = ("error_color", "Editor") if is_wrong else ("font_color", "Label")
        self._status.add_theme_color_override("font_color", self._filter.get_theme_color(*colour))

    def _advice(self) -> str:
        floor, layer, table, picking = self._floor, self._layer, self._table(), self._figure.picking
        if floor and isinstance(floor.head, FileNode):
            return "The tiles and rules of this level come from its file."
        if floor and floor.faults and not floor.is_sound:
            return f"Mend this first: {floor.faults[0]}"
        if not (floor and layer and table):
            return "Select a GridLayer that has a Tile Set."
        if self._place is None:
            return f"Click a tile of {layer.name} to set its name, rule and faces."
        if picking is WALK:
            return (
                "Click the frames of its walk, in their order. Press Add again when you have done."
            )
        if picking is not None:
            return f"Click the tile that faces {word_of(picking)}."
        name = table.name_of(table.num_at(self._place)) or ""
        variants = len({it for it in table.nums_of(name) if table.name_of(it) == name})
        shared = (
            f" The rule holds for {counted(variants, 'tile')} of this name." if variants > 1 else ""
        )
        files = " and ".join(filter(None, (floor.file_of(layer, export) for export in FILES)))
        return (
            f"This is {tell_place(self._place)}.{shared} Edits go into {files or 'new YAML files'}."
        )

    def _faces(self) -> dict[FaceDirection, int]:
        if (table := self._table()) is None or self._place is None:
            return {}
        name = table.group_of(table.num_at(self._place))
        return next((dict(group.faces) for group in table.faces if group.name == name), {})

    def _frames(self) -> list[Place]:
        if (table := self._table()) is None or self._place is None:
            return []
        return list(filter(None, map(table.place_of, table.walk_of(table.num_at(self._place)))))

    def _edit(self, action: str, change: Callable[[Draft, Place], None]) -> None:
        floor, layer, place = self._floor, self._layer, self._place
        if self._table() is None or floor is None or layer is None or place is None:
            return
        self._problem = ""
        try:
            change(draft := Draft(floor, layer), place)
            self._files.commit(action, draft, floor.head, layer.tile_set)
        except Refusal as error:
            self._problem = str(error)
        except DataError as error:
            self._problem = f"That was not done: {error.faults[0].cause}"
        except OSError as error:
            self._problem = f"Cannot write {error.filename}: {error.strerror}."
        self._update()

    def _click(self, place: Place) -> None:
        face, table = self._figure.picking, self._table()
        if face is None or table is None or self._place is None:
            self._place, self._problem = place, ""
            self._update()
        elif face is WALK:
            self._edit("Add Walk Frame", lambda it, own: it.set_walk(own, [*self._frames(), place]))
        else:
            self._set_face(table, self._place, face, place)

    def _set_face(self, table: TileTable, own: Place, face: FaceDirection, place: Place) -> None:
        num, faces = table.num_at(own), self._faces()
        named = _FACING.sub("", table.name_of(num) or "")
        group = table.group_of(num) or self._figure.group.text.strip() or named
        group = group or f"figure_{len(table.faces) + 1}"

        def change(draft: Draft, own: Place) -> None:
            is_new = all(it.name != group for it in table.faces)
            if is_new and place != own and face is not FaceDirection.DOWN:
                draft.set_face(group, FaceDirection.DOWN, own)
            draft.set_face(group, face, place)

        self._edit("Set Tile Face", change)
        if not self._problem:
            if not self._faces() or faces.get(face) == num:  # Stay with the group.
                self._place = place
            faces = self._faces()
            self._figure.pick(next((it for it in FACES if it not in faces), None))
            self._update()

    def _clear_face(self, face: FaceDirection) -> None:
        if face in self._faces():
            group = self._figure.group.text
            self._edit("Remove Tile Face", lambda it, _: it.set_face(group, face, None))

    def _drop_frame(self, index: int) -> None:
        frames = [it for at, it in enumerate(self._frames()) if at != index]
        self._edit("Remove Walk Frame", lambda it, own: it.set_walk(own, frames))

    def _set_rule(self) -> None:
        self._edit("Set Tile Rule", lambda it, own: it.set_rule(own, self._rule.rule()))

    def _rename(self) -> None:
        table, name = self._table(), self._name.text.strip()
        if table and self._place and name != (table.name_of(table.num_at(self._place)) or ""):
            self._edit("Name Tile", lambda it, own: it.rename(own, name))

    def _rename_group(self) -> None:
        table, name = self._table(), self._figure.group.text.strip()
        old = table and self._place and table.group_of(table.num_at(self._place))
        if old and name != old:
            self._edit("Name Face Group", lambda it, _: it.rename_group(str(old), name))
