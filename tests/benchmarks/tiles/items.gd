extends "res://walkers.gd"
## The same walkers drawn as the kit draws them: a bare canvas item each, slid in one loop.

var _items: Array[RID] = []
var _strides := PackedVector2Array()
var _regions: Array[Rect2] = []
var _shown := PackedVector2Array()


func places() -> PackedVector2Array:
	return _shown


func _add_picture(place: Vector2) -> void:
	var item := RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, get_canvas_item())
	_items.append(item)
	_strides.append(Vector2.ZERO)
	_shown.append(place)


func _ready() -> void:
	for row in 4:
		for column in COLUMNS:
			_regions.append(Rect2(column * CELL, row * CELL, CELL, CELL))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for item in _items:
			RenderingServer.free_rid(item)


func _process(_delta: float) -> void:
	var items := _items
	var rows := _rows
	var ends := _places
	var strides := _strides
	var regions := _regions
	var shown := _shown
	var texture := _texture.get_rid()
	var rect := Rect2(-CELL / 2, -CELL / 2, CELL, CELL)
	var placed := Transform2D.IDENTITY
	for i in _wheel[_frame % FRAMES_A_STEP]:
		shown[i] = ends[i]
	for i in _step():
		placed.origin = ends[i]
		RenderingServer.canvas_item_set_transform(items[i], placed)
		RenderingServer.canvas_item_clear(items[i])
		RenderingServer.canvas_item_add_texture_rect_region(items[i], rect, texture, regions[rows[i]])
	for i in _wheel[_frame % FRAMES_A_STEP]:
		strides[i] = ends[i] - shown[i]
	for column in range(1, COLUMNS):
		for i in _wheel[(_frame + 16 - 4 * column) % FRAMES_A_STEP]:
			RenderingServer.canvas_item_clear(items[i])
			RenderingServer.canvas_item_add_texture_rect_region(
				items[i], rect, texture, regions[rows[i] + column]
			)
	for first in FRAMES_A_STEP:
		var to_go := 1.0 - float((_frame + FRAMES_A_STEP - first) % FRAMES_A_STEP) / FRAMES_A_STEP
		for i in _wheel[first]:
			placed.origin = ends[i] - strides[i] * to_go
			RenderingServer.canvas_item_set_transform(items[i], placed)
	_frame += 1
