"""What an export says. `tilestep export` finds these lines in the engine's log by their head."""

HEAD = "python export"


class ExportError(Exception):
    """The export cannot go on. The message says why, and what to do."""


def announce(message: str) -> None:
    print(f"{HEAD}: {message}")
