"""The editor's side of the games that it runs; `godot._debugger` answers at the other end."""

from contextlib import ExitStack
from typing import Any

from godot._api.singletons import singleton
from godot._objects.classes import engine_class


class GameLink(engine_class("EditorDebuggerPlugin")):  # type: ignore[misc]
    def __init__(self, undo: ExitStack) -> None:
        self._undo = undo

    def reload(self, paths: list[str]) -> None:
        settings = singleton("EditorInterface").get_editor_settings()
        if paths and settings.get_project_metadata("debug_options", "run_reload_scripts", True):
            self._send("reload_scripts", paths)

    def _send(self, message: str, data: list[str]) -> None:
        for session in self.get_sessions():
            if session.is_active():
                session.send_message(message, data)

    def _setup_session(self, index: int) -> None:
        editor = singleton("EditorInterface").get_base_control()
        dock = _all("EditorDebuggerNode", editor)[0]
        _Evaluator(_all("ScriptEditorDebugger", dock)[index], self.get_session(index), self._undo)
        if index == 0:
            dock.connect("breakpoint_toggled", self._on_breakpoint_toggled)

    def _on_breakpoint_toggled(self, path: str, line: int, is_set: bool) -> None:
        """A game looks for breakpoints between frames, too late if GDScript has stopped it."""
        if path.endswith(".py"):
            self._send("python:breakpoints_changed", [])


class _Evaluator:
    """Sends what is typed in the Evaluator tab to Python, if the chosen frame is Python's.

    The engine would work it out as an `Expression`, and never ask the language. Its handlers are
    therefore taken over, and with them the history that it keeps for the up and down keys.
    """

    def __init__(self, debugger: Any, session: Any, undo: ExitStack) -> None:
        tab = _all("EditorExpressionEvaluator", debugger)[0]
        self._debugger, self._session, self._undo = debugger, session, undo
        self._line = _all("LineEdit", tab)[0]
        self._history: list[str] = []
        self._steps_back = 0
        button = next(
            b for b in self._line.get_parent().get_children() if b.get_class() == "Button"
        )
        self._evaluate_in_engine = self._take_over(button, "pressed", tab, self._evaluate)
        self._take_over(self._line, "text_submitted", tab, self._evaluate)
        self._take_over(self._line, "gui_input", tab, self._on_input)

    def _take_over(self, source: Any, signal: str, tab: Any, handler: Any) -> Any:
        connected = (each["callable"] for each in source.get_signal_connection_list(signal))
        former = next(each for each in connected if each.get_object() is tab)
        source.disconnect(signal, former)
        source.connect(signal, handler)
        self._undo.callback(lambda: source and source.disconnect(signal, handler))
        return former

    def _evaluate(self, *_: object) -> None:
        if not (text := self._line.text):
            return
        self._history = [each for each in self._history if each != text] + [text]
        self._steps_back = 0
        level = self._chosen_level()
        if level and level["file"].endswith(".py"):
            self._session.send_message("python:evaluate", [text, level["frame"]])
            self._line.clear()
        else:
            self._evaluate_in_engine.call()

    def _chosen_level(self) -> Any:
        chosen = filter(None, (tree.get_selected() for tree in _all("Tree", self._debugger)))
        rows = (item.get_metadata(0) for item in chosen)
        return next((row for row in rows if hasattr(row, "keys") and "frame" in row), None)

    def _on_input(self, event: Any) -> None:
        back = event.is_action_pressed("ui_up", True) - event.is_action_pressed("ui_down", True)
        if back and self._line.is_editing():
            self._steps_back = max(0, min(len(self._history), self._steps_back + back))
            self._line.text = self._history[-self._steps_back] if self._steps_back else ""
            self._line.caret_column = len(self._line.text)
            self._line.accept_event()


def _all(kind: str, under: Any) -> Any:
    return under.find_children("*", kind, True, False)
