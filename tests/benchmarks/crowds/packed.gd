extends MultiMeshInstance2D
## Colliding walkers by a crowd's own method, in typed GDScript: packed arrays and one MultiMesh.
## A frame touches only the walkers whose step ends in it, and a shader slides them all.
## Two arrays have each walker's last two cells. A round writes the new cell over the older one,
## and the shader reads both as textures, so a try writes one number and no pose.

const STEP := 0.2
## The width of the textures, of which the number of walkers must be a multiple.
const ROW := 1000
const SLIDE := """
shader_type canvas_item;
uniform sampler2D even : filter_nearest;
uniform sampler2D odd : filter_nearest;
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
	float towards_odd = abs(mod(steps - float(INSTANCE_ID + 1) / count, 2.0) - 1.0);
	VERTEX += mix(place(even, INSTANCE_ID), place(odd, INSTANCE_ID), towards_odd);
}
"""

var _tries := 0
var _failures := 0
var _side: int
var _clock := 0.0
var _taken := PackedByteArray()
var _older := PackedInt32Array()
var _newer := PackedInt32Array()
var _textures: Array[ImageTexture] = []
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
	while _older.size() < count:
		var cell := randi() % _taken.size()
		if _taken[cell] == 0:
			_taken[cell] = 1
			_older.append(cell)
			transforms.append_array([1, 0, 0, 0, 0, 1, 0, 0])
	_newer = _older.duplicate()
	multimesh = MultiMesh.new()
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = count
	multimesh.buffer = transforms
	var shader := Shader.new()
	shader.code = SLIDE
	material = ShaderMaterial.new()
	material.shader = shader
	for uniform in [&"even", &"odd"]:
		var texture := ImageTexture.create_from_image(_image_of(_older))
		material.set_shader_parameter(uniform, texture)
		_textures.append(texture)
	material.set_shader_parameter(&"count", count)
	material.set_shader_parameter(&"side", _side)
	set_process(true)


func counts() -> Array[int]:
	return [_tries, _tries - _failures]


func cells() -> PackedInt32Array:
	var next := _tries % _older.size()
	return _older.slice(0, next) + _newer.slice(next)


func _process(delta: float) -> void:
	_clock += delta
	# All steps take as long, so the walkers come due in the order of the arrays.
	var count := _older.size()
	var owed := int(_clock / STEP * count)
	while _tries < owed:
		var first := _tries % count
		var last := mini(count, first + owed - _tries)
		_step(first, last)
		@warning_ignore("integer_division")
		var texture := _textures[_tries / count % 2]
		RenderingServer.texture_2d_update(texture.get_rid(), _image_of(_older), 0)
		_tries += last - first
		if last == count:
			var written := _older
			_older = _newer
			_newer = written
	material.set_shader_parameter(&"steps", _clock / STEP)


func _image_of(places: PackedInt32Array) -> Image:
	@warning_ignore("integer_division")
	var height := places.size() / ROW
	return Image.create_from_data(ROW, height, false, Image.FORMAT_RGBA8, places.to_byte_array())


func _step(first: int, last: int) -> void:
	# Locals are quicker than members, and share the same arrays.
	var taken := _taken
	var older := _older
	var newer := _newer
	var offsets := _offsets
	var failures := 0
	for i in range(first, last):
		var cell := newer[i]
		# The two are one cell if it has stood. Taking that again is quicker than asking.
		taken[older[i]] = 0
		taken[cell] = 1
		var target := cell + offsets[randi() & 3]
		if taken[target]:
			older[i] = cell
			failures += 1
			continue
		taken[target] = 1
		older[i] = target
	_failures += failures
