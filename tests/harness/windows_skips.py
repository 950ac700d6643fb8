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
    "it runs Wine": ["tests/windows/"],
}


def reason_to_skip(test_id):
    return next((why for why, ids in SKIPS.items() if test_id.startswith(tuple(ids))), None)
