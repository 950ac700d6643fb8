"""A `.py` file as a Script resource. Its module runs when the engine first needs its class."""

import importlib
import sys
from types import ModuleType
from typing import Any

from godot._api.constants import ERR_PARSE_ERROR, OK
from godot._log import Frame, log, report
from godot._objects.base import load
from godot._objects.extension import Extension
from godot._scripts import files, importer, instances, statics
from godot._scripts.declarations import exposure_of
from godot._scripts.description import Description, Row, describe
from godot._scripts.reloading import change_class, reload_module

import _godot


def exposed_class(module: ModuleType) -> Any:
    """The one class that a module exposes, or None."""
    found = {
        each
        for each in tuple(vars(module).values())
        if exposure_of(each) and each.__module__ == module.__name__
    }
    if len(found) > 1:
        names = " and ".join(sorted(each.__name__ for each in found))
        raise TypeError(f"a file has one @exposed class, but this one has {names}")
    return next(iter(found), None)


class PythonScript(Extension):
    engine_name = "PythonScript"
    extends = "ScriptExtension"
    methods = ("new",)
    by_address = ("_instance_create",)

    def __init__(self, object_id: int) -> None:
        super().__init__(object_id)
        self.loaded_from = ""  # the engine gives a resource its path only after loading it
        self.source = ""
        self._class: Any = None
        self._failed = False
        self._is_edited = False  # whether the source was set since the file was read

    @classmethod
    def around(cls, python_class: type) -> Any:
        """A script for a class that is not the exposed class of a file."""
        made, script = cls.create()
        script._class = python_class
        return made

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
        return self._class(*args)

    def _can_run(self) -> bool:
        """The engine drops a script that cannot be instantiated without a word, so say why."""
        if self.python_class() is None and not self._failed:
            message = f"{self.path} has no @exposed class, so it cannot be attached to an object"
            log("script", message, [Frame(self.path, "<module>", 1)])
        return self._class is not None

    # Static methods and constants, as GDScript reads them from a script.

    def _get(self, name: str) -> Any:
        if self._class is None and not name[:1].isupper():  # the engine's own names run nothing
            return NotImplemented
        description = self.description()
        if description and self._has_static_method(name):
            return getattr(description.cls, name)
        return description.constants().get(name, NotImplemented) if description else NotImplemented

    def _set(self, name: str, value: object) -> Any:
        return NotImplemented

    # The virtuals of ScriptExtension.

    def _can_instantiate(self) -> bool:
        return self._can_run()

    def _instance_create(self, address: int) -> int:
        cls = self.python_class()
        if cls is None:
            return 0
        instance = _godot.wrap_as(cls, address)
        if not instance._engine_is_class(cls._engine_name):
            message = f"{self.path} extends {cls._engine_name}, not {instance.get_class()}"
            log("script", message, [Frame(self.path, "<module>", 1)])
            return 0
        return instances.attach(instance, cls, self.id)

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
        return load(d.base_script) if (d := self.description()) and d.base_script else None

    def _inherits_script(self, script: Any) -> bool:
        own = self.object
        while own is not None and own is not script:
            own = own.get_base_script()
        return own is not None

    def _has_method(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.methods)

    def _has_static_method(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.static_methods)

    def _get_method_info(self, name: str) -> Row:
        return d.method_rows.get(name, {}) if (d := self.description()) else {}

    def _get_script_method_argument_count(self, name: str) -> int | None:
        return len(row["args"]) if (row := self._get_method_info(name)) else None

    def _get_script_method_list(self) -> list[Row]:
        return list(d.method_rows.values()) if (d := self.description()) else []

    def _has_script_signal(self, name: str) -> bool:
        return bool((d := self.description()) and name in d.signals)

    def _get_script_signal_list(self) -> list[Row]:
        return d.signal_rows if (d := self.description()) else []

    def _get_script_property_list(self) -> list[Row]:
        return d.property_rows if (d := self.description()) else []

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
