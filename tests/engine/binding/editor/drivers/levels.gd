@tool
extends "driver.gd"


func painted(level: Node) -> int:
	var count := 0
	for layer: TileMapLayer in all("TileMapLayer", level):
		count += layer.get_used_cells().size()
	return count


func warnings(level: Node) -> Array:
	return Array(level.call("_get_configuration_warnings"))


func steps() -> void:
	var field := root.get_node("Field")
	var files := EditorInterface.get_resource_filesystem()
	var levels := root.get_children().slice(0, 3)
	saw("types", levels.map(func(level): return files.get_file_type(level.file)))
	saw("classes", levels.map(func(level): return level.get_script().get_global_name()))
	saw("first", painted(field))
	rewrite("res://levels/field.tmx", "1,1,1,1,1,0", "1,1,0,0,0,0")
	saw("followed", await until(func(): return painted(field) == 2))
	await until(func(): return "named.yaml:" in output())

	rewrite("res://levels/field.tmx", "grass.tsx", "gone.tres")
	rewrite("res://levels/closed.map", "collision", "colision")
	rewrite("res://faces.yaml", "right", "rigth")
	rewrite("res://theirs.yaml", "2", "[3")
	await until(func(): return warnings(field) and "rigth" in output() and "colision" in output())
	saw("wrong", [painted(field), warnings(field)])
	rewrite("res://levels/field.tmx", "gone.tres", "grass.tsx")
	saw("mended", await until(func(): return warnings(field).is_empty()))
	saw("output", output())
	saw("saved", await save_scene())

	var copy := field.duplicate()
	root.add_child(copy)
	saw("copy", painted(copy))
	copy.free()
