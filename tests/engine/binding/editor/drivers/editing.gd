@tool
extends "driver.gd"


func steps() -> void:
	await attach_scripts()
	await script_editor()
	await inspector()
	await connect_signals()
	await change_exports()
	await break_script()
	await tools()
	await resources()


func attach(node: Node, base: String, path: String) -> void:
	var dialog := ScriptCreateDialog.new()
	add_child(dialog)
	dialog.config(base, path)
	dialog.popup_centered()
	for menu: OptionButton in all("OptionButton", dialog):
		for i in menu.item_count:
			if menu.get_item_text(i) == "Python":
				menu.select(i)
				menu.item_selected.emit(i)
				break
	await frames(3)
	dialog.script_created.connect(node.set_script)
	dialog.get_ok_button().pressed.emit()
	await frames(2)
	dialog.queue_free()


func attach_scripts() -> void:
	var menus := all("OptionButton", all("ScriptCreateDialog", all("SceneTreeDock")[0])[0])
	saw("languages", range(menus[0].item_count).map(menus[0].get_item_text))
	var made := {}
	for base in ["CharacterBody2D", "Node2D", "Chest", '"res://main.py"']:
		var node: Node = CharacterBody2D.new() if base == "CharacterBody2D" else Node2D.new()
		await attach(node, base, "res://new_one_%d.gd" % made.size())
		var path: String = node.get_script().resource_path
		await open(path)
		await choose("Save", scripts)
		made[base] = {"path": path, "text": read(path), "exports": exports(node)}
		node.free()
	saw("attached", made)


func script_editor() -> void:
	for name in ["spaces", "two", "tabs", "windows"]:
		await edit_and_save("res://%s.py" % name, "one", "two")
	var edit := await open("res://main.py")
	var colours := {}
	for word in ["@exposed", "class", "Node2D)", "# where", "Hits it", "return", "12"]:
		var at := edit.search(word, TextEdit.SEARCH_MATCH_CASE, 0, 0)
		var line := edit.syntax_highlighter.get_line_syntax_highlighting(at.y)
		colours[word] = line[line.keys().filter(func(c): return c <= at.x).max()].color.to_html()
	saw("colours", colours)
	var listed := []
	for list: ItemList in all("ItemList", scripts):
		listed += range(list.item_count).map(list.get_item_text)
	saw("listed", listed)

	var text := edit.text
	edit.text = text.replace("return 12", "return self.get_tree().create_t")
	var place := edit.search("create_t", 0, 0, 0)
	edit.set_caret_line(place.y)
	edit.set_caret_column(place.x + 8)
	edit.request_code_completion(true)
	saw("completions", edit.get_code_completion_options().map(func(o): return o.display_text))
	edit.cancel_code_completion()
	edit.text = text.replace("return 12", "return 12 +")
	validate(edit)
	saw("marked", range(edit.get_line_count()).filter(func(i): return edit.get_line_background_color(i).a > 0).map(edit.get_line))
	edit.text = text
	validate(edit)
	await choose("Save", scripts)

	place = edit.search("self.strength", 0, 0, 0)
	edit.symbol_lookup.emit("strength", place.y, place.x + 7)
	await frames(3)
	saw("looked up", edit.get_line(edit.get_caret_line()))
	place = edit.search("queue_free", 0, 0, 0)
	edit.symbol_lookup.emit("queue_free", place.y, place.x + 2)
	await frames(3)
	saw("engine help", all("EditorHelp", scripts).map(func(page): return page.name))
	scripts.goto_help('class_name:"main.py"')
	await frames(3)
	var page: Node = all("EditorHelp", scripts).filter(func(p): return p.visible)[0]
	await until(func(): return "Hits it" in all("RichTextLabel", page)[0].get_parsed_text(), 5)
	saw("own help", all("RichTextLabel", page)[0].get_parsed_text())


func controls(object: Object) -> Dictionary:
	EditorInterface.inspect_object(object)
	await frames(3)
	var found := {}
	for each: EditorProperty in all("EditorProperty", EditorInterface.get_inspector()):
		found[each.get_edited_property()] = each
	return found


func inspector() -> void:
	for child in root.get_children():
		await controls(child)
	var shown := await controls(root)
	var kinds := {}
	for name in exports(root):
		kinds[name] = shown[name].get_class()
	saw("controls", kinds)
	saw("tooltip", shown.strength.tooltip_text)
	saw("groups", root.get_property_list().filter(func(r): return r.usage & PROPERTY_USAGE_GROUP).map(func(r): return r.name))
	var friends: Array[Node2D] = [root.get_node("Chest")]
	var values := {
		"strength": 7, "mood": 2, "notes": "res://a.txt", "shape": CircleShape2D.new(),
		"target": root.get_node("Chest"), "friends": friends,
	}
	for name in values:
		shown[name].emit_changed(name, values[name])
		await frames(1)
		shown = await controls(root)
	saw("scene", await save_scene())


