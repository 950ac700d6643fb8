@tool
extends "driver.gd"
## Uses the kit's tools with the mouse, where the 2D view is concerned, and through their controls.

var canvas: Control
var dock: Control
var off_centre := Vector2.ZERO


func steps() -> void:
	get_tree().root.size = Vector2i(1600, 1000)
	EditorInterface.set_main_screen_editor("2D")
	await until(func(): return named("TilestepCanvas") != null)
	canvas = named("TilestepCanvas")
	dock = named("TileRules")
	await frames(5)
	await tiles()
	await patrol()
	await overlay()
	await warnings()
	await adding()
	await playing()


func tiles() -> void:
	dock.make_visible()
	await select("Ground")
	await pick(1)
	await type("tile_name", "wall")
	named("solid", dock).button_pressed = true
	await frames(2)
	saw("made", files() + [root.tiles_file, root.rules_file])
	await undo()
	await undo()
	saw("unmade", [FileAccess.file_exists("res://data/tiles.yaml"), FileAccess.file_exists("res://data/rules.yaml"), root.tiles_file, root.rules_file])
	await undo(true)
	await undo(true)
	saw("remade", files() + [root.tiles_file, root.rules_file])

	rewrite("res://data/rules.yaml", "wall: solid", "wall:  solid  # of stone")
	await pick(2)
	await type("tile_name", "wall")
	saw("taken", named("status", dock).text)
	await type("tile_name", "ledge")
	named("one_way", dock).select(1)
	named("one_way", dock).item_selected.emit(1)
	named("cost", dock).value = 2.5
	await type("on_enter", "hop; ring(times=2, loud=true)")
	await type("on_hit", "ring(times=")
	saw("bad trigger", named("status", dock).text)
	await type("stairs", "next")
	await type("to", "3, 4")
	await pick(3)
	await type("tile_name", "hero_down")
	named("face_up", dock).button_pressed = true
	for index in [4, 5, 6]:
		await pick(index)
	named("add_frames", dock).button_pressed = true
	for index in [7, 0, 3]:
		await pick(index)
	named("add_frames", dock).button_pressed = false
	named("frames", dock).get_child(1).pressed.emit()
	await type("tile_name", "hero_front")
	saw("edited", files())

	rewrite("res://data/tiles.yaml", "tiles:", "tiles:  # mine")
	await undo()
	saw("kept", read("res://data/tiles.yaml"))
	await undo(true)


func overlay() -> void:
	await select("Input")
	bar("Rules").button_pressed = true
	await frames(2)
	var badges: TileMapLayer = all("TileMapLayer", canvas)[0]
	saw("badges", badges.get_used_cells().map(func(it): return [it.x, it.y]))
	saw("legend", all("Label", named("Legend")).filter(func(it): return it.is_visible_in_tree()).map(func(it): return it.text))
	await move(Vector2i(2, 1))
	saw("hover", hints())
	var ground: TileMapLayer = root.get_node("Ground")
	var gaps := []
	for shape in [[1, 5, 0], [2, 0, 0], [3, 1, 1], [0, 0, 0]]:
		ground.tile_set.tile_shape = shape[0]
		ground.tile_set.tile_layout = shape[1]
		ground.tile_set.tile_offset_axis = shape[2]
		await until(func(): return all("TileMapLayer", canvas)[0].tile_set.tile_shape == shape[0])
		await frames(3)
		badges = all("TileMapLayer", canvas)[0]
		gaps.append(badges.to_global(badges.map_to_local(Vector2i(5, 3))).distance_to(point_of(Vector2i(5, 3))))
	saw("gaps", gaps)
	bar("Rules").button_pressed = false
	saw("badges when off", all("TileMapLayer", canvas).size())


func patrol() -> void:
	await select("Things/Guard")
	bar("Patrol").button_pressed = true
	await drag(Vector2i(5, 0), Vector2i(5, 0))
	await drag(Vector2i(5, 3), Vector2i(5, 3))
	await drag(Vector2i(5, 1), Vector2i(6, 1))
	saw("clicked out", points())
	bar("Patrol").button_pressed = false
	await drag(Vector2i(5, 3), Vector2i(2, 1))
	saw("dragged", [points(), hints()])
	await drag(Vector2i(5, 0), Vector2i(5, 0), MOUSE_BUTTON_RIGHT)
	saw("removed", points())
	await undo()
	await undo()
	saw("undone", points())
	var menu: MenuButton = bar("Preview")
	menu.about_to_popup.emit()
	menu.get_popup().index_pressed.emit(menu.item_count - 1)
	await frames(3)
	saw("previewed", hints())
	saw("saved", await save_scene())


func warnings() -> void:
	saw("sound", triangles())
	await select("Input")
	await frames(5)
	var field = all("EditorPropertyTextEnum", EditorInterface.get_inspector()).filter(func(it): return it.get_edited_property() == "hero_tile")[0]
	var options: OptionButton = all("OptionButton", field)[0]
	saw("offered", range(options.item_count).map(options.get_item_text))
	await visit("res://wrong.tscn")
	await until(func(): return triangles().size() > 3)
	saw("wrong", triangles())
	rewrite("res://faulty.yaml", "soldi", "solid")
	await until(func(): return not triangles().has("Faulty"))
	saw("mended", triangles().keys())
	await visit("res://lone.tscn")
	await until(func(): return triangles().has("Lone"))
	saw("wrong plans", triangles())


