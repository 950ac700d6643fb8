"""What drifts in the air of a floor: dust, snow, sparks or spores."""

from godot import Color, CPUParticles2D, Vector2, export, exposed


@exposed
class Motes(CPUParticles2D):
    """A child of the camera, so that they are made only where they can be seen."""

    colors = export(dict[str, Color])
    """By the floor's name. A floor that is not listed has none."""
    winds = export(dict[str, Vector2])
    """By the floor's name: what is added to their velocity each second."""

    def enter(self, floor: str) -> None:
        """Fill the air of another floor."""
        self.color = self.colors.get(floor, Color.TRANSPARENT)
        self.gravity = self.winds.get(floor, Vector2())
        self.restart()
