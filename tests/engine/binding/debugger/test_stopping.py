"""Breakpoints, steps and exceptions, through the engine's debugging connection."""

import pytest

from engine.binding.debugger.games import Games

FILES = {
    "python/rules.py": """
        LIMIT = 10  #: module

        def heal(life, amount):
            total = life + amount  #: heal
            return min(total, LIMIT)  #: healed

        def share(loot, heads):
            each = loot // heads  #: share
            return each
    """,
    "walk.py": """
        import contextlib, json
        from godot import Node, exposed
        import rules

        @exposed
        class Walk(Node):
            def _ready(self):
                life = rules.heal(3, 4)  #: first
                life = rules.heal(life, 5)  #: second
                text = json.dumps(  #: long
                    [n * 2 for n in range(3)],  #: inside long
                    indent=len([n for n in range(2)]),
                )
                with contextlib.suppress(KeyError):  #: with
                    {}[text]  #: caught
                for n in range(2):  #: for
                    life += n  #: body
                print("done", life)  #: last
    """,
    "waiting.py": """
        import asyncio
        from godot import Node, exposed

        @exposed
        class Waiting(Node):
            frames = 0

            def _process(self, delta):
                self.frames += 1

            async def _ready(self):
                await self.get_tree().create_timer(0.1)  #: wait
                found = await self.search(2)  #: call search
                found += await self.search(3)  #: search again
                print("found", found)  #: found

            async def search(self, rooms):
                await self.get_tree().process_frame  #: search
                await asyncio.sleep(0)  #: sleep
                return rooms  #: searched
    """,
    "ticking.py": """
        import sys
        from godot import Node, exposed

        @exposed
        class Ticking(Node):
            said = ""

            def _process(self, delta):
                words = f"traced: {sys.gettrace() is not None}"  #: tick
                if words != self.said:
                    self.said = words
                    print(words)
    """,
    "calling.py": """
        from godot import Node, exposed

        @exposed
        class Calling(Node):
            def _ready(self):
                gold = 1
                breakpoint()  #: call
                print("gold", gold)  #: after call
    """,
    "failing.py": """
        import json, logging
        from godot import Node, exposed
        from tilestep import World
        import rules

        @exposed
        class Failing(Node):
            async def _ready(self):
                try:
                    rules.share(1, 0)
                except ZeroDivisionError:
                    logging.exception("handled")  # which also gives `logging` a handler of its own
                self.call("divide")  #: via engine
                self.call("parse")
                self.call("load_broken")
                self.call("load_broken", "one too many")
                world = World()
                world.spawn(self.rule())
                world.advance(0.1)
                await self.get_tree().process_frame
                late = "yes"
                raise KeyError("late")  #: late

            def divide(self):
                rules.share(7, 0)  #: divide

            def parse(self):
                json.loads("{")  #: parse

            def load_broken(self):  #: misused
                import broken

            async def rule(self):
                raise ValueError("in a rule")  #: rule

            def _process(self, delta):
                self.frames = getattr(self, "frames", 0) + 1
                if self.frames == 10:  # a line in every frame would flood the connection
                    print("running")
    """,
    "broken.py": "x = 1\ny = = 2  #: syntax\n",
    "mixed.gd": """
        extends Node

        func _ready():
            var other = load("res://other.py").new()
            other.relay(self)  #: gd calls
            other.relay(self)  #: gd calls again
            other.free()  #: gd frees

        func answer(other):
            other.echo()  #: gd answers
            return 2  #: gd returns
    """,
    "other.py": """
        from godot import Node, exposed

        @exposed
        class Other(Node):
            def relay(self, caller):
                caller.answer(self)  #: py calls
                caller.answer(self)  #: py calls again
                return 1  #: py returns

            def echo(self):
                return 3  #: py echoes
    """,
    "threads.py": """
        import threading
        from godot import Node, WorkerThreadPool, exposed

        @exposed
        class Threads(Node):
            def _ready(self):
                self.own = threading.Thread(target=self.work, args=["own"])
                self.own.start()

            def _process(self, delta):
                if self.own and not self.own.is_alive():
                    self.own, self.task = None, WorkerThreadPool.add_task(lambda: self.work("pool"))

            def _exit_tree(self):
                WorkerThreadPool.wait_for_task_completion(self.task)

            def work(self, kind):
                size = len(kind)  #: work
                print(kind, size)  #: worked
    """,
    "changing.py": """
        from godot import Node, exposed

        @exposed
        class Changing(Node):
            def _process(self, delta):
                print("old")
    """,
}


@pytest.fixture(scope="module")
def games(make_project):
    return Games(make_project, FILES)


def test_steps_go_into_over_and_out_of_an_engine_free_module(games):
    with games.run("walk.py", "first") as debugger:
        assert debugger.wait_for_stop() == games.at["first"]
        assert (debugger.reason, debugger.can_step) == ("Breakpoint", True)
        assert games.walk(debugger, "step") == ["heal"]
        assert debugger.stack() == [(games.at["heal"], "heal"), (games.at["first"], "_ready")]
        assert games.walk(debugger, "out", "next") == ["second", "long"]
        # One statement is one step, and the standard library is not entered.
        steps = games.walk(debugger, *["step"] * 8)
        assert steps == ["with", "caught", "for", "body", "for", "body", "for", "last"]
        debugger.resume()
        debugger.wait_for_output("done 11")


