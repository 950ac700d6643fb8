extends SceneTree


func _initialize() -> void:
	print("STARTED ", Time.get_unix_time_from_system())
