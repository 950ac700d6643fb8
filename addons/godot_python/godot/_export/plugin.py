"""The editor's export plugin. The Export dialog and `tilestep export` both come through here."""

import base64
from pathlib import Path
from typing import Any

from godot._api import dump
from godot._api import variant_types as vt
from godot._api.constants import EXPORT_MESSAGE_ERROR
from godot._api.singletons import singleton
from godot._export import platforms
from godot._export.builder import Builder
from godot._export.messages import HEAD, ExportError, announce
from godot._export.platforms import PLATFORMS
from godot._log import report
from godot._objects.classes import engine_class
from godot._project import files

_TEMPLATES = [f"custom_template/{kind}" for kind in platforms.KINDS]
_NOTICE = "python/export"


class ExportPlugin(engine_class("EditorExportPlugin")):  # type: ignore[misc]
    """A plugin has no way to fail an export. So this one withholds the template, whose copying is
    the engine's first step, and an earlier build stays as it was."""

    def __init__(self) -> None:
        self._failed = False
        self._builder: Builder | None = None
        self._skipped: frozenset[str] = frozenset()
        self._executable: Path | None = None  # None if only the pack is exported
        self._earlier: int | None = None

    def _get_name(self) -> str:
        return "Python"

    def _supports_platform(self, platform: Any) -> bool:
        return True

    def _refusal(self, platform: Any) -> str:
        system = platform.get_os_name()
        if system not in PLATFORMS:
            return f"there is no Python for {system}; there is for {', '.join(PLATFORMS)}."
        known = PLATFORMS[system]
        if (wanted := known.architecture(self.get_export_preset())) not in known.architectures:
            choices = " and ".join(known.architectures)
            return f"there is no Python for {system} on {wanted}; there is for {choices}."
        return ""

    def _get_export_options(self, platform: Any) -> list[dict[str, Any]]:
        """A hidden option, since the dialog shows a plugin's message only as one's warning."""
        return [{"option": {"name": _NOTICE, "type": vt.BOOL, "usage": 0}, "default_value": True}]

    def _get_export_option_warning(self, platform: Any, option: str) -> str:
        if option != _NOTICE:
            return ""
        notice = self._refusal(platform) or PLATFORMS[platform.get_os_name()].notice
        return notice and f"{HEAD}: {notice}"

    def _get_export_options_overrides(self, platform: Any) -> dict[str, Any]:
        if self._failed or self._refusal(platform):
            return dict.fromkeys(_TEMPLATES, "(none: the game's Python cannot be exported)")
        preset = self.get_export_preset()
        overrides = PLATFORMS[platform.get_os_name()].overrides(preset)
        return overrides | platforms.template_overrides(platform, preset)

    def _export_begin(self, features: Any, is_debug: bool, path: str, flags: int) -> None:
        self._executable = None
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
        from godot._export.survey import survey  # late, so that the editor opens without it

        platform, preset = self.get_export_platform(), self.get_export_preset()
        if refusal := self._refusal(platform):
            raise ExportError(refusal)
        known, root = PLATFORMS[platform.get_os_name()], files.project_folder()
        announce("checking the scripts")
        self._builder = Builder()
        found = survey(self._builder.describe(root, known.name, known.architecture(preset)))
        for fault in found.faults:
            self._fail(f"{fault.path}:{fault.line}: {fault.message}")
        if self._failed:
            return
        # A file that the engine imports goes in both ways, or scenes would lose its resource.
        plain = {path for path in found.extra_files if not files.is_file(f"{path}.import")}
        self._skipped = found.left_out | plain
        for path in found.extra_files:
            self.add_file(path, engine_class("FileAccess").get_file_as_bytes(path), False)
        # For other systems the engine zips a build after this plugin has seen it as a folder.
        if target.suffix == ".pck" or (target.suffix == ".zip" and known.name != "macos"):
            return
        if target.parent.resolve() == Path(root).resolve():  # both have a folder called python
            raise ExportError(
                f"{target.parent} is the project itself. Pick an empty folder, such as build/"
                f"{known.name}."
            )
        official = platforms.official_template(platform, kind, preset)
        template = str(preset.get(f"custom_template/{kind}")).strip() or official
        if not template and target.suffix == ".zip":  # the pack alone, since an app needs one
            return
        if not template:
            raise ExportError(f"the {kind} template is missing: Editor > Manage Export Templates")
        handed_over = self._builder.prepare(
            root=root,
            executable=str(target),
            template=str(Path(root, files.real_path(template))),
            is_debug=kind == "debug",
            is_official=template == official,
            options=_options_of(preset),
            engine=_engine_licence(),
            api=base64.b64encode(dump.content()).decode(),
            distributions=[each.name for each in found.distributions],
            absent=found.absent,
            folders={name: str(path) for name, path in found.folders.items()},
            standard=sorted(found.stdlib_mentioned),
            imports=found.imports,
            plain_files=[path.removeprefix("res://") for path in found.extra_files],
        )
        for path, place in handed_over.items():
            if place.startswith("res://"):
                self.add_file(place, Path(path).read_bytes(), False)
            else:
                self.add_shared_object(path, [], place)
        self._executable, self._earlier = target, _written_at(target)
        announce("packing the game")

    def _export_file(self, path: str, kind: str, features: Any) -> None:
        if path in self._skipped:
            self.skip()

    def _export_end(self) -> None:
        builder, self._builder = self._builder, None
        try:
            is_written = self._executable and _written_at(self._executable) != self._earlier
            if builder and is_written and not self._failed:
                builder.finish()
        except (ExportError, OSError) as error:
            self._fail(str(error))
        finally:
            if builder:
                builder.close()
            if self._failed:
                self._failed = False
                self._refresh()

    def _fail(self, message: str) -> None:
        """The engine logs each line, and lists it in the dialog."""
        self._failed = True
        for line in filter(str.strip, message.splitlines()):
            self.get_export_platform().add_message(EXPORT_MESSAGE_ERROR, HEAD, line)

    def _refresh(self) -> None:
        preset = self.get_export_preset()
        known = PLATFORMS.get(self.get_export_platform().get_os_name())
        if known and preset.has(known.refreshing):
            preset.set(known.refreshing, preset.get(known.refreshing))


def _written_at(file: Path) -> int | None:
    return file.stat().st_mtime_ns if file.exists() else None


def _options_of(preset: Any) -> dict[str, bool | int | str]:
    """Those of the template and of the build's form. Others may be secrets."""
    names = (str(each["name"]) for each in preset.get_property_list())
    plain = (name for name in names if name.startswith(("binary_format/", "variant/")))
    return {name: preset.get(name) for name in plain}


def _engine_licence() -> tuple[str, str, str, dict[str, str]]:
    """Its name, its version, where its source is, and its notices by their headings."""
    engine = singleton("Engine")
    texts = {"Godot Engine": engine.get_license_text()}
    for component in engine.get_copyright_info():
        lines = (
            f"Copyright {'; '.join(p['copyright'])}\nLicence: {p['license']}"
            for p in component["parts"]
        )
        texts[f"In Godot: {component['name']}"] = "\n".join(lines)
    texts |= {f"Licence {name}": text for name, text in engine.get_license_info().items()}
    version = engine.get_version_info()
    numbers = ".".join(map(str, [version["major"], version["minor"], version["patch"]]))
    tag = f"{numbers.removesuffix('.0')}-{version['status']}"
    return "Godot", version["string"], f"https://github.com/godotengine/godot/tree/{tag}", texts
