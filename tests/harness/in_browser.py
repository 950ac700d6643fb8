"""The main scene's script in a build that runs files of engine tests, and prints the results.

It is copied into a scratch project, beside `tests.zip`, which holds the checkout's `tests`.
"""

import faulthandler
import importlib
import json
import os
import re
import sys
import unittest  # noqa: F401  pytest and Hypothesis use it, and a build has it only if it is named
import zipfile
from pathlib import Path

import numpy  # noqa: F401  the tests use it
import pytest
from godot import OS, Node, ProjectSettings, exposed

_RUNNER = "harness.inside"  # not for the export to look for: it comes with the archive


@exposed
class Tests(Node):
    async def _ready(self):
        root = Path(__file__).parent  # the build's copy of the project, which stands for `res://`
        with zipfile.ZipFile(root / "tests.zip") as archive:
            archive.extractall(root)
        ProjectSettings.load_resource_pack(str(root / "tests.zip"))
        sys.path += [str(root / "tests"), str(root / "site")]
        os.environ["TILESTEP_TEST_TEMP"] = "/tmp/pytest"
        faulthandler.dump_traceback_later = lambda *args, **keywords: None  # it needs a thread
        inside = importlib.import_module(_RUNNER)

        await self.get_tree().process_frame
        log, left_out, *paths = OS.get_cmdline_user_args()
        runner = inside.Runner(Path(log))
        for path in paths:
            print("RESULTS of", path, json.dumps(await _run(runner, str(root / path), left_out)))
        runner.close()


async def _run(runner, path, left_out):
    """The failure of each test in the file, or an empty text."""
    found = runner.collect(path)
    results = {"collecting": found["error"]} if found["error"] else {}
    names = [test["name"] for test in found["tests"] if not re.search(left_out, test["name"])]
    for name, following in zip(names, [*names[1:], None], strict=False):
        reports = (await runner.run(path, name, following, timeout=240))["reports"]
        results[name] = "\n".join(map(_failure, reports)).strip()
    return results


def _failure(data):
    return pytest.TestReport._from_json(data).longreprtext if data["outcome"] == "failed" else ""
