@tool
extends "driver.gd"


func warnings(path: String) -> Array:
	return Array(root.get_node(path).call("_get_configuration_warnings"))


func shown() -> Array:
	var buttons := root.find_children("*", "Button", true, false)
	return buttons.filter(func(it): return it.owner == null and it.is_visible_in_tree()).map(
		func(it): return it.text
	)


func select(path: String, entry: String) -> Array:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(root.get_node(path))
	await until(func(): return shown().has(entry) if entry else shown().is_empty(), 5.0)
	return shown()


func steps() -> void:
	saw("no history", warnings("Slots") + warnings("Screens"))
	saw("title", await select("Screens", "New game"))
	saw("pause", await select("Pause/Map", "Resume"))
	saw("none", await select(".", ""))
	var history := Node.new()
	history.set_script(load("res://addons/tilestep/grid_history.py"))
	root.add_child(history)
	saw("mended", warnings("Slots") + warnings("Screens") + warnings("Pause"))
	saw("saved", await save_scene())