func connect_signal(name: String) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(root.get_node("Chest"))
	EditorInterface.edit_node(root.get_node("Chest"))
	await frames(3)
	var dock := all("ConnectionsDock")[0]
	saw("signals", texts(dock))
	var tree: Tree = all("Tree", dock).filter(func(t): return not t.get_window() is AcceptDialog)[0]
	for item: TreeItem in rows_of(tree.get_root()):
		if item.get_text(0).begins_with(name + "("):
			item.select(0)
	tree.item_activated.emit()
	await frames(3)
	all("ConnectDialog", dock)[0].get_ok_button().pressed.emit()
	await frames(5)


func connect_signals() -> void:
	await choose("Close All", scripts)
	await connect_signal("hidden")
	await open("res://main.py")
	await connect_signal("opened")
	saw("connected script", read("res://main.py"))
	saw("connected scene", await save_scene())
	saw("has method", root.has_method("_on_chest_opened"))


func change_exports() -> void:
	var chest := root.get_node("Chest")
	chest.set("gold", 50)
	var seen := []
	for change in [["# more", "keys = export(int)"], ["keys =", "locks ="], ["locks = export(int)", "# more"]]:
		await edit_and_save("res://chest.py", change[0], change[1])
		seen.append(exports(chest))
	saw("edited exports", seen)
	rewrite("res://chest.py", "# more", "traps = export(int)")
	await until(func(): return "traps" in exports(chest))
	EditorInterface.get_resource_filesystem().scan()
	await until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	saw("outside edit", [exports(chest), chest.get("gold"), "traps" in (await open("res://chest.py")).text])
	rewrite("res://tuning.py", "3", "30")
	await until(func(): return chest.get("weight") == 30)
	saw("default from a module", chest.get("weight"))


func break_script() -> void:
	var before := await save_scene()
	await edit_and_save("res://main.py", "return 12", "return 12 +")
	var scenes := [before, await save_scene()]
	await reopen_scene()
	scenes.append(await save_scene())
	await edit_and_save("res://main.py", "return 12 +", "return 12")
	scenes.append(await save_scene())
	saw("scenes around a break", scenes)
	saw("after the repair", root.get("strength"))


func tools() -> void:
	var tool := root.get_node("Tool")
	tool.set("size", 9)
	var answers := [tool.call("tell")]
	await edit_and_save("res://tool.py", "first", "second")
	answers.append(tool.call("tell"))
	rewrite("res://words.py", "old", "newer")
	await until(func(): return "newer" in tool.call("word"))
	answers.append(tool.call("tell"))
	await edit_and_save("res://tool.py", "class Tool", "class Renamed")
	await edit_and_save("res://tool.py", "second", "third")
	answers.append(tool.call("tell"))
	saw("tool answers", answers)
	saw("tool exports", exports(tool))
	saw("tool scene", await save_scene())
	await edit_and_save("res://tool.py", "tool=True", "tool=False")
	var states := [[tool.get("calls"), tool.get("size")]]
	await edit_and_save("res://tool.py", "tool=False", "tool=True")
	states.append([tool.get("calls"), tool.get("size")])
	saw("tool off and on", states)


func resources() -> void:
	var cached := load("res://chest.py")
	var loads := []
	for mode in 5:
		loads.append(ResourceLoader.load("res://chest.py", "", mode).source_code == cached.source_code)
	saw("cache modes", [loads, cached.resource_path, load("res://chest.py") == cached])
	var picker: Node = all("EditorResourcePicker", (await controls(root)).loot)[0]
	for button: Button in picker.get_children(true).filter(func(c): return c is Button and c.toggle_mode):
		button.pressed.emit()
	# In the same frame, since a late refresh of the Inspector frees its controls.
	await choose("Loot", picker)
	var loot: Resource = root.get("loot")
	loot.set("worth", 5)
	ResourceSaver.save(loot, "res://loot.tres")
	saw("resource", read("res://loot.tres"))
	EditorInterface.popup_create_dialog(func(_type): pass, "Resource")
	await frames(3)
	var offered := texts(all("CreateDialog").filter(func(d): return d.visible)[0])
	saw("create dialog", offered.filter(func(text): return "Loot" in text))
