"""The tests that are skipped on Windows, each by the start of its id, under the reason."""

SKIPS = {
    "it stands in for programs with shell scripts; tests/windows runs the real ones": [
        "tests/unit/cli/test_downloads.py",
        "tests/unit/cli/test_finding_tools.py",
    ],
    "it makes and runs builds for Linux; tests/windows makes one for Windows": [
        "tests/engine/export/",
        "tests/engine/levels/test_shipping.py",
    ],
    "it loads libraries as Linux names them; run.py compiles the real ones": [
        "tests/unit/cli/test_native.py",
    ],
    "it calls cc, and Windows has none": [
        "tests/engine/binding/test_header.py::test_our_header_agrees_with_the_engines",
    ],
    "Windows always has a display": [
        "tests/unit/cli/test_commands.py::test_the_editor_needs_a_display",
        "tests/engine/setup/test_commands.py::test_with_no_display",
        "tests/engine/setup/test_commands.py::test_a_scene_without_a_demo",
    ],
    "it needs a named pipe among files": [
        "tests/unit/levels/test_tiled_file.py::test_a_pipe_is_never_opened",
        "tests/unit/levels/test_stage_file.py::test_doubtful_things_are_warnings",
    ],
    "it needs fork, mounts or resource limits": [
        "tests/unit/history/test_saves_processes.py::test_a_kill_at_any_moment",
        "tests/unit/history/test_saves_processes.py::test_a_full_disk",
        "tests/unit/history/test_saves_processes.py::test_a_write_that_breaks_off",
    ],
    "it needs FastNoiseLite, which the engines built for these tests lack": [
        "tests/engine/binding/scripts/test_spellings.py",
    ],
    "it needs the multiplayer modules, which those engines lack": [
        "tests/engine/binding/mixed/test_multiplayer.py",
        "tests/engine/outside/test_type_checking.py::test_the_scripts_of_the_manual",
        "tests/engine/binding/mixed/test_gdscript_habits.py::test_a_method_has_what_a_callable_has",
        "tests/engine/binding/scripts/test_callbacks.py::test_a_remote_call_reaches_a_method",
    ],
    "it needs Crypto, which those engines lack": [
        "tests/engine/binding/objects/test_whole_api.py::test_every_property_reads",
    ],
    "it counts the classes of a whole engine, and those engines lack many": [
        "tests/engine/outside/test_stubs_match_the_engine.py::test_every_class",
        "tests/engine/outside/test_stubs_match_the_engine.py::test_every_enum",
    ],
    "it runs Wine": ["tests/windows/"],
}


def reason_to_skip(test_id):
    return next((why for why, ids in SKIPS.items() if test_id.startswith(tuple(ids))), None)
