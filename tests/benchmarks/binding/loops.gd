extends RefCounted


func call_engine(node: Node2D, count: int) -> float:
	var total := 0.0
	for i in count:
		total = node.get_rotation()
	return total


func call_with_arguments(node: Node2D, count: int) -> float:
	for i in count:
		node.move_local_x(0.5, false)
	return node.position.x


func use_property(node: Node2D, count: int) -> float:
	for i in count:
		node.skew = node.rotation
	return node.skew


func add_vectors(_node: Node2D, count: int) -> float:
	var place := Vector2.ZERO
	var velocity := Vector2(1, 2)
	for i in count:
		place = place + velocity * 0.5
	return place.x
