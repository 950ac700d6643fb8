"""The tiles of a layer, as pictures to click."""

from __future__ import annotations

from collections.abc import Callable

from godot import (
    AtlasTexture,
    CanvasItem,
    Control,
    ItemList,
    Texture2D,
    TileMapLayer,
    Vector2,
    Vector2i,
)

from ....motion import RuleBook
from ..._views.tile_appearance import Looks
from ..._views.tile_table import Place, TileTable, tell_place
from ..rule_words import describe
from ..widgets import icon, scaled


class Palette:
    """Lists them in the order of their atlases. `clicked` gets the place of one."""

    def __init__(self, clicked: Callable[[Place], None]) -> None:
        self.places: list[Place] = []
        self._table: TileTable | None = None
        self._pictures: dict[Place, Texture2D] = {}
        items = self.control = ItemList()
        items.name, items.max_columns, items.allow_reselect = "Tiles", 0, True
        items.fixed_icon_size = Vector2i.ONE * round(scaled(32))
        items.icon_mode, items.texture_filter = (
            ItemList.ICON_MODE_TOP,
            CanvasItem.TEXTURE_FILTER_NEAREST,
        )
        items.size_flags_horizontal = items.size_flags_vertical = Control.SIZE_EXPAND_FILL
        items.custom_minimum_size = Vector2(scaled(130), scaled(100))
        items.item_selected.connect(lambda index: clicked(self.places[index]))

    def show(self, layer: TileMapLayer, table: TileTable, rules: RuleBook, word: str) -> None:
        """List the tiles whose name or rule holds a word."""
        items, places = self.control, table.numbered_places()
        is_new = table is not self._table
        if is_new:
            looks, self._table, self._pictures = Looks(layer, table), table, {}
            for num, place in places.items():
                if (look := looks[num]) is not None:
                    self._pictures[place] = _picture((look.style or {}).get("texture"), look.region)
        tips = {}
        for num, place in sorted(
            places.items(), key=lambda it: (it[1][0], it[1][2], it[1][1], it[1][3])
        ):
            words = table.name_of(num), table.group_of(num), describe(rules.rule_of(num))
            if place in self._pictures and word.lower() in " ".join(filter(None, words)).lower():
                tips[place] = f"{words[0] or tell_place(place)}\n{words[2]}".strip()
        if list(tips) != self.places:
            self.places, is_new = list(tips), True
            items.item_count = len(tips)
        for index, (place, tip) in enumerate(tips.items()):
            items.set_item_tooltip(index, tip)
            if is_new:
                items.set_item_icon(index, self._pictures[place])

    def picture_of(self, place: Place | None) -> Texture2D | None:
        """A tile's picture, flipped or not."""
        return None if place is None else self._pictures.get((*place[:3], place[3] % 4096))

    def reveal(self) -> None:
        """Scroll to the chosen tile, once a panel that has just opened is laid out."""
        wait = self.control.get_tree().create_timer(0.1)
        wait.timeout.connect(self.control.ensure_current_is_visible)

    def mark(self, place: Place | None) -> None:
        """Show which tile is chosen."""
        self.control.deselect_all()
        if place is not None and place in self.places:
            self.control.select(self.places.index(place))


def _picture(texture: Texture2D | None, region: object) -> Texture2D:
    if texture is None:
        return icon("PackedScene")
    picture = AtlasTexture()
    picture.atlas = texture
    picture.set("region", region)
    return picture
