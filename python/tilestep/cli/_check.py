"""`tilestep check`: read data files as a game would, and say what is in them or wrong with them."""

import json
from collections.abc import Sequence
from typing import Any

from tilestep import DataError, check_file


def check(files: Sequence[str], *, as_json: bool) -> int:
    """Print each file's summary or faults. Return 1 if any file has a fault, else 0."""
    results = [_result(file) for file in files]
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        for result in results:
            if result["ok"]:
                print(f"{result['file']}: {result['summary']}")
            for fault in result["faults"]:
                print("{file}:{line}: {cause}".format_map(fault))
    return int(not all(result["ok"] for result in results))


def _result(file: str) -> dict[str, Any]:
    summary = None
    faults = []
    try:
        summary = check_file(file)
    except DataError as error:
        faults = [{"file": f.file, "line": f.line, "cause": f.cause} for f in error.faults]
    return {"file": file, "ok": not faults, "summary": summary, "faults": faults}
