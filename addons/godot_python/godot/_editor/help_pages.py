"""A script's docstrings as a page of the editor's help, which also gives the tooltips."""

import inspect
import re
from typing import Any

from godot._api.signatures import utility
from godot._classes.description import Description, Row


def title(description: Description, path: str) -> str:
    """The help knows a class that has no name by its quoted path."""
    return description.exposure.class_name or f'"{path.removeprefix("res://")}"'


def markup(docstring: str | None) -> str:
    """Plain text in the help's BBCode, where one line break parts paragraphs."""
    paragraphs = re.split(r"\n\s*\n", docstring or "")
    text = "\n".join(" ".join(each.split()) for each in paragraphs)
    text = re.sub(r"[\[\]]", lambda found: "[lb]" if found[0] == "[" else "[rb]", text)
    return re.sub(r"`([^`\n]+)`", lambda found: _code(found[1]), text)


def _code(text: str) -> str:
    """The help reads no tags within code, so code with brackets stays plain text."""
    return text if "[" in text else f"[code]{text}[/code]"


def page(description: Description, path: str) -> Row:
    docs: dict[str, str] = {}
    for layer in description.layers:
        docs |= vars(layer).get("__attribute_docs__", {})
    for name, member in description.members.items():
        function = getattr(getattr(member, "inner", member), "fget", member)
        if inspect.isfunction(function := getattr(function, "__func__", function)):
            docs[name] = function.__doc__ or docs.get(name, "")

    def entry(name: str, **more: Any) -> Row:
        return {"name": name, "description": markup(docs.get(name)), **more}

    def function_entry(row: Row) -> Row:
        arguments = [{"name": each["name"], "type": _type(each)} for each in row["args"]]
        return entry(row["name"], arguments=arguments, return_type="Variant")

    brief, _, rest = markup(description.cls.__doc__).partition("\n")
    defaults = description.defaults()
    return {
        "name": title(description, path),
        "inherits": description.named_base,
        "brief_description": brief,
        "description": rest,
        "is_script_doc": True,
        "script_path": path,
        "properties": [
            entry(name, type=_type(each.row()), default_value=_text(defaults.get(name)))
            for name, each in description.exports.items()
        ],
        "signals": [function_entry(row) for row in description.signal_rows],
        "methods": [function_entry(row) for row in description.method_rows.values()],
        "constants": [
            entry(name, value=_text(value), is_value_valid=True)
            for name, value in description.constants().items()
        ],
    }


def _type(row: Row) -> str:
    return str(
        row["class_name"] or utility("type_string")(row["type"]) if row["type"] else "Variant"
    )


def _text(value: object) -> str:
    return " ".join(utility("var_to_str")(value).split("\n"))
