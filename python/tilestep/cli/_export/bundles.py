"""The modules of a package as one file, which the binding's `_archives.py` imports from."""

import json
from pathlib import Path

# Others stay files, since a package may look for its own modules on the disk.
PACKAGES = frozenset({"tilestep", "yaml"})


def gather(package: Path) -> None:
    """Move the bytecode of a package into a bundle beside it."""
    index, content = {}, bytearray()
    for file in sorted(package.rglob("*.pyc")):
        module = file.read_bytes()
        index[file.relative_to(package.parent).as_posix()] = len(content), len(module)
        content += module
        file.unlink()
    package.with_suffix(".modules").write_bytes(json.dumps(index).encode() + b"\n" + content)
    for folder in sorted(package.glob("**/"), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
