@tool
extends EditorPlugin
## Uses the editor as a person does. A driver adds `steps`, and tells what it sees with `saw`.

var scripts := EditorInterface.get_script_editor()
var root: Node:
	get:
		return EditorInterface.get_edited_scene_root()


## Not by awaiting: a first opening reloads every GDScript, which cancels their coroutines.
func _ready() -> void:
	EditorInterface.get_resource_filesystem().connect("sources_changed", Callable(self, "begin"), CONNECT_ONE_SHOT | CONNECT_DEFERRED)


func begin(_changed: bool) -> void:
	await frames(5)
	await until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	EditorInterface.open_scene_from_path("res://main.tscn")
	await frames(5)
	await call("steps")
	await frames(5)
	get_tree().quit()


func saw(what: String, value: Variant) -> void:
	print("SAW ", JSON.stringify([what, value]))


func frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func until(condition: Callable, seconds := 15.0) -> bool:
	var end := Time.get_ticks_msec() + seconds * 1000
	while not condition.call() and Time.get_ticks_msec() < end:
		await frames(1)
	return condition.call()


func read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


## As an outside editor does.
func rewrite(path: String, old: String, new: String) -> void:
	var text := read(path).replace(old, new)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func all(kind: String, under: Node = get_tree().root) -> Array[Node]:
	return under.find_children("*", kind, true, false)


func open(path: String) -> CodeEdit:
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.edit_script(load(path))
	await frames(2)
	return scripts.get_current_editor().get_base_editor()


func choose(item: String, under: Node) -> void:
	for menu: PopupMenu in all("PopupMenu", under):
		for i in menu.item_count:
			if menu.get_item_text(i) == item:
				menu.id_pressed.emit(menu.get_item_id(i))
				await frames(3)
				return
	push_error("no menu has " + item)


func edit_and_save(path: String, old: String, new: String) -> void:
	var edit := await open(path)
	edit.text = edit.text.replace(old, new)
	await choose("Save", scripts)


func validate(edit: CodeEdit) -> void:
	edit.get_parent().emit_signal("validate_script")


func reopen_scene() -> void:
	EditorInterface.reload_scene_from_path(root.scene_file_path)
	await frames(5)


func save_scene() -> String:
	EditorInterface.save_scene_as(root.scene_file_path, false)
	await frames(2)
	return read(root.scene_file_path)


func exports(object: Object) -> Array:
	var rows := object.get_property_list()
	return rows.filter(func(r): return r.usage & PROPERTY_USAGE_SCRIPT_VARIABLE).map(func(r): return r.name)


func rows_of(item: TreeItem) -> Array:
	var rows := []
	while item:
		rows.append(item)
		item = item.get_next_in_tree()
	return rows


func texts(under: Node) -> Array:
	var found := []
	for tree: Tree in all("Tree", under):
		for item: TreeItem in rows_of(tree.get_root()):
			found.append(" ".join(range(tree.columns).map(item.get_text)).strip_edges())
	return found


func output() -> String:
	return all("RichTextLabel", all("EditorLog")[0])[0].get_parsed_text()
