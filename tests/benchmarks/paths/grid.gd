# AStarGrid2D on a map of costs, where 0 is a wall.
extends RefCounted

var grid := AStarGrid2D.new()


func fill(costs: PackedByteArray, width: int, diagonal: bool, jumping: bool) -> void:
	@warning_ignore("integer_division")
	grid.region = Rect2i(0, 0, width, costs.size() / width)
	if diagonal:
		grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	else:
		grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
		grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	grid.default_estimate_heuristic = grid.default_compute_heuristic
	grid.jumping_enabled = jumping
	grid.update()
	for i: int in costs.size():
		@warning_ignore("integer_division")
		var cell := Vector2i(i % width, i / width)
		if costs[i] == 0:
			grid.set_point_solid(cell)
		else:
			grid.set_point_weight_scale(cell, costs[i])


func answer(starts: Array, goals: Array, edited: Vector2i) -> Array:
	var routes := []
	for i: int in starts.size():
		grid.set_point_solid(edited, i % 2 == 1)
		routes.append(grid.get_id_path(starts[i], goals[i]))
	return routes
