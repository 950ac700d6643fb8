extends Node2D
## Colliding walkers as most GDScript users write them: a sprite each, and a tween for each step.

const CELL := 16.0
const STEP := 0.2

var steps := 0
var tries := 0

var _side: int
var _taken := PackedByteArray()
var _to := PackedInt32Array()
var _offsets := PackedInt32Array()
var _sprites: Array[Sprite2D] = []


func lay_out(side: int) -> void:
	_side = side + 2
	_offsets = PackedInt32Array([1, -1, _side, -_side])
	_taken.resize(_side * _side)
	for i in _side:
		for rim: int in [i, i * _side, i * _side + _side - 1, _side * (_side - 1) + i]:
			_taken[rim] = 1


func populate(count: int) -> void:
	var texture := PlaceholderTexture2D.new()
	while _to.size() < count:
		var cell := randi() % _taken.size()
		if _taken[cell] == 0:
			_taken[cell] = 1
			var sprite := Sprite2D.new()
			sprite.texture = texture
			sprite.position = _position_of(cell)
			add_child(sprite)
			sprite.create_tween().tween_callback(_step.bind(_to.size(), cell)).set_delay(randf() * STEP)
			_sprites.append(sprite)
			_to.append(cell)


func counts() -> Array[int]:
	return [tries, steps]


func cells() -> PackedInt32Array:
	return _to


func _position_of(cell: int) -> Vector2:
	@warning_ignore("integer_division")
	return Vector2(cell % _side, cell / _side) * CELL


func _step(i: int, left: int) -> void:
	var cell := _to[i]
	if left != cell:
		_taken[left] = 0
	tries += 1
	var target := cell + _offsets[randi() & 3]
	var tween := _sprites[i].create_tween()
	if _taken[target] == 0:
		_taken[target] = 1
		_to[i] = target
		steps += 1
		tween.tween_property(_sprites[i], ^"position", _position_of(target), STEP)
	else:
		tween.tween_interval(STEP)
	tween.finished.connect(_step.bind(i, cell))
