"""The node that darkens what is out of sight, and hides what was never seen."""

from __future__ import annotations

from godot import Color, Engine, Node, Node2D, export

from ..._unpromised import internal
from ...levels._internal import PlacedFog
from ...motion import Fog
from .._layers.floor_binding import FloorBinding
from .._layers.world_host import host_above, raising_once, world_node_above
from .._scenes.reader import SceneReader
from .veil import Veil


class FogNode(Node2D):
    """Draws the fog of the world that it lies in, over every painted floor.

    Where the node itself stands does not matter. Hiding it shows everything.
    """

    radius = export(float, default=8.0, range=(0, 40, 0.5, "or_greater"))
    """How many cells far the hero sees at first. Afterwards, set `fog.radius`."""
    unseen_color = export(Color, default=Color(0, 0, 0, 1))
    """What covers the cells that were never in sight."""
    remembered_color = export(Color, default=Color(0, 0, 0, 0.6))
    """What covers those that were, and are not now."""
    hides_walkers = export(bool, default=True)
    """Whether walkers are drawn only while they are in sight."""

    def __init__(self) -> None:
        super().__init__()
        self._grid_fog: Fog | None = None
        self._grid_veils: dict[FloorBinding, Veil] = {}

    @property
    def fog(self) -> Fog:
        """What is seen and remembered."""
        if self._grid_fog is None:
            self._grid_fog = PlacedFog(self.radius).fog_of(world_node_above(self).realm)
        return self._grid_fog

    @internal
    def grid_describe(self, reader: SceneReader) -> None:
        reader.placed.append(PlacedFog(self.radius))

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_INTERNAL_PROCESS:
            self._grid_show()
        elif Engine.is_editor_hint():
            return
        elif what == Node.NOTIFICATION_READY:
            with raising_once(self):
                self._grid_fog = self.fog
                # After the world's clock, so that it shows this frame's steps.
                self.process_priority = self.process_priority or 1000
                self.set_process_internal(True)
        elif what == Node.NOTIFICATION_EXIT_TREE:
            while self._grid_veils:
                self._grid_veils.popitem()[1].close()

    def _grid_show(self) -> None:
        host, veils = host_above(self), self._grid_veils
        heads = [it for it in host.floors if isinstance(it, FloorBinding) and self.visible]
        for head, veil in tuple(veils.items()):
            if head not in heads or not veil.suits(head.floor()):
                veils.pop(head).close()
        for head in heads:
            if head not in veils:
                layers = (layer for member in head.members() for layer in member.surfaces())
                if (layer := next((it for it in layers if it.tile_set), None)) is None:
                    continue
                veils[head] = Veil(layer, head.floor(), self.fog)
            veils[head].show(self.unseen_color, self.remembered_color)
            veils[head].hide_walkers(host.figures, self.hides_walkers)
