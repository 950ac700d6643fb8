@tool
extends "driver.gd"


func warnings(node: Node) -> Array:
	return Array(node.call("_get_configuration_warnings"))


func all_warnings() -> Dictionary:
	var found := {}
	for node in all("Node2D", root):
		if node.get("story_lines") != null and warnings(node):
			found[node.name] = warnings(node)
	return found


func hint(node: Node, export: String) -> String:
	return node.get_property_list().filter(func(row): return row.name == export)[0].hint_string


func steps() -> void:
	var things := root.get_node("Hall/Things")
	var door := things.get_node("Door")
	saw("warnings", all_warnings())
	saw("far_target", hint(things.get_node("Down"), "far_target"))
	saw("key", hint(door, "key"))
	saw("tile_name", hint(door, "tile_name"))
	saw("story_name", hint(things.get_node("Guard"), "story_name"))
	var key := things.get_node("Key")
	key.position = Vector2(19, 45)
	saw("snapped", [key.position.x, key.position.y])
	door.key = ""
	await until(func(): return not warnings(door).is_empty())
	saw("no key", warnings(door))
	root.get_node("Box").free()
	await until(func(): return not warnings(things.get_node("Sign")).is_empty())
	saw("no box", warnings(things.get_node("Sign")))

	EditorInterface.open_scene_from_path("res://cave.tscn")
	await frames(5)
	saw("cave", all_warnings())
	saw("from the cave", hint(root.get_node("Things/Up"), "far_target"))
	var goal := root.get_node("Things/Goal")
	goal.story_lines = "if: flags.mett\n  Hello again."
	await until(func(): return not warnings(goal).is_empty())
	saw("misspelt", warnings(goal))

	var icons := {}
	for row in ProjectSettings.get_global_class_list():
		if row.path.begins_with("res://addons/tilestep/"):
			icons[row["class"]] = row.icon != "" and load(row.icon) is Texture2D
	saw("icons", icons)
