"""Loading and saving `.py` files as resources."""

from typing import Any

from godot._api.constants import (
    CACHE_MODE_REPLACE,
    CACHE_MODE_REPLACE_DEEP,
    ERR_FILE_CANT_WRITE,
    ERR_FILE_NOT_FOUND,
    ERR_INVALID_DATA,
    OK,
)
from godot._api.singletons import singleton
from godot._log import Frame, log
from godot._objects.classes import engine_class
from godot._objects.extension import Extension
from godot._project import files
from godot._project.faults import fault_of
from godot._scripts import statics
from godot._scripts.script import PythonScript


class Loader(Extension):
    engine_name = "PythonScriptLoader"
    extends = "ResourceFormatLoader"

    def _get_recognized_extensions(self) -> list[str]:
        return ["py"]

    def _handles_type(self, name: str) -> bool:
        return name in ("Script", PythonScript.engine_name)

    def _get_resource_type(self, path: str) -> str:
        return PythonScript.engine_name if path.endswith(".py") else ""

    def _load(self, path: str, original_path: str, threaded: bool, cache_mode: int) -> Any:
        """Runs nothing. A faulty script loads too, so that its scenes do and it can be mended."""
        try:
            source = files.read_text(path)
        except FileNotFoundError:
            return ERR_FILE_NOT_FOUND
        except UnicodeDecodeError as error:
            fault = fault_of(path, error)
            log("script", f"{path}:{fault.line}: {fault.message}", [Frame(path, "", fault.line)])
            return ERR_INVALID_DATA
        statics.offer_those_in(source)
        # The engine's own copying leaves the source out.
        if cache_mode in (CACHE_MODE_REPLACE, CACHE_MODE_REPLACE_DEEP):
            cached = PythonScript.of(singleton("ResourceLoader").get_cached_ref(original_path))
            if cached and cached.source != source:
                cached.follow_file()
        resource, script = PythonScript.create()
        script.loaded_from, script.source = original_path or path, source
        return resource


class Saver(Extension):
    engine_name = "PythonScriptSaver"
    extends = "ResourceFormatSaver"

    def _recognize(self, resource: Any) -> bool:
        return PythonScript.of(resource) is not None

    def _get_recognized_extensions(self, resource: Any) -> list[str]:
        return ["py"] if self._recognize(resource) else []

    def _save(self, resource: Any, path: str, flags: int) -> int:
        return self._write(path, resource.source_code)

    def _write(self, path: str, text: str) -> int:
        access = engine_class("FileAccess")
        file = access.open(path, access.WRITE)
        if file is None:
            return int(access.get_open_error())
        stored = file.store_buffer(text.encode())
        file.close()
        return OK if stored else ERR_FILE_CANT_WRITE
