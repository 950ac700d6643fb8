"""The three ways to draw a dynamic tile. Each owns a `body`, which a jump lifts."""

from typing import Any

from godot import (
    AnimatedSprite2D,
    Node,
    Node2D,
    PackedScene,
    Sprite2D,
    TileMapLayer,
    Vector2,
    Vector2i,
)

from ...grid import FaceDirection, degrade_face
from .tile_appearance import Look


class StillPicture:
    """A tile of an atlas, on a Sprite2D."""

    def __init__(self, layer: TileMapLayer) -> None:
        self.body = self.node = Sprite2D()
        self.body.set_region_enabled(True)
        self.body.set_region_filter_clip_enabled(True)
        self.body.set_light_mask(layer.get_light_mask())
        self._style: dict[str, Any] | None = None

    def show(self, look: Look | None, height: float) -> None:
        """Take on a look. A walk frame, which changes only the region, costs one call."""
        if look is None or look.style is None or look.region is None:
            self._style = None
            self.body.set_texture(None)
            return
        if look.style is not self._style:
            self._style = look.style
            for name, value in look.style.items():
                self.body.set(name, value)
            self.body.set_position(Vector2(0, height))
        self.body.set_region_rect(look.region)


class AnimatedPicture:
    """An animated tile. Only a TileMapLayer can play it in step with those that stay painted."""

    def __init__(self, layer: TileMapLayer) -> None:
        self.body, self.node = Node2D(), TileMapLayer()
        self.body.use_parent_material = self.node.use_parent_material = True
        self.node.tile_set, self.node.light_mask = layer.tile_set, layer.light_mask
        self.node.collision_enabled = self.node.navigation_enabled = False
        self.node.position = -self.node.map_to_local(Vector2i())
        self.body.add_child(self.node)

    def show(self, look: Look | None, height: float) -> None:
        """Take on a look."""
        source, x, y, alternative = (look and look.animated) or (-1, -1, -1, -1)
        self.node.set_cell(Vector2i(), source, Vector2i(x, y), alternative)


class ScenePicture:
    """An instance of a scene. An AnimatedSprite2D in it follows the tile's facing and walking."""

    def __init__(self, scene: PackedScene) -> None:
        self.scene = scene
        self.body, self.node = Node2D(), scene.instantiate()
        self.body.use_parent_material = True
        self.body.add_child(self.node)
        self._sprite = _animated_sprite(self.node)
        self._walk: str | None = None

    def walk(self, face: FaceDirection, backwards: bool) -> None:
        """Play the walk. One that is playing goes on, so the cycle spans steps."""
        self._walk = self._animation(face, "walk_{}", "{}", "walk")
        if self._walk is not None:
            self._sprite.play(self._walk, -1.0 if backwards else 1.0, backwards)

    def stand(self, face: FaceDirection) -> None:
        """Play the idle animation, or else hold the first frame of the walk."""
        self._walk = None
        if idle := self._animation(face, "idle_{}", "idle"):
            self._sprite.play(idle)
        elif walk := self._animation(face, "walk_{}", "{}", "walk"):
            self._sprite.set_animation(walk)
            self._sprite.stop()

    def is_walking(self) -> bool:
        """Whether the walk is still on, and no script has played something else since."""
        return bool(self._walk and self._sprite and self._sprite.get_animation() == self._walk)

    def _animation(self, face: FaceDirection, *patterns: str) -> str | None:
        frames = self._sprite.get_sprite_frames() if self._sprite else None
        if frames is None:
            return None
        ways = face.name.lower(), degrade_face(face).name.lower()
        names = (pattern.format(way) for pattern in patterns for way in ways)
        return next((name for name in names if frames.has_animation(name)), None)


Picture = StillPicture | AnimatedPicture | ScenePicture


def _animated_sprite(root: Node) -> Any:
    if isinstance(root, AnimatedSprite2D):
        return root
    return next(iter(root.find_children("*", "AnimatedSprite2D", True, False)), None)
