extends Node

var age := 0.0


func _process(delta: float) -> void:
	age += delta
