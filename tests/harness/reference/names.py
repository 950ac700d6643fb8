"""A class, a function or a constant as Markdown."""

import ast
import re
import textwrap

import griffe

from harness.reference.source import definition, docstring, member, public_names
from harness.reference.text import deeper, paragraphs, preferred

_WIDTH = 88
_STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
_ZEROS = {"int": "0", "float": "0.0", "bool": "False", "str": "''"}
_OPERATORS = {
    "__await__": "await it",
    "__bool__": "bool(it)",
    "__call__": "it(...)",
    "__contains__": "x in it",
    "__getitem__": "it[key]",
    "__iter__": "for x in it",
    "__len__": "len(it)",
    "__or__": "it | other",
}
_LISTS = ("Exports", "Signals", "Values", "Attributes", "Operators")


def _calls(expression, function):
    return isinstance(expression, griffe.ExprCall) and str(expression.function) == function


def _arguments(call):
    """Those of a call that are given by place, and those that are given by name."""
    named = {it.name: it.value for it in call.arguments if isinstance(it, griffe.ExprKeyword)}
    return [it for it in call.arguments if not isinstance(it, griffe.ExprKeyword)], named


def _value(expression, source):
    """A default, with the values of the kit's constants, and nothing private."""
    if _calls(expression, "field"):
        named = _arguments(expression)[1]
        factory = named.get("default_factory")
        return _value(named.get("default", f"{factory}()" if factory else ""), source)
    text = "" if expression is None else str(expression)
    if text.isidentifier() and text.isupper() and (constant := definition(text, source.module)):
        return "..." if text == "_UNSET" else _value(constant.value, constant)
    return "..." if text.startswith(("_", "lambda")) else text


def _type(expression, source):
    """An annotation, with what each of the kit's private aliases stands for."""
    if expression is None or isinstance(expression, str):
        return expression or ""
    text = "".join(_word(part, source) for part in expression.iterate(flat=True))
    return re.sub(r"'([A-Z]\w+)'", r"\1", text).replace("abc.", "")


def _word(part, source):
    if isinstance(part, str):
        return part
    if alias := definition(part.name, source.module):
        is_alias = isinstance(alias.value, griffe.ExprBinOp | griffe.ExprSubscript)
        is_private = all(alias is not name.source for name in public_names())
        if is_alias and is_private and not re.search(rf"\b{part.name}\b", str(alias.value)):
            return _type(alias.value, alias)
    return part.name


def _parameters(function):
    kinds = griffe.ParameterKind
    given = [each for each in function.parameters if each.name not in ("self", "cls")]
    if not function.parent.is_class:
        given = list(function.parameters)
    words, starred = [], False
    for each, after in zip(given, [*given[1:], None], strict=False):
        if each.kind is kinds.keyword_only and not starred:
            words.append("*")
        starred |= each.kind in (kinds.keyword_only, kinds.var_positional)
        kind = _type(each.annotation, function)
        default = "" if each.kind in _STARS else _value(each.default, function)
        words.append(
            _STARS.get(each.kind, "")
            + each.name
            + (kind and f": {kind}")
            + (default and f"{' = ' if kind else '='}{default}")
        )
        if each.kind is kinds.positional_only and (not after or after.kind is not each.kind):
            words.append("/")
    return words


def _signature(function, name):
    """A function as it is called. A constructor has its class's `name`."""
    words, returns = _parameters(function), _type(function.returns, function)
    start, end = f"{name}(", ")"
    if function.name != "__init__":
        marks = "".join(
            f"@{it}\n" for it in ("classmethod", "staticmethod") if it in function.labels
        )
        start = f"{marks}{'async ' * ('async' in function.labels)}def {start}"
        end += returns and f" -> {returns}"
    line = start + ", ".join(words) + end
    if len(line.rpartition("\n")[2]) > _WIDTH:
        line = start + "\n" + "".join(f"    {word},\n" for word in words) + end
    return line


def _code(*lines):
    return "```python\n" + "\n".join(lines) + "\n```"


def _function(function, name):
    return _code(*(_signature(each, name) for each in function.overloads or [function]))


def _export_of(name, key):
    """The call of `export` that declares a member, as its value or above its property."""
    source, _ = member(name.source, key)
    if _calls(getattr(source, "value", None), "export"):
        return source.value
    marks = source.extra["reference"].get("decorators", ())
    return next((mark for mark in marks if _calls(mark, "export")), None)


def _flags(titles, default, source):
    """The check boxes of an export, and those that are ticked at first."""
    titles = ast.literal_eval(titles)
    numbers = (_value(word.strip(), source) for word in default.split("|"))
    bits = sum(int(number, 0) for number in numbers)
    ticked = [title for place, title in enumerate(titles) if bits >> place & 1]
    first = "all" if len(ticked) == len(titles) else " and ".join(ticked) or "none"
    return f"any of {', '.join(titles)}; by default {first}"


def _export(call, source):
    placed, named = _arguments(call)
    named = dict(zip(("type", "default"), placed, strict=False)) | named
    kind = str(named.get("type", "")).strip("'")
    default = _value(named.get("default"), source) or _ZEROS.get(kind, "")
    notes = [f"default `{default}`"] * bool(default)
    if isinstance(limits := named.get("range"), griffe.ExprTuple):
        low, high, *rest = (_value(each, source) for each in limits.elements)
        notes.append(f"from {low}" + f" to {high}" * ("'or_greater'" not in rest))
    if isinstance(choices := named.get("choices"), griffe.ExprTuple | griffe.ExprList):
        notes.append("one of " + ", ".join(f"`{each}`" for each in choices.elements))
    if "flags" in named:
        notes = [_flags(_value(named["flags"], source), default, source)]
    if "group" in named:
        notes.append("under " + _value(named["group"], source).strip("'"))
    return kind, notes


