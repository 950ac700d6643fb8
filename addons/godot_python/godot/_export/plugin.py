"""The editor's export plugin. The Export dialog and `tilestep export` both come through here."""

from pathlib import Path
from typing import Any

from godot._api import variant_types as vt
from godot._api.constants import EXPORT_MESSAGE_ERROR
from godot._export import templates
from godot._export.build import Build
from godot._export.messages import HEAD, ExportError, announce
from godot._export.survey import survey
from godot._log import report
from godot._objects.classes import engine_class
from godot._scripts import files

_TEMPLATES = [f"custom_template/{kind}" for kind in templates.KINDS]
_NOTICE = "python/export"
# Setting this option makes the engine ask for the overrides again.
_REFRESHING = "ssh_remote_deploy/enabled"


class ExportPlugin(engine_class("EditorExportPlugin")):  # type: ignore[misc]
    """A plugin has no way to fail an export. So this one withholds the template, whose copying is
    the engine's first step, and an earlier build stays as it was."""

    def __init__(self) -> None:
        self._failed = False
        self._build: Build | None = None
        self._skipped: frozenset[str] = frozenset()
        self._earlier: int | None = None

    def _get_name(self) -> str:
        return "Python"

    def _supports_platform(self, platform: Any) -> bool:
        return True

    def _refusal(self, platform: Any) -> str:
        here = templates.architecture()
        wanted = self.get_export_preset().get("binary_format/architecture")
        if platform.get_os_name() == "Linux" and wanted == here:
            return ""
        target = (
            f"Linux on {wanted}" if platform.get_os_name() == "Linux" else platform.get_os_name()
        )
        return (
            f"a build carries the Python of this machine, so it can be made for "
            f"Linux on {here} only, not for {target}."
        )

    def _get_export_options(self, platform: Any) -> list[dict[str, Any]]:
        """A hidden option, since the dialog shows a plugin's message only as one's warning."""
        return [{"option": {"name": _NOTICE, "type": vt.BOOL, "usage": 0}, "default_value": True}]

    def _get_export_option_warning(self, platform: Any, option: str) -> str:
        refusal = self._refusal(platform) if option == _NOTICE else ""
        return refusal and f"{HEAD}: {refusal}"

    def _get_export_options_overrides(self, platform: Any) -> dict[str, Any]:
        if self._failed or self._refusal(platform):
            return dict.fromkeys(_TEMPLATES, "(none: the game's Python cannot be exported)")
        preset, overrides = self.get_export_preset(), dict[str, Any]()
        overrides["debug/export_console_wrapper"] = 0  # it would outlive its build
        for kind, option in zip(templates.KINDS, _TEMPLATES, strict=True):
            if not preset.get(option) and not templates.official(kind) and templates.debians(kind):
                overrides[option] = str(templates.debians(kind))
                # Pointing the program at its libraries rewrites it, which would lose the pack.
                overrides["binary_format/embed_pck"] = False
        return overrides

    def _export_begin(self, features: Any, is_debug: bool, path: str, flags: int) -> None:
        try:
            self._begin("debug" if is_debug else "release", Path(files.project_folder(), path))
        except (ExportError, OSError) as error:
            self._fail(str(error))
        except Exception as error:
            report(error)
            self._fail(f"{type(error).__name__}: {error}")
        if self._failed:
            self._refresh()

    def _begin(self, kind: str, target: Path) -> None:
        if refusal := self._refusal(self.get_export_platform()):
            raise ExportError(refusal)
        announce("checking the scripts")
        found = survey()
        for fault in found.faults:
            self._fail(f"{fault.path}:{fault.line}: {fault.message}")
        if self._failed:
            return
        # A file that the engine imports goes in both ways, or scenes would lose its resource.
        plain = {path for path in found.extra_files if not files.is_file(f"{path}.import")}
        self._skipped = found.left_out | plain
        for path in found.extra_files:
            self.add_file(path, engine_class("FileAccess").get_file_as_bytes(path), False)
        custom = self.get_export_preset().get(f"custom_template/{kind}")
        template = custom or templates.official(kind)
        if template and target.suffix not in (".pck", ".zip"):  # else it is the pack alone
            self._earlier = _written_at(target)
            self._build = Build(target, Path(files.real_path(str(template))))
            self._build.prepare(found)
            announce("packing the game")

    def _export_file(self, path: str, kind: str, features: Any) -> None:
        if path in self._skipped:
            self.skip()

    def _export_end(self) -> None:
        build, self._build = self._build, None
        try:
            if build and not self._failed and _written_at(build.executable) != self._earlier:
                build.move_in()
        except (ExportError, OSError) as error:
            self._fail(str(error))
        finally:
            if build:
                build.discard()
            if self._failed:
                self._failed = False
                self._refresh()

    def _fail(self, message: str) -> None:
        """The engine logs the message, and lists it in the dialog."""
        self._failed = True
        self.get_export_platform().add_message(EXPORT_MESSAGE_ERROR, HEAD, message)

    def _refresh(self) -> None:
        preset = self.get_export_preset()
        if preset.has(_REFRESHING):
            preset.set(_REFRESHING, preset.get(_REFRESHING))


def _written_at(file: Path) -> int | None:
    return file.stat().st_mtime_ns if file.exists() else None