func adding() -> void:
	await visit("res://keep.tscn")
	await until(func(): return point_of(Vector2i(7, 0)).x - point_of(Vector2i(0, 0)).x > 300, 5)
	saw("first zoom", (point_of(Vector2i(1, 0)).x - point_of(Vector2i(0, 0)).x) / 16)
	await select("Hall")
	await add("Floor")
	var cave: Node2D = root.get_child(1)
	saw("new floor", [cave.name, cave.position.x, cave.tiles_file, cave.get_children().map(func(it): return [it.name, it.get_used_cells().size(), it.y_sort_enabled])])
	saw("framed", [Vector2i(0, 0), Vector2i(17, 3)].map(func(it): return (point_of(it).x - canvas.global_position.x) / canvas.size.x))
	await add("Stairs", Vector2i(1, 1))
	await add("Stairs", Vector2i(12, 1))
	await link(Vector2i(1, 1))
	await add("Door", Vector2i(4, 2))
	await add("Plate", Vector2i(3, 1))
	await link(Vector2i(1, 1))
	saw("still linking", bar("Link").button_pressed)
	await drag(Vector2i(4, 2), Vector2i(4, 2))
	saw("link above", root.get_node("Hall/Ground/Plate").get_children(true).map(func(it): return it.z_index))
	saw("added", await save_scene())
	await link(Vector2i(4, 2))
	saw("unlinked", root.get_node("Hall/Ground/Plate").doors.size())
	var door: Node2D = root.get_node("Hall/Things/Door")
	off_centre = Vector2(6, -6)
	await drag(Vector2i(4, 2), Vector2i(5, 3))
	saw("moved", [EditorInterface.get_selection().get_selected_nodes()[0].name, door.position.x, door.position.y])
	off_centre = Vector2.ZERO
	await undo()
	saw("moved back", [door.position.x, door.position.y])
	for step in 8:
		await undo()
	saw("all undone", root.find_children("*", "", true, true).map(func(it): return it.name))


func add(title: String, cell = null) -> void:
	bar("Add").about_to_popup.emit()
	await choose(title, bar("Add"))
	if cell != null:
		await drag(cell, cell)
	await frames(3)


func link(cell: Vector2i) -> void:
	bar("Link").button_pressed = true
	await drag(cell, cell)


func playing() -> void:
	saw("a level with an input", await arguments_for("res://main.tscn"))
	saw("a floor of no game", await arguments_for("res://lone.tscn"))
	await visit("res://lower.tscn")
	EditorInterface.play_current_scene()
	await until(func(): return not EditorInterface.is_playing_scene(), 90)
	await select("Things")
	bar("Play Here").button_pressed = true
	await drag(Vector2i(2, 1), Vector2i(2, 1))
	saw("on a wall", EditorInterface.is_playing_scene())
	await drag(Vector2i(6, 2), Vector2i(6, 2))
	await until(func(): return not EditorInterface.is_playing_scene(), 90)


func arguments_for(path: String) -> Array:
	await visit(path)
	var plugins := all("EditorPlugin").filter(func(it): return it.get_script() and it.get_script().resource_path.contains("tilestep"))
	return Array(plugins[0].call("_run_scene", path, PackedStringArray()))


func visit(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	await frames(5)


func named(title: String, under: Node = get_tree().root) -> Node:
	return under.find_child(title, true, false)


func bar(text: String) -> Button:
	return named("TilestepBar").get_children().filter(func(it): return it.text == text)[0]


func files() -> Array:
	return [read("res://data/tiles.yaml"), read("res://data/rules.yaml")]


func hints() -> String:
	return named("Hints", canvas).get_child(0).get_child(0).text


func points() -> Array:
	return Array(root.get_node("Things/Guard").waypoints).map(func(it): return [it.x, it.y])


func triangles() -> Dictionary:
	var found := {}
	for tree: Tree in all("Tree", all("SceneTreeDock")[0]):
		for row: TreeItem in rows_of(tree.get_root()):
			for index in row.get_button_count(0):
				if row.get_button_tooltip_text(0, index).begins_with("Set-up warning"):
					found[row.get_text(0)] = row.get_button_tooltip_text(0, index).replace("\n", " ")
	return found


func select(path: String) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(root.get_node(path))
	await frames(5)
	dock.make_visible()
	await frames(2)


func pick(index: int) -> void:
	named("Tiles", dock).item_selected.emit(index)
	await frames(1)


func type(field: String, text: String) -> void:
	named(field, dock).text = text
	named(field, dock).focus_exited.emit()
	await frames(1)


func undo(again := false) -> void:
	var event := InputEventKey.new()
	event.keycode = KEY_Z
	event.ctrl_pressed = true
	event.shift_pressed = again
	event.pressed = true
	get_tree().root.push_input(event)
	await frames(3)


func point_of(cell: Vector2i) -> Vector2:
	var layer: TileMapLayer = root.find_child("Ground")
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	return canvas.get_global_transform() * view * layer.to_global(layer.map_to_local(cell) + off_centre)


func move(cell: Vector2i, mask := 0) -> void:
	var event := InputEventMouseMotion.new()
	event.position = point_of(cell)
	event.button_mask = mask
	get_tree().root.push_input(event)
	await frames(2)


func drag(from: Vector2i, to: Vector2i, button := MOUSE_BUTTON_LEFT) -> void:
	await move(from)
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = point_of(from if pressed else to)
		event.button_index = button
		event.pressed = pressed
		get_tree().root.push_input(event)
		await move(to, 1 << (button - 1) if pressed else 0)
