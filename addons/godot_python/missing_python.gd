@tool
class_name _PythonMissingLoader
extends ResourceFormatLoader
## Stands in while the editor has no Python: it says what to run, and keeps scenes whole.
##
## Without a loader for .py files, a scene opens without its scripts, and saving it drops them with
## all their values. The engine keeps the values of a GDScript that does not compile, so that is
## what each Python script loads as.

const ADVICE := (
	"Python did not start, so its scripts are off. In the project's folder, run "
	+ "`tilestep setup` (or `python3 run.py setup`, if it has a run.py), then open it again."
)


func _init() -> void:
	if _is_needed():
		_advise.call_deferred()


static func _is_needed() -> bool:
	return Engine.is_editor_hint() and not ClassDB.class_exists("PythonScript")


## The library's own message comes before the editor has an Output panel to show it in.
static func _advise() -> void:
	if not _is_needed() or Engine.has_meta("python_advice_given"):
		return
	Engine.set_meta("python_advice_given", true)
	printerr(ADVICE)
	var toaster: Object = Engine.get_singleton("EditorInterface").get_editor_toaster()
	toaster.push_toast(ADVICE, toaster.SEVERITY_ERROR)


func _get_recognized_extensions() -> PackedStringArray:
	return ["py"] if _is_needed() else []


func _handles_type(type: StringName) -> bool:
	return _is_needed() and type in [&"Script", &"PythonScript"]


func _get_resource_type(path: String) -> String:
	return "Script" if _is_needed() and path.ends_with(".py") else ""


func _load(_path: String, _original_path: String, _threaded: bool, _cache_mode: int) -> Variant:
	var stand_in := GDScript.new()
	stand_in.source_code = ADVICE
	return stand_in
