"""How a run is shared among processes: by whole files, the longest first."""

import os
from pathlib import Path

import pytest

# Each of these goes to one process, in this order and before all others, so that the run does not
# end with one process at work. A folder is here if its files share a build or a Windows.
LONGEST_FIRST = (
    "tests/engine/export/",
    "tests/test_wheel.py",
    "tests/test_all_wheels.py",
    "tests/test_docs.py",
    "tests/web/test_pyodide.py",
    "tests/windows/",
    "tests/engine/setup/test_commands.py",
    "tests/test_promises.py",
    "tests/engine/game/test_template.py",
    "tests/unit/game/test_playthrough.py",
)
# Every process collects all tests and may start an editor, so more would only cost memory.
_MOST_PROCESSES = 4


def share_of(test_id):
    """The file or folder whose tests run in one process with this one."""
    return next(filter(test_id.startswith, LONGEST_FIRST), test_id.partition("::")[0])


def rank_of(test_id):
    """Tests that need an engine are slower than unit tests, which fill the gaps at the end."""
    if (share := share_of(test_id)) in LONGEST_FIRST:
        return LONGEST_FIRST.index(share)
    return len(LONGEST_FIRST) + test_id.startswith("tests/unit/")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Use several processes for whole folders, unless the command chooses otherwise."""
    option = config.option
    is_free = getattr(option, "numprocesses", 0) is None and not hasattr(config, "workerinput")
    is_narrow = option.keyword or option.collectonly or option.usepdb or option.capture == "no"
    if is_free and not is_narrow and any(Path(each).is_dir() for each in config.args):
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
        count = min(len(cores) if cores else os.cpu_count() or 1, _MOST_PROCESSES)
        option.numprocesses = count if count > 1 else 0
    return (yield)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: rank_of(item.nodeid))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    from xdist.scheduler import LoadFileScheduling

    class ByShares(LoadFileScheduling):
        def _split_scope(self, nodeid):
            return share_of(nodeid)

    config.option.loadscopereorder = False  # or the files with the most tests would come first
    return ByShares(config, log)
