@tool
extends "driver.gd"


func steps() -> void:
	root.position.x = 5
	saw("scene", await save_scene())
	saw("output", output())
