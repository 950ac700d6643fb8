"""The pytest plugin outside the engine: stand-ins for the tests inside it, and the fixtures."""

import ast
import gc
import os
import re
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest

from harness import CHECKOUT
from harness.launcher import ON_WINDOWS, Launcher
from harness.projects import DrivenProject
from harness.remote import EngineLost, RemoteEngine
from harness.windows_skips import reason_to_skip
from harness.wine import Wine
from tilestep.cli._setup import SetupError

ENGINE_MARK = "engine(fps=60, display=False, assets=False, timeout=30): how an engine test runs"
_ENGINE_MODULE = re.compile(r"(godot|tilestep\.nodes)(\.|$)")
_START_SECONDS = 60
_LAUNCHER = pytest.StashKey[Launcher]()
# The engine that is running, if any, under what it was started for.
_ENGINES = pytest.StashKey[dict]()
_COLLECTING = "collecting"


@dataclass(frozen=True)
class Options:
    """The arguments of the `engine` mark."""

    fps: int | None = 60
    display: bool = False
    assets: bool = False
    timeout: float = 30


def needs_engine(source):
    """Whether this Python source imports the engine at its top level."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return False  # whoever imports it reports this
    modules = []
    for statement in statements:
        if isinstance(statement, ast.Import):
            modules += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            modules += [f"{statement.module}.{alias.name}" for alias in statement.names]
    return any(map(_ENGINE_MODULE.match, modules))


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the tests with that mark")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("thorough") and not config.getoption("thorough"):
            item.add_marker(pytest.mark.skip("it is slow; pass --thorough"))
        if ON_WINDOWS and (reason := reason_to_skip(item.nodeid)):
            item.add_marker(pytest.mark.skip(f"not on Windows: {reason}"))


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: too slow for every run; see --thorough")
    config.addinivalue_line("markers", ENGINE_MARK)
    config.stash[_LAUNCHER] = Launcher()
    config.stash[_ENGINES] = {}


def pytest_unconfigure(config):
    _quit_engine(config)
    config.stash[_LAUNCHER].close()


def pytest_pycollect_makemodule(module_path, parent):
    if needs_engine(module_path.read_bytes()):
        return EngineFile.from_parent(parent, path=module_path)
    return None


def pytest_collection_finish(session):
    _quit_engine(session.config)
    gc.freeze()  # or each full collection would walk through thousands of tests and their modules


def _ask(config, purpose, options, **request):
    """Put `request` to the engine that runs for `purpose`, starting one if none does."""
    engines = config.stash[_ENGINES]
    launcher = config.stash[_LAUNCHER]
    if options.assets:
        assert launcher.imported_checkout
    if purpose not in engines:
        engines[purpose] = RemoteEngine(launcher, fps=options.fps, display=options.display)
    try:
        return engines[purpose].ask(_START_SECONDS + options.timeout, **request)
    except EngineLost:
        del engines[purpose]
        raise


def _quit_engine(config):
    engines = config.stash[_ENGINES]
    return engines.popitem()[1].quit() if engines else ""


class EngineFile(pytest.File):
    """A test file that can be imported only in the engine. One engine collects all such files."""

    def collect(self):
        if ON_WINDOWS and (reason := reason_to_skip(self.nodeid)):
            pytest.skip(f"not on Windows: {reason}", allow_module_level=True)
        try:
            answer = _ask(self.config, _COLLECTING, Options(), collect=str(self.path))
        except (EngineLost, SetupError) as error:
            raise self.CollectError(str(error)) from None
        if answer["error"]:
            raise self.CollectError(answer["error"])
        if answer["skipped"]:
            pytest.skip(answer["skipped"], allow_module_level=True)
        for test in answer["tests"]:
            yield EngineTest.from_parent(self, **test)


class EngineTest(pytest.Item):
    """Stands for one test inside the engine."""

    def __init__(self, *, line, options, marks, **arguments):
        super().__init__(**arguments)
        self.line = line
        self.options = Options(**options)
        self.own_markers += [getattr(pytest.mark, name).mark for name in marks]
        self.keywords.update(dict.fromkeys(marks, True))
        # Tests share an engine for as long as this stays the same.
        self.purpose = (self.path, self.options.fps, self.options.display, self.options.assets)

    def runtest(self):
        raise RuntimeError("an engine test runs through pytest_runtest_protocol")

    def reportinfo(self):
        return self.path, self.line, self.name

    def reports(self, following):
        """Run the test, and end its engine unless the test `following` can use it."""
        last = getattr(following, "purpose", None) != self.purpose
        last = last or following.get_closest_marker("skip") is not None
        try:
            answer = _ask(
                self.config,
                self.purpose,
                self.options,
                run=str(self.path),
                name=self.name,
                following=None if last else following.name,
                timeout=self.options.timeout,
            )
        except (EngineLost, SetupError) as error:
            return [self._failure("call", str(error))]
        restore = self.config.hook.pytest_report_from_serializable
        reports = [restore(config=self.config, data=data) for data in answer["reports"]]
        for report in reports:
            report.nodeid, report.location = self.nodeid, self.location
            if isinstance(report.longrepr, list):  # a skip, whose tuple JSON has made a list
                report.longrepr = tuple(report.longrepr)
        if last and (complaint := _quit_engine(self.config)):
            reports.append(self._failure("teardown", f"On quitting, after this file:\n{complaint}"))
        return reports

    def _failure(self, when, message):
        return pytest.TestReport(self.nodeid, self.location, {}, "failed", message, when)


def pytest_runtest_protocol(item, nextitem):
    if not isinstance(item, EngineTest) or item.get_closest_marker("skip"):
        return None
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in item.reports(nextitem):
        item.ihook.pytest_runtest_logreport(report=report)
    # The test before this one left the fixtures of the folders that they share standing.
    item.session._setupstate.teardown_exact(nextitem)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


@pytest.fixture(scope="session")
def launcher(pytestconfig):
    """Starts engines and the virtual display."""
    return pytestconfig.stash[_LAUNCHER]


@pytest.fixture(scope="session")
def wine():
    """A new Windows, under Wine. The test is skipped where there is no Wine."""
    with Wine() as windows:
        yield windows


@pytest.fixture(scope="session")
def make_project(launcher, tmp_path_factory):
    """Makes a scratch project from a dict of paths and their contents."""
    return lambda files: DrivenProject.create(launcher, tmp_path_factory.mktemp("project"), files)


@pytest.fixture
def checkout(launcher):
    """The checkout's own project, with its assets imported."""
    return DrivenProject(launcher, launcher.imported_checkout)


@pytest.fixture(scope="session")
def run_pytest(tmp_path_factory):
    """Runs a second pytest with this harness, on a dict of paths and their contents."""

    def run(files, *arguments):
        folder = tmp_path_factory.mktemp("pytest")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
        settings = ("-c", CHECKOUT / "pyproject.toml", "--rootdir", folder)
        plugins = ("-p", "harness.plugin", "-p", "no:cacheprovider")
        return subprocess.run(
            [sys.executable, "-m", "pytest", *settings, *plugins, *arguments, folder],
            env={**os.environ, "PYTHONPATH": str(CHECKOUT / "tests"), "COLUMNS": "200"},
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run
