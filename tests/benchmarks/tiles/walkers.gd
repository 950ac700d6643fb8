extends Node2D
## Colliding walkers on plans, with a sprite and a tween each. One whose way is taken tries again
## in the next frame. Only those whose step or walk frame is due are touched.

const FRAMES_A_STEP := 12
const SECONDS_A_STEP := 0.2
const CELL := 16.0
## A row of the atlas for each direction: standing, and then three walk frames.
const COLUMNS := 4

var total := 0
var on_step_end: Callable

var _sprites: Array[Sprite2D] = []
var _plans := PackedByteArray()
## Each one's place in the plans, which end in a 0.
var _next := PackedInt32Array()
## Those who have set out in each of the last twelve frames, and those who wait.
var _wheel: Array[PackedInt32Array] = []
var _waiting := PackedInt32Array()
var _cells := PackedInt32Array()
var _left := PackedInt32Array()
var _rows := PackedInt32Array()
var _places := PackedVector2Array()
var _taken := PackedByteArray()
var _offsets := PackedInt32Array()
var _ways := PackedVector2Array([Vector2.ZERO, Vector2.LEFT, Vector2.UP, Vector2.RIGHT, Vector2.DOWN])
var _side := 0
var _frame := 0
var _texture: Texture2D


func set_up(side: int, texture: Texture2D, hooked: bool) -> void:
	# A rim of taken cells saves the test for the map's edge.
	_side = side + 2
	_wheel.resize(FRAMES_A_STEP)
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
	_wheel[_cells.size() % FRAMES_A_STEP].append(_cells.size())
	_cells.append(cell)
	_left.append(cell)
	_rows.append(0)
	_next.append(_plans.size())
	_plans.append_array(plan)
	_plans.append(0)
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
		sprites[i].frame = rows[i]
	for i in _wheel[_frame % FRAMES_A_STEP]:
		sprites[i].frame = rows[i] + 1
		create_tween().tween_property(sprites[i], ^"position", _places[i], SECONDS_A_STEP)
	for column in range(2, COLUMNS):
		for i in _wheel[(_frame + 16 - 4 * column) % FRAMES_A_STEP]:
			sprites[i].frame = rows[i] + column
	_frame += 1


## Lands the steps that end in this frame, begins the next, and gives those who have come to a stand.
func _step() -> PackedInt32Array:
	var taken := _taken
	var cells := _cells
	var left := _left
	var next := _next
	var plans := _plans
	var hooked := on_step_end.is_valid()
	var landed := _wheel[_frame % FRAMES_A_STEP]
	for i in landed:
		if left[i] != cells[i]:
			taken[left[i]] = 0
			if hooked:
				on_step_end.call(i, cells[i])
	var walking := PackedInt32Array()
	var waiting := PackedInt32Array()
	var stopped := PackedInt32Array()
	for i in _waiting + landed:
		var way := plans[next[i]]
		var cell := cells[i]
		var target := cell + _offsets[way]
		if taken[target] == 0:
			taken[target] = 1
			left[i] = cell
			cells[i] = target
			next[i] += 1
			_rows[i] = (way - 1) * COLUMNS
			_places[i] += _ways[way]
			walking.append(i)
			continue
		if way:
			waiting.append(i)
		if left[i] != cell:
			left[i] = cell
			stopped.append(i)
	_wheel[_frame % FRAMES_A_STEP] = walking
	_waiting = waiting
	return stopped


func _add_up(_walker: int, cell: int) -> void:
	total += cell % _side - 1
