"""The pytest that runs inside the engine, one request at a time.

Everything happens on the main thread. Waiting for a request blocks it, so no frame passes
between tests, and a test sees the same frames however busy the machine is.
"""

import asyncio
import faulthandler
import gc
import json
import os
import socket
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from _pytest import assertion
from _pytest.config import _prepareconfig
from _pytest.runner import call_and_report
from godot import Engine

from harness import CHECKOUT, awaiting, fixtures
from harness.log import DISPLAY_NOISE, EngineLog

# Each of these would keep something out of the engine's log, or write where it should not.
_PLUGINS_LEFT_OUT = (
    "cacheprovider",
    "faulthandler",
    "logging",
    "threadexception",
    "unraisableexception",
    "warnings",
)
# The pytest outside must not act on these a second time.
_MARKS_APPLIED_HERE = {"filterwarnings", "parametrize", "skip", "skipif", "usefixtures", "xfail"}
_GRACE_SECONDS = 5
_explaining_assertions = contextmanager(assertion.pytest_runtest_protocol)


async def serve():
    """Answer the requests of the pytest outside, until it hangs up."""
    runner = Runner(Path(os.environ["TILESTEP_TEST_LOG"]))
    address = ("127.0.0.1", int(os.environ["TILESTEP_TEST_PORT"]))
    with socket.create_connection(address) as line, line.makefile("rb") as requests:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for request in map(json.loads, requests):
            if "collect" in request:
                answer = runner.collect(request["collect"])
            else:
                answer = await runner.run(request.pop("run"), **request)
            answer["log_checked"] = runner.log_checked
            line.sendall(json.dumps(answer, default=repr).encode() + b"\n")
    runner.close()


class Runner:
    """A pytest session that is driven from outside."""

    def __init__(self, log_file):
        self.log_checked = 0
        self._log_file = log_file
        self._collected = None
        self._items = {}
        self._collect_reports = []
        self._config = _prepareconfig(
            [
                *("-qq", "--capture=no", "--disable-plugin-autoload", "--noconftest"),
                *("-c", str(CHECKOUT / "pyproject.toml"), "--rootdir", str(CHECKOUT)),
                *("--basetemp", os.environ["TILESTEP_TEST_TEMP"]),
                *(f"-pno:{name}" for name in _PLUGINS_LEFT_OUT),
            ],
            [self, awaiting, fixtures],
        )
        self._config.addinivalue_line("markers", "engine: read by the pytest outside")
        self._config.addinivalue_line("markers", "thorough: read by the pytest outside")
        self._config._do_configure()
        self._session = pytest.Session.from_config(self._config)
        self._config.hook.pytest_sessionstart(session=self._session)
        gc.freeze()  # the collection after each test need not walk through pytest itself

    def close(self):
        gc.unfreeze()
        self._session._setupstate.teardown_exact(None)
        self._config._ensure_unconfigure()

    def pytest_collectreport(self, report):
        self._collect_reports.append(report)

    def collect(self, path):
        """Import the file, and describe its tests."""
        if "hypothesis" in Path(path).read_text(encoding="utf-8"):
            from harness.properties import make_repeatable

            make_repeatable()
        self._collect_reports = reports = []
        items = self._session.perform_collect([path])
        self._collected = path
        self._items = {_name(item): item for item in items}
        return {
            "error": "\n".join(report.longreprtext for report in reports if report.failed),
            "skipped": next((report.longrepr[2] for report in reports if report.skipped), ""),
            "tests": [_describe(item) for item in items],
        }

    async def run(self, path, name, following, timeout):
        """Run one test, and return its reports."""
        if path != self._collected:
            if error := self.collect(path)["error"]:
                raise RuntimeError(error)
            gc.collect()
            gc.freeze()  # the collection after each test need not walk through these imports
        item = self._items[name]
        log = item.stash[fixtures.LOG] = EngineLog(self._log_file, self.log_checked)
        log.allow(DISPLAY_NOISE)
        # A test that never returns to the engine cannot be cancelled: show where it is, and die.
        faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True, file=2)
        with _explaining_assertions(item):
            reports = [call_and_report(item, "setup", log=False)]
            if reports[0].passed:
                reports.append(await _call(item, timeout))
        reports.append(
            call_and_report(item, "teardown", False, nextitem=self._items.get(following))
        )
        item._request = item.funcargs = None
        await _settle()
        faulthandler.cancel_dump_traceback_later()

        verdict = reports[-2]
        if verdict.passed and (complaint := log.complaint()):
            verdict.outcome, verdict.longrepr = "failed", complaint
        if text := log.text:
            verdict.sections.append(("Engine log", text))
        self.log_checked = self._log_file.stat().st_size
        serialize = self._config.hook.pytest_report_to_serializable
        return {"reports": [serialize(config=self._config, report=report) for report in reports]}


async def _call(item, timeout):
    outcome = asyncio.get_running_loop().create_future()

    async def attempt():
        __tracebackhide__ = True
        limit = asyncio.timeout(timeout)
        try:
            async with limit:
                await awaiting.call(item)
        except BaseException as error:  # pytest's own outcomes, and cancellation, included
            if limit.expired():
                waiting = (error.__context__ or error).__traceback__
                error = TimeoutError(f"still here after {timeout} s").with_traceback(waiting)
            outcome.set_result(error)
        else:
            outcome.set_result(None)

    def conclude():
        __tracebackhide__ = True
        if error := outcome.result():
            raise error

    started = asyncio.get_running_loop().time()
    await asyncio.create_task(attempt())  # a task of its own, which the test is free to cancel
    call = pytest.CallInfo.from_call(conclude, "call")
    report = item.ihook.pytest_runtest_makereport(item=item, call=call)
    report.duration = asyncio.get_running_loop().time() - started
    return report


async def _settle():
    """Undo a pause, and let what the test left behind reach the log while it is still to blame."""
    tree = Engine.get_main_loop()
    tree.paused = False
    Engine.time_scale = 1.0
    await tree.process_frame
    gc.collect()
    await tree.process_frame
    sys.stdout.flush()
    sys.stderr.flush()


def _name(item):
    return item.nodeid.partition("::")[2]


def _describe(item):
    options = {}
    for mark in reversed(list(item.iter_markers("engine"))):
        options.update(mark.kwargs)
    marks = {mark.name for mark in item.iter_markers()} - _MARKS_APPLIED_HERE - {"asyncio"}
    return {
        "name": _name(item),
        "line": item.location[1],
        "options": options,
        "marks": sorted(marks | {"engine"}),
    }
