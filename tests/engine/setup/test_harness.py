"""The harness fails what it should: a harness that cannot fail would make every test worthless."""

import xml.etree.ElementTree as ElementTree

import pytest

SAMPLES = {
    "test_outcomes.py": """
        import asyncio, logging, os, warnings
        import pytest
        from godot import Engine, push_error, push_warning

        def test_assertion():
            assert [1, 2] == [1, 3]

        async def test_late_exception(frames):
            await frames(2)
            raise ValueError("two frames in")

        def test_error():
            push_error("out of the blue")

        def test_warning():
            push_warning("take care")

        def test_python_warning():
            warnings.warn("from Python")

        def test_logged_warning():
            logging.getLogger("game").warning("from logging")

        def test_deferred_error(tree):
            tree.root.call_deferred("no_such_method")

        def test_absent_line(engine_log):
            engine_log.expect("never printed")

        def test_expected(engine_log):
            engine_log.expect("as planned")
            push_error("as planned")

        @pytest.mark.engine(timeout=0.2)
        async def test_waits_for_ever():
            await asyncio.Event().wait()

        def test_crash():
            print("last words")
            os._exit(7)

        @pytest.mark.parametrize("n", [1, 2])
        def test_after_crash(n):
            assert n == 1

        @pytest.mark.skip(reason="not today")
        def test_skipped():
            pass

        @pytest.mark.xfail(strict=True)
        async def test_known_fault():
            assert Engine.time_scale == 2
    """,
    "test_leak.py": """
        from godot import Node

        def test_leak():
            Node()
    """,
    "test_unimportable.py": """
        from godot import NoSuchClass
    """,
}


@pytest.fixture(scope="module")
def verdicts(run_pytest, tmp_path_factory):
    report = tmp_path_factory.mktemp("report") / "junit.xml"
    run = run_pytest(SAMPLES, "--continue-on-collection-errors", f"--junitxml={report}")
    assert run.returncode == 1, run.stdout + run.stderr
    found = {}
    for case in ElementTree.parse(report).iter("testcase"):
        name = case.get("name")
        found[name] = found.get(name, "") + "".join(f"{p.tag}: {p.text}" for p in case)
    return found


@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        ("test_assertion", "At index 1 diff: 2 != 3"),
        ("test_late_exception", "test_outcomes.py:11: ValueError"),
        ("test_error", "ERROR: out of the blue"),
        ("test_warning", "WARNING: take care"),
        ("test_python_warning", "from Python"),
        ("test_logged_warning", "from logging"),
        ("test_deferred_error", "no_such_method"),
        ("test_absent_line", "absent: never printed"),
        ("test_waits_for_ever", "await asyncio.Event().wait()"),
        ("test_crash", "last words"),
        ("test_after_crash[2]", "assert 2 == 1"),
        ("test_leak", "leaked"),
        ("test_unimportable", "NoSuchClass"),
    ],
)
def test_a_fault_fails_its_own_test_with_the_evidence(verdicts, name, evidence):
    assert verdicts[name].startswith(("failure", "error"))
    assert evidence in verdicts[name]


def test_the_others_pass_or_skip(verdicts):
    assert verdicts["test_expected"] == verdicts["test_after_crash[1]"] == ""
    assert verdicts["test_skipped"].startswith("skipped")
    assert verdicts["test_known_fault"].startswith("skipped")


def script_that(statement):
    return {"main.gd": f"extends SceneTree\nfunc _initialize():\n\t{statement}\n"}


@pytest.mark.parametrize(
    ("statement", "options", "evidence"),
    [
        ("push_error('boom'); quit()", {}, "Unexpected in the engine's log:\nERROR: boom"),
        ("Node.new(); quit()", {}, "leaked"),
        ("quit(3)", {}, "exit code is 3, not 0"),
        ("quit()", {"expect": ["hello"]}, "absent: hello"),
        ("pass", {"timeout": 1}, "did not quit within 1 s"),
    ],
)
def test_a_driven_run_is_checked(make_project, statement, options, evidence):
    with pytest.raises(pytest.fail.Exception, match=evidence):
        make_project(script_that(statement)).run("--script", "res://main.gd", **options)


def test_the_virtual_display_draws(make_project):
    project = make_project(
        script_that(
            "RenderingServer.set_default_clear_color(Color.RED); "
            "await RenderingServer.frame_post_draw; "
            "print('pixel ', root.get_texture().get_image().get_pixel(5, 5).to_html()); quit()"
        )
    )
    assert "pixel ff0000ff" in project.run("--script", "res://main.gd", display=True).log
