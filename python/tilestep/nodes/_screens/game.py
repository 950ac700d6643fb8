"""The world that the screens are about, as they read it. Reading adds no part to its state."""

from __future__ import annotations

from functools import cached_property
from typing import Any, TypeVar

from godot import AtlasTexture, Node, Rect2, Texture2D, TileSetAtlasSource, Vector2i

from ...actors import Conversations, Inventory
from ...actors._internal import actor_on
from ...motion import Realm
from ...stories import Item, Stories
from .._actors.story_media import find_media
from .._history.grid_history import GridHistory
from .._layers.floor_binding import PaintedNode
from .._layers.world_host import WorldNode
from .._ui.media import PICTURES

T = TypeVar("T")


def nodes_in(root: Node, kind: type[T]) -> list[T]:
    """Those of a class, among a node and all below it."""
    return [it for it in (root, *root.find_children("*", "", True, False)) if isinstance(it, kind)]


def in_words(name: str) -> str:
    """A name such as `red_key`, as a player is shown it."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


class Game:
    """The world of the node that owns one."""

    def __init__(self, node: WorldNode) -> None:
        self.node, self.world = node, node.world
        self._player: Any = None
        self._tiles: dict[str, Texture2D | None] = {}

    @cached_property
    def history(self) -> GridHistory | None:
        """What saves and undoes it."""
        return next(iter(nodes_in(self.node, GridHistory)), None)

    @property
    def stories(self) -> Stories | None:
        """Its stories, if it has any."""
        return self.world.part(Stories)

    @property
    def is_watched(self) -> bool:
        """Whether a recording plays it."""
        return self.history is not None and self.history.playback is not None

    @property
    def is_talking(self) -> bool:
        """Whether a conversation or a story has the player."""
        talks, stories = self.world.part(Conversations), self.stories
        return bool((talks and talks.active) or (stories and stories.busy))

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self.history is not None and self.history.undo.can_undo

    @property
    def floor(self) -> str:
        """The name of the hero's floor."""
        realm = Realm.of(self.world)
        return realm.hero.terrain.floor.name if realm and realm.hero else ""

    @property
    def player(self) -> Any:
        """The hero's actor, if he has one."""
        realm = Realm.of(self.world)
        if realm is None or realm.hero is None:
            return None
        entity = self._player and self._player.entity
        if not entity or entity.removed or entity.tile is not realm.hero.tile:
            self._player = actor_on(realm.hero)
        return self._player

    @property
    def health(self) -> tuple[int, int] | None:
        """The hero's hit points, now and at most."""
        player = self.player
        return (player.hp, player.max_hp) if hasattr(player, "max_hp") else None

    @property
    def bag(self) -> Inventory | None:
        """What the hero carries, if the game has items at all."""
        for holder in (self.player, self.world.get_state("bag")):
            if isinstance(inventory := getattr(holder, "inventory", None), Inventory):
                return inventory
        return None

    def item(self, name: str) -> Item:
        """An item's row, with a name and a picture even if the table gives none."""
        row = (self.stories and self.stories.items.get(name)) or Item()
        return Item(row.name or in_words(name), row.picture, row.description, row.stack, row.use)

    def picture(self, item: str, folder: str) -> Texture2D | None:
        """The tile or file that an item's row names, or else the tile of the item's own name."""
        named = self.item(item).picture
        if (name := named or item) not in self._tiles:
            found = self._tile(name)
            self._tiles[name] = found or (find_media(folder, named, PICTURES) if named else None)
        return self._tiles[name]

    def _tile(self, name: str) -> Texture2D | None:
        for layer in nodes_in(self.node, PaintedNode):
            for num in layer.tiles.nums_of(name)[:1]:
                place, tile_set = layer.tiles.place_of(num), layer.get("tile_set")
                source = place and tile_set.get_source(place[0])
                if place and isinstance(source, TileSetAtlasSource):
                    picture = AtlasTexture()
                    picture.atlas, picture.filter_clip = source.texture, True
                    picture.region = Rect2(source.get_tile_texture_region(Vector2i(*place[1:3])))
                    return picture
        return None
