extends MultiMeshInstance2D
## Colliding walkers as a careful GDScript user writes them: packed arrays and one MultiMesh.

const CELL := 16.0
const STEP := 0.2

var steps := 0
var tries := 0

var _side: int
var _taken := PackedByteArray()
var _from := PackedInt32Array()
var _to := PackedInt32Array()
var _origin := PackedVector2Array()
var _way := PackedVector2Array()
var _progress := PackedFloat32Array()
var _buffer := PackedFloat32Array()
var _offsets := PackedInt32Array()
var _ways := PackedVector2Array([Vector2(CELL, 0), Vector2(-CELL, 0), Vector2(0, CELL), Vector2(0, -CELL)])


func _ready() -> void:
	set_process(false)


func lay_out(side: int) -> void:
	# A rim of taken cells saves the test for the map's edge.
	_side = side + 2
	_offsets = PackedInt32Array([1, -1, _side, -_side])
	_taken.resize(_side * _side)
	for i in _side:
		for rim: int in [i, i * _side, i * _side + _side - 1, _side * (_side - 1) + i]:
			_taken[rim] = 1


func populate(count: int) -> void:
	while _from.size() < count:
		var cell := randi() % _taken.size()
		if _taken[cell] == 0:
			_taken[cell] = 1
			_from.append(cell)
			@warning_ignore("integer_division")
			var at := Vector2(cell % _side, cell / _side) * CELL
			_origin.append(at)
			_progress.append(randf())
			_buffer.append_array([1, 0, 0, at.x, 0, 1, 0, at.y])
	_to = _from.duplicate()
	_way.resize(count)
	multimesh = MultiMesh.new()
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = count
	set_process(true)


func counts() -> Array[int]:
	return [tries, steps]


func cells() -> PackedInt32Array:
	return _to


func _process(delta: float) -> void:
	var gain := delta / STEP
	for i in _from.size():
		var progress := _progress[i] + gain
		if progress >= 1.0:
			progress -= 1.0
			_step(i)
		_progress[i] = progress
		var at := _origin[i] + _way[i] * progress
		_buffer[i * 8 + 3] = at.x
		_buffer[i * 8 + 7] = at.y
	multimesh.buffer = _buffer


func _step(i: int) -> void:
	var cell := _to[i]
	if cell != _from[i]:
		_taken[_from[i]] = 0
		_from[i] = cell
		_origin[i] += _way[i]
	tries += 1
	var way := randi() & 3
	var target := cell + _offsets[way]
	if _taken[target] == 0:
		_taken[target] = 1
		_to[i] = target
		_way[i] = _ways[way]
		steps += 1
	else:
		_way[i] = Vector2.ZERO
