"""Python's syntax for the short expressions in data files. They are parsed, and never run."""

import ast
import warnings

MAX_LENGTH = 2000
MAX_NESTING = 50


def parse_expression(text: str) -> ast.expr:
    """The tree of an expression. Raises `ValueError` with the cause alone."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it is longer than {MAX_LENGTH:,} characters")
    too_deep = ValueError(f"it is nested more than {MAX_NESTING} deep")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.replace("\n", " ").strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(error.msg) from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    level: list[ast.AST] = [tree]
    for _ in range(MAX_NESTING):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    raise too_deep
