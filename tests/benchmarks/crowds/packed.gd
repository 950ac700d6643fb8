extends MultiMeshInstance2D
## Colliding walkers by a crowd's own method, in typed GDScript: packed arrays and one MultiMesh.
## A frame touches only the walkers whose step ends in it, and a shader slides them all.
## That reads the walkers' own two arrays as textures, so a step writes no pose.

const STEP := 0.2
## The width of the textures, of which the number of walkers must be a multiple.
const ROW := 1000
const SLIDE := """
shader_type canvas_item;
uniform sampler2D from : filter_nearest;
uniform sampler2D to : filter_nearest;
uniform float steps;
uniform float count;
uniform int side;
vec2 place(sampler2D cells, int walker) {
	int row = textureSize(cells, 0).x;
	ivec4 bytes = ivec4(round(texelFetch(cells, ivec2(walker % row, walker / row), 0) * 255.0));
	int cell = bytes.x | bytes.y << 8 | bytes.z << 16;
	return vec2(ivec2(cell % side, cell / side)) * 16.0;
}
void vertex() {
	float part = fract(steps - float(INSTANCE_ID + 1) / count);
	VERTEX += mix(place(from, INSTANCE_ID), place(to, INSTANCE_ID), part);
}
"""

var steps := 0
var tries := 0

var _side: int
var _clock := 0.0
var _taken := PackedByteArray()
var _from := PackedInt32Array()
var _to := PackedInt32Array()
var _from_texture: ImageTexture
var _to_texture: ImageTexture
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
	var transforms := PackedFloat32Array()
	while _from.size() < count:
		var cell := randi() % _taken.size()
		if _taken[cell] == 0:
			_taken[cell] = 1
			_from.append(cell)
			transforms.append_array([1, 0, 0, 0, 0, 1, 0, 0])
	_to = _from.duplicate()
	multimesh = MultiMesh.new()
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = count
	multimesh.buffer = transforms
	_from_texture = ImageTexture.create_from_image(_image_of(_from))
	_to_texture = ImageTexture.create_from_image(_image_of(_to))
	var shader := Shader.new()
	shader.code = SLIDE
	material = ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter(&"from", _from_texture)
	material.set_shader_parameter(&"to", _to_texture)
	material.set_shader_parameter(&"count", count)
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
	material.set_shader_parameter(&"steps", _clock / STEP)
	RenderingServer.texture_2d_update(_from_texture.get_rid(), _image_of(_from), 0)
	RenderingServer.texture_2d_update(_to_texture.get_rid(), _image_of(_to), 0)


func _image_of(places: PackedInt32Array) -> Image:
	@warning_ignore("integer_division")
	var height := places.size() / ROW
	return Image.create_from_data(ROW, height, false, Image.FORMAT_RGBA8, places.to_byte_array())


func _step(first: int, last: int) -> void:
	# Locals are quicker than members, and share the same arrays.
	var taken := _taken
	var from := _from
	var to := _to
	var offsets := _offsets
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
			made += 1
	steps += made
