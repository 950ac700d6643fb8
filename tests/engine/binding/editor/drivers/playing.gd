@tool
extends "driver.gd"


func told(words: String) -> bool:
	return await until(func(): return words in output())


func steps() -> void:
	EditorInterface.play_main_scene()
	var debugger := all("ScriptEditorDebugger")[0]
	await until(func(): return "at function: stumble" in "".join(texts(debugger)), 40)
	await choose("Continue", scripts)
	await until(func(): return "first 7 slow" in output(), 40)
	await edit_and_save("res://main.py", "first", "second")
	await told("second 7 slow")
	rewrite("res://other.py", "asleep", "awake now")
	await told("awake now")
	rewrite("res://tuning.py", "slow", "faster")
	await told("second 7 faster")
	rewrite("res://main.py", "second", "third")
	await told("third 7 faster")
	saw("output", output())
	saw("debugger", texts(all("ScriptEditorDebugger")[0]))
	EditorInterface.stop_playing_scene()
