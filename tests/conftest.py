import os
import sys

from harness.properties import make_repeatable

pytest_plugins = ["harness.plugin", "harness.scheduling"]

# Containers often switch the bytecode cache off. Each of the hundreds of processes that the tests
# start would then compile the kit and its packages again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
make_repeatable()
# No test reaches Godot's real releases. One that needs a download starts a server of its own.
os.environ["TILESTEP_GODOT_RELEASES"] = "off"