def test_a_breakpoint_stops_once_each_time_that_its_statement_runs(games):
    with games.run("walk.py", "module", "healed", "inside long", "with", "body") as debugger:
        assert debugger.wait_for_stop() == games.at["module"]
        stops = games.walk(debugger, *["continue"] * 6)
        assert stops == ["healed", "healed", "long", "with", "body", "body"]
        debugger.resume()
        debugger.wait_for_output("done 11")


def test_breakpoints_that_are_changed_while_stopped_count_at_once(games):
    with games.run("walk.py", "heal") as debugger:
        debugger.wait_for_stop()
        debugger.set_breakpoint(games.at["heal"], False)
        debugger.set_breakpoint(games.at["last"])
        assert games.walk(debugger, "continue") == ["last"]


def test_python_is_traced_only_while_it_has_a_breakpoint(games):
    with games.run("ticking.py") as debugger:
        debugger.wait_for_output("traced: False")
        debugger.set_breakpoint(games.at["tick"])
        assert debugger.wait_for_stop() == games.at["tick"]
        assert games.walk(debugger, "continue") == ["tick"]
        debugger.wait_for_output("traced: True")
        debugger.output.clear()
        debugger.set_breakpoint(games.at["tick"], False)
        debugger.resume()
        debugger.wait_for_output("traced: False")


def test_skipped_breakpoints_do_not_stop(games):
    with games.run("calling.py", "after call", arguments=["--skip-breakpoints"]) as debugger:
        debugger.wait_for_output("gold 1")


def test_a_step_follows_a_coroutine_across_its_waits(games):
    with games.run("waiting.py", "wait") as debugger:
        debugger.wait_for_stop()
        assert games.walk(debugger, "next") == ["call search"]
        assert debugger.variables()[1]["frames"] >= 5
        assert games.walk(debugger, "step", "step") == ["search", "sleep"]
        assert [name for _, name in debugger.stack()] == ["search", "_ready"]
        assert debugger.variables()[0] == {"rooms": 2}
        assert games.walk(debugger, "out", "next") == ["search again", "found"]
        assert debugger.variables()[0] == {"found": 5}


def test_a_call_of_breakpoint_stops_and_can_be_stepped_from(games):
    with games.run("calling.py") as debugger:
        assert debugger.wait_for_stop() == games.at["call"]
        debugger.evaluate("gold = 50")
        assert games.walk(debugger, "next") == ["after call"]
        debugger.resume()
        debugger.wait_for_output("gold 50")


def test_a_call_of_breakpoint_without_a_debugger_warns_and_goes_on(games):
    run = games.project.run("calling.py.tscn", frames=1, expect=["runs from the editor"])
    assert "gold 1" in run.log


def test_uncaught_exceptions_stop_at_their_lines_and_the_game_goes_on(games):
    errors = ["handled", "ZeroDivisionError", "JSONDecode", "SyntaxError", "in a rule", "KeyError"]
    with games.run("failing.py", expect=errors, allow=["^ERROR:", "positional"]) as debugger:
        debugger.wait_for_stop()
        assert debugger.reason.startswith("ZeroDivisionError")
        assert not debugger.can_step
        places = [games.at[name] for name in ("share", "divide", "via engine")]
        assert [place for place, _ in debugger.stack()] == places
        assert debugger.variables()[0] == {"loot": 7, "heads": 0}
        assert games.walk(debugger, "continue", "continue") == ["parse", "syntax"]
        assert debugger.variables()[0] == {}
        assert games.walk(debugger, "continue", "continue") == ["misused", "rule"]
        assert games.walk(debugger, "continue") == ["late"]
        assert debugger.evaluate("late") == "yes"
        debugger.output.clear()
        debugger.resume()
        debugger.wait_for_output("running")


def test_steps_cross_between_the_languages(games):
    with games.run("mixed.gd", "gd calls") as debugger:
        debugger.wait_for_stop()
        inward = games.walk(debugger, "step", "step", "step")
        assert inward == ["py calls", "gd answers", "py echoes"]
        outward = games.walk(debugger, "out", "out", "next", "next", "next")
        assert outward == [
            "gd returns",
            "py calls again",
            "py returns",
            "gd calls again",
            "gd frees",
        ]


def test_threads_of_python_and_of_the_engine_stop(games):
    with games.run("threads.py", "work") as debugger:
        for kind in ("own", "pool"):
            assert debugger.wait_for_stop() == games.at["work"]
            assert games.walk(debugger, "next") == ["worked"]
            assert debugger.variables()[0] == {"kind": kind, "size": len(kind)}
            assert debugger.evaluate("kind.upper()") == kind.upper()
            debugger.resume()


def test_a_line_that_a_reload_adds_can_have_a_breakpoint(games):
    with games.run("changing.py") as debugger:
        debugger.wait_for_output("old")
        file = games.project.path / "changing.py"
        file.write_text(file.read_text() + "\n" * 20 + "        print('new')\n")
        debugger.set_breakpoint("res://changing.py:27")
        debugger.send("reload_scripts", "res://changing.py")
        assert debugger.wait_for_stop() == "res://changing.py:27"
