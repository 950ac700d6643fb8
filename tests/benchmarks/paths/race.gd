# Answers the queries of race.json with AStarGrid2D, and prints its time and the paths' lengths.
extends SceneTree


func _initialize() -> void:
	var work: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://race.json"))
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(0, 0, work.width, work.height)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.update()
	for wall: Vector2i in cells(work.walls):
		grid.set_point_solid(wall)
	var results := {}
	for jumping: bool in [false, true]:
		grid.jumping_enabled = jumping
		var result := race(grid, cells(work.starts), cells(work.goals), cells([work.edited])[0])
		results["AStarGrid2D, jumping" if jumping else "AStarGrid2D"] = result
	print("RESULTS ", JSON.stringify(results))
	quit()


func cells(pairs: Array) -> Array[Vector2i]:
	var result: Array[Vector2i] = []
	for pair: Array in pairs:
		result.append(Vector2i(pair[0], pair[1]))
	return result


func race(grid: AStarGrid2D, starts: Array[Vector2i], goals: Array[Vector2i], edited: Vector2i) -> Array:
	var microseconds := 0
	var lengths: Array[float] = []
	for i: int in starts.size():
		var began := Time.get_ticks_usec()
		grid.set_point_solid(edited, i % 2 == 1)
		var path: Array[Vector2i] = grid.get_id_path(starts[i], goals[i])
		microseconds += Time.get_ticks_usec() - began
		var length := 0.0
		for step: int in range(1, path.size()):
			length += sqrt(path[step].distance_squared_to(path[step - 1]))
		lengths.append(length)
	return [microseconds / 1e6, lengths]
