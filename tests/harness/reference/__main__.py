"""`python3 run.py docs`: write the reference, and build the manual into `build/site`."""

import argparse
import subprocess
import sys

from harness import CHECKOUT
from harness.reference import lists, pages


def main():
    parser = argparse.ArgumentParser(prog="run.py docs", description=__doc__)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--check", action="store_true", help="fail if it is stale or incomplete")
    how.add_argument("--serve", action="store_true", help="serve the site on 127.0.0.1")
    how.add_argument("--no-site", action="store_true", help="only write the reference")
    given = parser.parse_args()
    wanted = pages.pages()
    unexplained = list(lists.unexplained())
    for line in unexplained:
        print(line, file=sys.stderr)
    if not given.check:
        pages.write(wanted)
    elif unexplained:
        sys.exit("Explain these in a docstring, as docs/testing.md says under The reference.")
    elif stale := pages.stale(wanted):
        sys.exit(f"docs/reference is stale: {', '.join(stale)}. Run `python3 run.py docs`.")
    if not given.no_site:
        command = [sys.executable, "-m", "mkdocs", "serve" if given.serve else "build"]
        sys.exit(subprocess.call(command, cwd=CHECKOUT))


if __name__ == "__main__":
    main()
