@tool
extends "driver.gd"


func warnings(path: String) -> Array:
	return Array(root.get_node(path).call("_get_configuration_warnings"))


func steps() -> void:
	saw("stray", warnings("Stray"))
	saw("placed", warnings("Things/Slime"))
	var slime := root.get_node("Things/Slime")
	slime.tile_name = "slmie"
	await frames(3)
	saw("misspelt", warnings("Things/Slime"))
	slime.tile_name = "slime"
	root.get_node("Stray").reparent(root.get_node("Things"))
	await frames(3)
	saw("mended", warnings("Things/Slime") + warnings("Things/Stray"))
	saw("saved", await save_scene())
