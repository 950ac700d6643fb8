"""Whatever Python still holds at the end, the engine reports no leak."""

MAIN = """
    import sys

    from godot import Array, Callable, Dictionary, Resource, SceneTree, StringName, exposed

    class Item(Resource):
        pass

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            item, shared = Item(), Array()
            item.itself = item
            item.changed.connect(lambda: item)
            shared.append(Callable(lambda: shared))
            self.root.set_meta("held", [Item(), object()])
            sys.kept = [Resource(), item, shared, Dictionary({StringName("odd name"): Item()})]
            print("holding", len(sys.kept))
"""


def test_quitting_with_objects_held_is_clean(make_project):
    run = make_project({"main.py": MAIN}).run("--verbose", "--script", "res://main.py", frames=2)
    assert "holding 4" in run.log


BUSY = """
    import threading

    from godot import Resource, SceneTree, exposed

    def work(started):
        while True:
            Resource().duplicate()
            started.set()

    @exposed
    class Main(SceneTree):
        def _initialize(self):
            for _ in range(3):
                started = threading.Event()
                threading.Thread(target=work, args=[started], daemon=True).start()
                started.wait()
            print("working")
"""


def test_quitting_while_threads_call_the_engine_is_clean(make_project):
    run = make_project({"main.py": BUSY}).run("--script", "res://main.py", frames=5)
    assert "working" in run.log
