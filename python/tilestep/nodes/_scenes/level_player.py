"""The scene of `tilestep play FILE`."""

import json
import os

from godot import OS, Node, RenderingServer, Vector2i, Viewport, Window, load

from ...levels._internal import LEVEL_VARIABLE, MARKS_VARIABLE, Format, format_of

SCRIPTS = {
    Format.STAGE: "res://addons/tilestep/stage_level.py",
    Format.SOKOBAN: "res://addons/tilestep/sokoban_level.py",
    Format.TILED: "res://addons/tilestep/tiled_level.py",
}
_VIEW = 1280, 720
_FRAMES_BEFORE_THE_PICTURE = 30


class LevelPlayer(Node):
    """Plays the level file that `$TILESTEP_LEVEL` names."""

    async def _ready(self) -> None:
        path, tree = os.environ.get(LEVEL_VARIABLE, ""), self.get_tree()
        if (format := format_of(path)) is None:
            raise SystemExit("This scene plays a level file: run `tilestep play FILE`.")
        self._fit_window(os.path.basename(path))
        level = load(SCRIPTS[format]).new()
        level.name, level.file, level.playable = "Level", path, True
        if format is Format.TILED:
            level.marks = json.loads(os.environ.get(MARKS_VARIABLE, "{}"))
        self.add_child(level)
        arguments = list(OS.get_cmdline_user_args())
        if "--picture" in arguments[:-1]:
            for _ in range(_FRAMES_BEFORE_THE_PICTURE):
                await tree.process_frame
            await RenderingServer.frame_post_draw
            image = self.get_window().get_texture().get_image()
            failed = image.save_png(arguments[arguments.index("--picture") + 1])
            tree.quit(1 if failed or level.faults else 0)

    def _fit_window(self, title: str) -> None:
        """The project's view was chosen for its game, not for this level."""
        window = self.get_window()
        window.title = title
        window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
        window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
        window.content_scale_stretch = Window.CONTENT_SCALE_STRETCH_FRACTIONAL
        window.content_scale_size = Vector2i(*_VIEW)
        window.canvas_item_default_texture_filter = (
            Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
        )
