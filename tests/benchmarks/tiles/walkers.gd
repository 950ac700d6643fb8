extends Node2D
## Walkers on plans, with a sprite and a tween each. A twelfth of them step in each frame.

const OFFSETS: Array[Vector2i] = [
	Vector2i.ZERO, Vector2i.LEFT, Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN
]
const FRAMES_A_STEP := 12
const SECONDS_A_STEP := 0.2
const CELL := 16.0


class Walker:
	var sprite: Sprite2D
	var cell: Vector2i
	var left: Vector2i
	var plan: PackedByteArray
	var done := 0


var _walkers: Array[Walker] = []
var _taken := PackedByteArray()
var _side := 0
var _collide := false
var _frame := 0


func set_up(side: int, collide: bool) -> void:
	_side = side
	_collide = collide
	_taken.resize(side * side)


func add(texture: Texture2D, cell: Vector2i, plan: PackedByteArray) -> Sprite2D:
	var walker := Walker.new()
	walker.sprite = Sprite2D.new()
	walker.sprite.texture = texture
	walker.sprite.position = (Vector2(cell) + Vector2(0.5, 0.5)) * CELL
	walker.cell = cell
	walker.left = cell
	walker.plan = plan
	_taken[cell.y * _side + cell.x] = 1
	_walkers.append(walker)
	add_child(walker.sprite)
	return walker.sprite


func _process(_delta: float) -> void:
	for index in range(_frame % FRAMES_A_STEP, _walkers.size(), FRAMES_A_STEP):
		var walker := _walkers[index]
		if walker.done == walker.plan.size():
			continue
		var target := walker.cell + OFFSETS[walker.plan[walker.done]]
		walker.done += 1
		if _collide and not _reserve(walker, target):
			continue
		walker.cell = target
		var place := (Vector2(target) + Vector2(0.5, 0.5)) * CELL
		create_tween().tween_property(walker.sprite, ^"position", place, SECONDS_A_STEP)
	_frame += 1


func _reserve(walker: Walker, target: Vector2i) -> bool:
	if walker.left != walker.cell:
		_taken[walker.left.y * _side + walker.left.x] = 0
		walker.left = walker.cell
	if not Rect2i(0, 0, _side, _side).has_point(target) or _taken[target.y * _side + target.x]:
		return false
	_taken[target.y * _side + target.x] = 1
	return true
