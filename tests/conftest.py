import os

from harness.properties import make_repeatable

pytest_plugins = ["harness.plugin"]

make_repeatable()
# No test reaches Godot's real releases. One that needs a download starts a server of its own.
os.environ["TILESTEP_GODOT_RELEASES"] = "off"
