"""`tilestep check`: read data files as a game would, and say what is in them or wrong with them."""

import dataclasses
import json
from collections.abc import Sequence
from typing import Any

from .._check import examine, try_save
from ..world import DataError, Fault
from ._setup import build_kit


def check(files: Sequence[str], *, as_json: bool, scene: str | None = None) -> int:
    """Print each file's summary and warnings, or its faults. Return 1 if any has a fault."""
    build_kit()
    results = [_result(file, scene) for file in files]
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        for result in results:
            if result["ok"]:
                print(f"{result['file']}: {result['summary']}")
            for fault in result["faults"]:
                print("{file}:{line}: {cause}".format_map(fault))
            for warning in result["warnings"]:
                print("{file}:{line}: warning: {cause}".format_map(warning))
    return int(not all(result["ok"] for result in results))


def _result(file: str, scene: str | None) -> dict[str, Any]:
    summary: str | None = None
    faults: Sequence[Fault] = ()
    warnings: Sequence[Fault] = ()
    try:
        summary, warnings = examine(file) if scene is None else try_save(file, scene)
    except DataError as error:
        faults = error.faults
    return {
        "file": file,
        "ok": not faults,
        "summary": summary,
        "faults": [dataclasses.asdict(fault) for fault in faults],
        "warnings": [dataclasses.asdict(warning) for warning in warnings],
    }