def _attribute(name, key, source):
    """The list that a member stands in, its label, its type, and notes on it."""
    if call := _export_of(name, key):
        return "Exports", key, *_export(call, source)
    if _calls(source.value, "signal"):
        placed, named = _arguments(source.value)
        words = [*map(str, placed), *(f"{word}: {kind}" for word, kind in named.items())]
        return "Signals", f"{key}({', '.join(words)})", "", []
    value = _value(source.value, source) if "class-attribute" in source.labels else ""
    if any(base.endswith(("Enum", "Flag")) for base in name.bases) and value:
        return "Values", key, "", [] if value == "auto()" else [f"`{value}`"]
    is_fixed = "property" in source.labels and not {"writable", "cached"} & source.labels
    notes = ["read-only"] * is_fixed + [f"`{value}`"] * (bool(value) and key.isupper())
    notes += [f"default `{value}`"] * (bool(value) and not key.isupper())
    return "Attributes", key, _type(source.annotation or _evident(key, source), source), notes


def _evident(key, source):
    """The type of an attribute that is set to a parameter, or to a new object of a public class."""
    start, value = source.parent.members.get("__init__"), source.value
    if start and key in start.parameters and str(value) in (key, "None"):
        return start.parameters[key].annotation
    if isinstance(value, griffe.ExprBoolOp):  # as in `world or World()`
        value = value.values[-1]
    maker = str(value.function) if isinstance(value, griffe.ExprCall) else ""
    classes = [name.name for name in public_names() if name.source.is_class]
    return maker if maker in (*classes, *_ZEROS) else None


def _told(text, links, owner, level):
    """A docstring as it stands below a heading of that level. An older twin is marked first."""
    return paragraphs(
        "*Older twin.*" * bool(preferred(text)), links.within(deeper(text, level - 1), owner)
    )


def _item(label, kind, notes, text, links, owner):
    named = next(
        (word for word in re.findall(r"\w+", kind) if word in links and word[0].isupper()), ""
    )
    facts = ", ".join(
        [links.to(named, kind)] * bool(kind) + notes + ["older twin"] * bool(preferred(text))
    )
    first, _, rest = links.within(deeper(text, 2), owner).partition("\n\n")
    line = (
        f"- **`{label}`**" + (facts and f" ({facts})") + (first and ": " + " ".join(first.split()))
    )
    return line + (rest and "\n\n" + textwrap.indent(rest, "    ") + "\n")


def _import(name, links):
    facts = [f"From `{name.package}`."]
    if name.bases:
        facts.append(f"Extends {' and '.join(map(links.to, name.bases))}.")
    if name.hooks:
        facts.append(f"Hooks: {', '.join(f'`{hook}`' for hook in name.hooks)}.")
    return " ".join(facts)


def members(name):
    """Each member with its source and docstring, in the order of the source, a base's last."""
    classes = [each.path for each in [name.source, *name.source.mro()]] if name.members else []
    found = [(key, *member(name.source, key)) for key in name.members if key != "__init__"]
    return sorted(found, key=lambda it: (classes.index(it[1].parent.path), it[1].lineno))


def _class(name, links):
    start, about = member(name.source, "__init__") if "__init__" in name.members else (None, "")
    is_made = start and name.package != "tilestep.nodes"
    signatures = [_signature(start, name.name)] if is_made else []
    lists, methods = {title: [] for title in _LISTS}, []
    for key, source, text in members(name):
        if source.is_function and key in _OPERATORS:
            kind = _type(source.returns, source)
            item = _item(_OPERATORS[key], kind, [f"`{key}`"], text, links, name.name)
            lists["Operators"].append(item)
        elif source.is_function:
            signatures.append(_function(source, key))
            methods += [f"### {name.name}.{key}".replace("__", r"\_\_"), signatures[-1]]
            methods.append(_told(text, links, name.name, 3))
        else:
            title, *facts = _attribute(name, key, source)
            lists[title].append(_item(*facts, text, links, name.name))
    used = {word for word in re.findall(r"\b[A-Z]\w+", " ".join(signatures)) if word in links}
    used = ", ".join(map(links.to, sorted(used - {name.name})))
    return paragraphs(
        is_made and _code(signatures[0]),
        _told(paragraphs(docstring(name.source), about), links, name.name, 2),
        _import(name, links) + (used and f" Its signatures use {used}."),
        *(f"**{title}**\n\n" + "\n".join(items).strip() for title, items in lists.items() if items),
        *methods,
    )


def described(name, links):
    """The part of a page that is about one public name."""
    source = name.source
    if source.is_class:
        return paragraphs(f"## {name.heading}", _class(name, links))
    if source.is_function:
        shape = _function(source, name.name)
    else:
        shape = _code(f"{name.name} = {_value(source.value, source)}")
    about = _told(docstring(source), links, name.name, 2)
    return paragraphs(f"## {name.heading}", shape, about, _import(name, links))
