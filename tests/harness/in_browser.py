"""The main scene's script in a build that runs one file of engine tests, and prints the results.

It is copied into a scratch project, beside `tests.zip`, which holds the checkout's `tests`.
"""

import faulthandler
import importlib
import json
import os
import sys
import unittest  # noqa: F401  pytest and Hypothesis use it, and a build has it only if it is named
import zipfile
from pathlib import Path

import numpy  # noqa: F401  the tests use it
import pytest
from godot import OS, Node, exposed

_RUNNER = "harness.inside"  # not for the export to look for: it comes with the archive


@exposed
class Tests(Node):
    async def _ready(self):
        # What is not in the pack is looked for from the root, so `res://tests` is found too.
        with open("res://tests.zip", "rb") as packed, zipfile.ZipFile(packed) as archive:
            archive.extractall("/")
        sys.path += ["/tests", "/site"]
        os.environ["TILESTEP_TEST_TEMP"] = "/tmp/pytest"
        faulthandler.dump_traceback_later = lambda *args, **keywords: None  # it needs a thread
        inside = importlib.import_module(_RUNNER)

        await self.get_tree().process_frame
        log, path, *left_out = OS.get_cmdline_user_args()
        runner = inside.Runner(Path(log))
        found = runner.collect(path)
        results = {"collecting": found["error"]} if found["error"] else {}
        names = [test["name"] for test in found["tests"]]
        names = [name for name in names if not any(part in name for part in left_out)]
        for name, following in zip(names, [*names[1:], None], strict=False):
            reports = (await runner.run(path, name, following, timeout=240))["reports"]
            results[name] = "\n".join(_failure(report) for report in reports).strip()
        runner.close()
        print("RESULTS", json.dumps(results))
        self.get_tree().quit()


def _failure(data):
    return pytest.TestReport._from_json(data).longreprtext if data["outcome"] == "failed" else ""
