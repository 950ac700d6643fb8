extends RefCounted
## Fills a layer, cell by cell.


func fill(layer: TileMapLayer, columns: PackedInt32Array, side: int) -> void:
	var at := 0
	for y in side:
		for x in side:
			layer.set_cell(Vector2i(x, y), 0, Vector2i(columns[at], 0))
			at += 1
