"""An exception is logged with its file and line, and the game goes on."""

import logging

from godot import Node, load, push_error


def test_an_exception_names_its_file_and_line(node, beside, engine_log):
    engine_log.expect(r"ValueError: it broke\s+at: drop \(res://\S+/crate.py:15\)")
    node.add_child(crate := load(beside("fixtures/crate.py")).new())
    assert crate.call("drop") is None


async def test_the_next_frame_runs_after_an_exception(node, frames, engine_log):
    class Clumsy(Node):
        count = 0

        def _ready(self):
            raise KeyError("in ready")

        def _process(self, delta):
            self.count += 1

    engine_log.expect("KeyError: 'in ready'")
    node.add_child(clumsy := Clumsy())
    await frames(3)
    assert clumsy.count >= 2


def test_a_cause_is_shown_too(node, engine_log):
    def chained():
        try:
            {}["key"]
        except KeyError as error:
            raise RuntimeError("outer") from error

    engine_log.expect(r"(?s)RuntimeError: outer.*KeyError: 'key'")
    node.renamed.connect(chained)
    node.name = "Other"


def test_runaway_recursion_through_the_engine_is_one_error(node, engine_log):
    class Echo(Node):
        def echo(self):
            self.call("echo")

    engine_log.expect("RecursionError")
    node.add_child(echo := Echo())
    echo.echo()
    assert len(engine_log.problems) == 1


def test_an_error_of_the_engine_shows_the_python_line_that_caused_it(engine_log):
    engine_log.expect(r"(?s)watch out.*test_log.py:\d+")
    push_error("watch out")


def test_print_and_logging_reach_the_log(engine_log, monkeypatch):
    monkeypatch.setattr(logger := logging.getLogger("game"), "propagate", False)
    engine_log.expect("WARNING: low on coins", "ERROR: no coins")
    print("two", "words", end="")
    print(" é")
    logger.warning("low on %s", "coins")
    logger.error("no coins")
    assert "two words é\n" in engine_log.text


def test_a_logged_exception_is_told_once(engine_log, monkeypatch):
    monkeypatch.setattr(logger := logging.getLogger("game"), "propagate", False)
    engine_log.expect(r"the sale failed: KeyError: 'bread'\s", r"no 'bread' today: KeyError")
    error = KeyError("bread")
    logger.error("%s failed: %s", "the sale", error, exc_info=error)
    logger.error("no %s today", error, exc_info=error)


def test_a_handler_with_the_wrong_arguments_is_located(node, engine_log):
    engine_log.expect(r"TypeError: .*positional.*\s+at: <lambda> \(res://\S+test_log.py:\d+\)")
    node.child_entered_tree.connect(lambda: None)
    node.add_child(Node())
