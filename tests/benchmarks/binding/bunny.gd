extends Sprite2D

const GRAVITY := 500.0
const WIDTH := 800.0
const HEIGHT := 600.0

var velocity := Vector2(170, 50)


func _process(delta: float) -> void:
	var place := position + velocity * delta
	velocity.y += GRAVITY * delta
	if place.x < 0.0 or place.x > WIDTH:
		velocity.x = -velocity.x
	if place.y > HEIGHT:
		velocity.y = -0.85 * absf(velocity.y)
	position = place
