from godot import Sprite2D, Vector2, exposed

GRAVITY = 500.0
WIDTH = 800.0
HEIGHT = 600.0


@exposed
class Bunny(Sprite2D):
    def __init__(self):
        self.velocity = Vector2(170, 50)

    def _process(self, delta):
        velocity = self.velocity
        place = self.position + velocity * delta
        velocity.y += GRAVITY * delta
        if place.x < 0.0 or place.x > WIDTH:
            velocity.x = -velocity.x
        if place.y > HEIGHT:
            velocity.y = -0.85 * abs(velocity.y)
        self.position = place
