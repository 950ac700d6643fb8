"""A `.py` file as a Script resource. Its module runs when the engine first needs its class."""

import importlib
import sys
from types import FunctionType, ModuleType
from typing import Any

from godot._api import dump
from godot._api.constants import ERR_PARSE_ERROR, OK
from godot._api.resources import load
from godot._api.singletons import nearest_known
from godot._classes import class_scripts, widening
from godot._classes.declarations import exposed_class
from godot._classes.description import Description, Row, describe
from godot._log import Frame, log, report
from godot._objects.base import engine_name
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._objects.script_types import extends
from godot._project import files, importer
from godot._scripts import instances, members, statics
from godot._scripts.reloading import change_class, reload_module

import _godot


class PythonScript(Extension):
    engine_name = class_scripts.SCRIPT_CLASS
    extends = "ScriptExtension"
    methods = ("new",)
    by_address = ("_instance_create",)

    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self.loaded_from = ""  # the engine gives a resource its path only after loading it
        self.source = ""
        self._class: Any = None
        self._base: Any = None
        self._failed = False
        self._is_edited = False  # whether the source was set since the file was read

    def adopt(self, python_class: type) -> None:
        """Be the script of a class that is not the exposed class of a file."""
        self._class = python_class
        statics.offer(describe(python_class).static_methods)

    @property
    def path(self) -> str:
        return self.object.resource_path or self.loaded_from

    def python_class(self) -> Any:
        """Runs the module, once. None if it failed, or exposes nothing."""
        if self._class is None and not self._failed:
            try:
                found = exposed_class(self._run())
                if found:
                    statics.offer(describe(found).static_methods)
                self._class = found
            except (Exception, SystemExit) as error:
                self._failed = True
                report(error, f"{self.path} did not load")
        return self._class

    def _has_file(self) -> bool:
        return self.path.startswith("res://") and self.path.endswith(".py")

    def _run(self) -> ModuleType:
        if self._has_file():
            return importlib.import_module(importer.module_name(self.path))
        module = sys.modules[f"<script {self.id}>"] = ModuleType(f"<script {self.id}>")
        exec(compile(self.source, self.path or "<script>", "exec", dont_inherit=True), vars(module))
        return module

    def description(self) -> Description | None:
        cls = self.python_class()
        return describe(cls) if cls else None

    def new(self, *args: object) -> Any:
        if not self._can_run():
            return None
        if args and isinstance(self._class.__init__, FunctionType):
            args = describe(self._class).signature("__init__").arguments(args)
        return self._class(*args)

    def _can_run(self) -> bool:
        """The engine drops a script that cannot be instantiated without a word, so say why."""
        if self.python_class() is None and not self._failed:
            message = f"{self.path} has no @exposed class, so it cannot be attached to an object"
            log("script", message, [Frame(self.path, "<module>", 1)])
        return self._class is not None

    # Static methods, constants and variables, as GDScript reaches them on a script.

    def call_static(self, name: str, *args: object) -> Any:
        if not (self._has_static_method(name) and self.python_class()):
            raise AttributeError(f"{self.path} has no static method {name!r}")
        return members.call_static(describe(self._class), name, *args)

    def _static_members(self, name: str) -> Description | None:
        """The engine's own names run nothing."""
        is_engines = not name.isidentifier() or hasattr(engine_class(self.extends), name)
        return None if is_engines else self.description()

    def _get(self, name: str) -> Any:
        description = self._static_members(name)
        if description and name in description.static_methods:
            return getattr(description.cls, name)
        if description and description.is_static(name):
            value = getattr(description.cls, name)
            if not isinstance(value, Exception):  # what the editor could not work out
                return members.for_engine(description, name, value)
        return NotImplemented

    def _set(self, name: str, value: object) -> Any:
        description = self._static_members(name)
        if description and description.is_static(name) and not name[:1].isupper():
            setattr(description.declarer(name), name, members.from_engine(description, name, value))
            return True
        return NotImplemented

    # The virtuals of ScriptExtension.

    def _can_instantiate(self) -> bool:
        return self._can_run()

    def _instance_create(self, address: int) -> int:
        cls = self.python_class()
        if cls is None:
            return 0
        native = nearest_known(actual := _godot.class_at(address))
        if not dump.inherits(native, engine_name(cls)):
            message = f"{self.path} extends {engine_name(cls)}, not {actual}"
            log("script", message, [Frame(self.path, "<module>", 1)])
            return 0
        cls = widening.class_for(cls, native)
        return instances.attach(_godot.wrap_as(cls, address), cls, self.id)

    def _instance_has(self, instance: object) -> bool:
        return _godot.script_id(instance) == self.id

    def _reload(self, keep_state: bool) -> int:
        """Run the changed source. If it fails, the old class stays."""
        if not self._is_edited and self._has_file() and files.is_file(self.path):
            self.source = files.read_text(self.path)
        self._failed, old = False, self._class
        if (module := self._module()) and not reload_module(module, self.source):
            return ERR_PARSE_ERROR
        if self.source or self._has_file():
            self._class = None
        if self.python_class() is None:
            self._class = old
            return ERR_PARSE_ERROR if self._failed else OK
        if old and old is not self._class:
            change_class(old, self._class)
        return OK

    def _module(self) -> ModuleType | None:
        """Its module, if that has run."""
        return sys.modules.get(importer.module_name(self.path)) if self._has_file() else None

    def follow_file(self) -> None:
        """Take up what the file holds now. A module that nothing has used yet is not run."""
        self.source, self._is_edited = files.read_text(self.path), False
        if self._failed or self._module():
            self._reload(keep_state=True)

    def _get_language(self) -> Any:
        return _godot.from_id(instances.language_id)

    def _has_source_code(self) -> bool:
        return bool(self.source)

    def _get_source_code(self) -> str:
        return self.source

    def _set_source_code(self, code: str) -> None:
        self.source, self._is_edited = code, True

    def _is_valid(self) -> bool:
        return self.description() is not None

    def _is_abstract(self) -> bool:
        return False

    def _is_tool(self) -> bool:
        return bool((d := self.description()) and d.exposure.tool)

    def _get_global_name(self) -> str:
        return d.exposure.class_name if (d := self.description()) else ""

    def _get_class_icon_path(self) -> str:
        return d.exposure.icon if (d := self.description()) else ""

    def _get_instance_base_type(self) -> str:
        return d.engine_name if (d := self.description()) else ""

    def _get_base_script(self) -> Any:
        """GDScript's type checks walk the bases by bare pointers, so each script holds its own."""
        self._base = load(d.base_script) if (d := self.description()) and d.base_script else None
        return self._base

    def _inherits_script(self, script: Any) -> bool:
        return extends(self.object, script)

    def _has_method(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.methods)

    def _has_static_method(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.static_methods)

    def _get_method_info(self, name: str) -> Row:
        return d.signature(name).row() if (d := self.description()) and name in d.methods else {}

    def _get_script_method_argument_count(self, name: str) -> int | None:
        return len(row["args"]) if (row := self._get_method_info(name)) else None

    def _get_script_method_list(self) -> list[Row]:
        return list(d.method_rows.values()) if (d := self.description()) else []

    def _has_script_signal(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.signals)

    def _get_script_signal_list(self) -> list[Row]:
        return d.signal_rows if (d := self.description()) else []

    def _get_script_property_list(self) -> list[Row]:
        return d.compiler_rows if (d := self.description()) else []

    def _has_property_default_value(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.exports and name in d.defaults())

    def _get_property_default_value(self, name: str) -> Any:
        return d.defaults().get(name) if (d := self.description()) else None

    def _get_constants(self) -> dict[str, Any]:
        return d.constants() if (d := self.description()) else {}

    def _get_rpc_config(self) -> dict[str, Any]:
        return d.rpc_config() if (d := self.description()) else {}

    def _get_member_line(self, name: str) -> int:
        return -1
