extends Node2D
## Colliding walkers on plans, with a sprite and a tween each. A twelfth of them step in each frame,
## and only those whose walk frame is due are touched.

const FRAMES_A_STEP := 12
const SECONDS_A_STEP := 0.2
const CELL := 16.0
## A row of the atlas for each direction: standing, and then three walk frames.
const COLUMNS := 4

var total := 0
var on_step_end: Callable

var _sprites: Array[Sprite2D] = []
var _plans := PackedByteArray()
var _cells := PackedInt32Array()
var _left := PackedInt32Array()
var _rows := PackedInt32Array()
var _places := PackedVector2Array()
var _taken := PackedByteArray()
var _offsets := PackedInt32Array()
var _ways := PackedVector2Array([Vector2.ZERO, Vector2.LEFT, Vector2.UP, Vector2.RIGHT, Vector2.DOWN])
var _side := 0
var _steps := 0
var _frame := 0
var _texture: Texture2D


func set_up(side: int, steps: int, texture: Texture2D, hooked: bool) -> void:
	# A rim of taken cells saves the test for the map's edge.
	_side = side + 2
	_steps = steps
	_texture = texture
	_offsets = PackedInt32Array([0, -1, -_side, 1, _side])
	_taken.resize(_side * _side)
	for i in _side:
		for rim: int in [i, i * _side, i * _side + _side - 1, _side * (_side - 1) + i]:
			_taken[rim] = 1
	for way in _ways.size():
		_ways[way] *= CELL
	if hooked:
		on_step_end = _add_up


func add(at: Vector2i, plan: PackedByteArray) -> void:
	var cell := (at.y + 1) * _side + at.x + 1
	_taken[cell] = 1
	_cells.append(cell)
	_left.append(cell)
	_rows.append(0)
	_plans.append_array(plan)
	_places.append((Vector2(at) + Vector2(0.5, 0.5)) * CELL)
	_add_picture(_places[-1])


func places() -> PackedVector2Array:
	return PackedVector2Array(_sprites.map(func(sprite: Sprite2D) -> Vector2: return sprite.position))


func _add_picture(place: Vector2) -> void:
	var sprite := Sprite2D.new()
	sprite.texture = _texture
	sprite.hframes = COLUMNS
	sprite.vframes = 4
	sprite.position = place
	_sprites.append(sprite)
	add_child(sprite)


func _process(_delta: float) -> void:
	var sprites := _sprites
	var rows := _rows
	for i in _step():
		sprites[i].frame = rows[i] + 1
		create_tween().tween_property(sprites[i], ^"position", _places[i], SECONDS_A_STEP)
	for column in range(2, COLUMNS):
		for i in range((_frame + 16 - 4 * column) % FRAMES_A_STEP, rows.size(), FRAMES_A_STEP):
			sprites[i].frame = rows[i] + column
	_frame += 1


## Lands the steps that end in this frame, begins the next, and gives those who have set out.
func _step() -> PackedInt32Array:
	var taken := _taken
	var cells := _cells
	var left := _left
	var hooked := on_step_end.is_valid()
	var walking := PackedInt32Array()
	@warning_ignore("integer_division")
	var done := _frame / FRAMES_A_STEP
	for i in range(_frame % FRAMES_A_STEP, cells.size(), FRAMES_A_STEP):
		var cell := cells[i]
		if left[i] != cell:
			taken[left[i]] = 0
			left[i] = cell
			if hooked:
				on_step_end.call(i, cell)
		if done >= _steps:
			continue
		var way := _plans[i * _steps + done]
		var target := cell + _offsets[way]
		if taken[target] == 0:
			taken[target] = 1
			cells[i] = target
			_rows[i] = (way - 1) * COLUMNS
			_places[i] += _ways[way]
			walking.append(i)
	return walking


func _add_up(_walker: int, cell: int) -> void:
	total += cell % _side - 1
