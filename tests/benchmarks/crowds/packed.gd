extends MultiMeshInstance2D
## Colliding walkers by a crowd's own method, in typed GDScript: packed arrays and one MultiMesh.
## A frame touches only the walkers whose step ends in it, and a shader slides them all.

const STEP := 0.2
## A pose is a fixed transform of eight numbers, then a step's two cells and the time it began.
const POSE := 12
const SLIDE := """
shader_type canvas_item;
uniform float clock;
uniform float pace;
uniform float side;
vec2 place(float cell) {
	return vec2(mod(cell, side), floor(cell / side)) * 16.0;
}
void vertex() {
	float part = min((clock - INSTANCE_CUSTOM.z) / pace, 1.0);
	VERTEX += mix(place(INSTANCE_CUSTOM.x), place(INSTANCE_CUSTOM.y), part);
}
"""

var steps := 0
var tries := 0

var _side: int
var _clock := 0.0
var _taken := PackedByteArray()
var _from := PackedInt32Array()
var _to := PackedInt32Array()
var _poses := PackedFloat32Array()
var _offsets := PackedInt32Array()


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
			_poses.append_array([1, 0, 0, 0, 0, 1, 0, 0, cell, cell, 0, 0])
	_to = _from.duplicate()
	multimesh = MultiMesh.new()
	multimesh.use_custom_data = true
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = count
	var shader := Shader.new()
	shader.code = SLIDE
	material = ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter(&"pace", STEP)
	material.set_shader_parameter(&"side", _side)
	set_process(true)


func counts() -> Array[int]:
	return [tries, steps]


func cells() -> PackedInt32Array:
	return _to


func _process(delta: float) -> void:
	_clock += delta
	# All steps take as long, so the walkers come due in the order of the arrays.
	var count := _from.size()
	var owed := int(_clock / STEP * count)
	while tries < owed:
		var first := tries % count
		var last := mini(count, first + owed - tries)
		_step(first, last)
		tries += last - first
	material.set_shader_parameter(&"clock", _clock)
	multimesh.buffer = _poses


func _step(first: int, last: int) -> void:
	# Locals are quicker than members, and share the same arrays.
	var taken := _taken
	var from := _from
	var to := _to
	var poses := _poses
	var offsets := _offsets
	var clock := _clock
	var made := 0
	var luck := 0
	for i in range(first, last):
		var cell := to[i]
		if cell != from[i]:
			taken[from[i]] = 0
			from[i] = cell
		# One random number is good for sixteen steps.
		if luck < 4:
			luck = randi() | 1 << 32
		var target := cell + offsets[luck & 3]
		luck >>= 2
		if taken[target] == 0:
			taken[target] = 1
			to[i] = target
			var pose := i * POSE
			poses[pose + 8] = cell
			poses[pose + 9] = target
			poses[pose + 10] = clock
			made += 1
	steps += made
