"""The parts of the standard library that no build has: tools, tests and other ways to draw."""

LEFT_OUT_OF_STDLIB = frozenset(
    {"ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "venv", "distutils"}
    | {"tkinter", "_tkinter", "turtle", "turtledemo"}
    | {"curses", "_curses", "_curses_panel", "readline"}
    | {"_dbm", "_gdbm", "nis", "crypt", "_crypt", "ossaudiodev"}
)
