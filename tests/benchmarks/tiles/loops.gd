extends RefCounted
## A bare mover, and the filling of a layer.

const OFFSETS: Array[Vector2i] = [
	Vector2i.ZERO, Vector2i.LEFT, Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN
]


class Pawn:
	var x := 0
	var y := 0

	func set_pos(new_x: int, new_y: int) -> void:
		x = new_x
		y = new_y


class Step:
	var move: int


class Mover:
	var tile: Pawn
	var face := 0
	var move := 0
	var hooks: Array[Callable] = []

	func run(steps: Array[Step]) -> void:
		for step in steps:
			move = step.move
			face = step.move
			var code := on_step_start(step)
			var cell := on_step_end(code, step)
			tile.set_pos(cell.x, cell.y)
			for hook in hooks:
				hook.call(code, step, tile, self)

	func on_step_start(_step: Step) -> int:
		return 0

	func on_step_end(code: int, _step: Step) -> Vector2i:
		var cell := Vector2i(tile.x, tile.y)
		return cell if code else cell + OFFSETS[move]


var _steps: Array[Step] = []
var _total := 0


func plan(directions: PackedByteArray) -> void:
	var kinds: Array[Step] = []
	for direction in OFFSETS.size():
		kinds.append(Step.new())
		kinds[direction].move = direction
	for direction in directions:
		_steps.append(kinds[direction])


func walk() -> Array[int]:
	var mover := Mover.new()
	mover.tile = Pawn.new()
	mover.hooks.append(_add_up)
	_total = 0
	mover.run(_steps)
	return [mover.tile.x, mover.tile.y, _total]


func fill(layer: TileMapLayer, columns: PackedInt32Array, side: int) -> void:
	for y in side:
		var row := y * side
		for x in side:
			layer.set_cell(Vector2i(x, y), 0, Vector2i(columns[row + x], 0))


func _add_up(_code: int, _step: Step, tile: Pawn, _mover: Mover) -> void:
	_total += tile.x
