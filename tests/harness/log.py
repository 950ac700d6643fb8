"""The engine's log as a test result."""

import re

DISPLAY_NOISE = "Could not set V-Sync mode"  # said of every virtual screen
# What an engine that was built without 3D, or with the plain text server, always says.
_LACKING = re.compile(
    r"WARNING: (Falling back to dummy PhysicsServer3D|Failed to initialize NavigationServer3D"
    r"|Occlusion culling is disabled at build-time|Some locales are not properly).*\n( +at: .*\n)?"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ENGINE_ENTRY = re.compile(r"(USER )?(SCRIPT |SHADER )?(ERROR|WARNING):")
_OTHER_PROBLEM = re.compile(
    r"Leaked instance|Orphan StringName|StringName: \d+ unclaimed|Resource still in use"
    r"|handle_crash|Fatal Python error|Exception (ignored|in thread)"
    r"|Traceback \(most recent call last\)|\S.*:\d+: \w*Warning: "
)
_LOCATION = re.compile(r"\s+at: ")


def problems_in(text):
    """Each error, warning or leak in `text`, with the lines that belong to it."""
    lines = _LACKING.sub("", text).splitlines()
    found = []
    start = 0
    while start < len(lines):
        end = start + 1
        if _ENGINE_ENTRY.match(lines[start]) or _OTHER_PROBLEM.match(lines[start]):
            end = _end_of_entry(lines, start)
            found.append("\n".join(lines[start:end]))
        start = end
    return found


def _end_of_entry(lines, start):
    end = start + 1
    if _ENGINE_ENTRY.match(lines[start]):
        # The message may have any number of lines; the engine closes it with its location.
        for index in range(end, len(lines)):
            if _ENGINE_ENTRY.match(lines[index]):
                break
            if _LOCATION.match(lines[index]):
                end = index
                break
    while end < len(lines) and lines[end][:1].isspace():
        end += 1
    if lines[start].startswith("Traceback") and end < len(lines):
        end += 1  # the exception's own line
    return end


class EngineLog:
    """What the engine writes to the file `path` from the byte `start` on."""

    def __init__(self, path, start=0):
        self._path = path
        self._start = start
        self._expected = []
        self._allowed = []

    @property
    def text(self):
        """The log so far."""
        with open(self._path, "rb") as file:
            file.seek(self._start)
            return _COLOUR.sub("", file.read().decode(errors="replace")).replace("\r\n", "\n")

    @property
    def problems(self):
        """Its errors, warnings and leaks, expected or not."""
        return problems_in(self.text)

    def expect(self, *patterns):
        """Each regular expression must appear, and excuses the entries in which it does."""
        self._expected += patterns

    def allow(self, *patterns):
        """Each regular expression excuses the entries in which it appears, if there are any."""
        self._allowed += patterns

    def complaint(self):
        """Why this log fails a test, or an empty string."""
        text = self.text
        excuses = self._expected + self._allowed
        unexpected = [
            f"Unexpected in the engine's log:\n{entry}"
            for entry in problems_in(text)
            if not any(re.search(pattern, entry, re.MULTILINE) for pattern in excuses)
        ]
        missing = [
            f"Expected in the engine's log, but absent: {pattern}"
            for pattern in self._expected
            if not re.search(pattern, text, re.MULTILINE)
        ]
        return "\n".join(unexpected + missing)
