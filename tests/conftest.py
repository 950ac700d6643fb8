from harness.properties import make_repeatable

pytest_plugins = ["harness.plugin"]

make_repeatable()
