@tool
extends "driver.gd"

var debugger: Node


func steps() -> void:
	debugger = all("ScriptEditorDebugger")[0]
	await attach()
	await mark()
	await debug()


## With the Scene dock's own dialog, left as it opens.
func attach() -> void:
	EditorInterface.get_selection().add_node(root.get_node("Bare"))
	EditorInterface.edit_node(root.get_node("Bare"))
	await frames(3)
	var dock := all("SceneTreeDock")[0]
	for button: Button in all("Button", dock):
		if button.tooltip_text.begins_with("Attach a new"):
			button.pressed.emit()
	await frames(3)
	var dialog: ScriptCreateDialog = all("ScriptCreateDialog", dock)[0]
	var menu: OptionButton = all("OptionButton", dialog)[0]
	var icon := EditorInterface.get_editor_theme().get_icon("PythonScript", "EditorIcons")
	saw("language", [menu.text, menu.get_item_icon(menu.selected) == icon])
	dialog.get_ok_button().pressed.emit()
	await frames(3)
	# And a file that an outside editor has made, which the editor finds on getting the focus.
	FileAccess.open("res://outside.py", FileAccess.WRITE).store_string(read("res://bare.py"))
	var files := EditorInterface.get_resource_filesystem()
	await until(func():
		if not files.is_scanning():
			FileAccess.open("res://.touch%d" % Time.get_ticks_msec(), FileAccess.WRITE)
			files.scan_sources()
		return files.get_file_type("res://outside.py") != "")
	await frames(3)
	root.get_node("Other").set_script(load("res://outside.py"))
	saw("scene", await save_scene())


func mark() -> void:
	var edit := await open("res://main.py")
	var text := edit.text
	edit.text = text.replace("sum(", "summ(")
	validate(edit)
	saw("marked", range(edit.get_line_count()).filter(func(i): return edit.get_line_background_color(i).a > 0).map(edit.get_line))
	edit.text = text
	validate(edit)
	await choose("Save", scripts)


func toggle(path: String, words: String) -> void:
	var edit := await open(path)
	edit.set_line_as_breakpoint(edit.search(words, 0, 0, 0).y, true)


func stopped_in(function: String) -> Array:
	var stack := func(): return texts(debugger).filter(func(t): return "at function" in t)
	await until(func(): return stack.call() and stack.call()[0].ends_with(function), 40)
	return stack.call()


func shown(under: Node) -> Dictionary:
	var found := {}
	var object: Object = all("EditorDebuggerInspector", under)[0].get_edited_object()
	for row in object.get_property_list() if object else []:
		found[row.name.uri_decode()] = object.get(row.name)
	return found


func evaluate(text: String) -> Variant:
	var tab := all("EditorExpressionEvaluator", debugger)[0]
	var line: LineEdit = all("LineEdit", tab)[0]
	line.text = text
	line.text_submitted.emit(text)
	await until(func(): return "Evaluated/" + text in shown(tab))
	return shown(tab).get("Evaluated/" + text)


func debug() -> void:
	await toggle("res://first.gd", "print")
	EditorInterface.play_main_scene()
	await stopped_in("_ready")
	saw("in gdscript", await evaluate("maxi(gold, 1)"))
	await toggle("res://main.py", "return")
	await choose("Continue", scripts)
	saw("stack", await stopped_in("count"))
	await until(func(): return shown(debugger).has_all(["Locals/coins", "Members/rate"]))
	saw("variables", shown(debugger))
	saw("in python", await evaluate("[c * self.rate for c in coins]"))
	await choose("Continue", scripts)
	await until(func(): return "counted 6" in output())
	saw("output", output())
	for button: Button in all("Button", all("EditorProfiler", debugger)[0]):
		if button.text == "Start":
			button.button_pressed = true
			button.pressed.emit()
	await until(func(): return "Bare._process" in "".join(texts(debugger)))
	saw("panels", texts(debugger))
	EditorInterface.stop_playing_scene()
