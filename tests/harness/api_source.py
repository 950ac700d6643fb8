"""Reads the kit's public names from its source.

Nothing is imported, so the nodes need no engine, and every version of Python gives one result.
"""

import ast
import re
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "python"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PROTOCOLS = {
    f"__{name}__"
    for name in (
        "init",
        "await",
        "bool",
        "call",
        "contains",
        "enter",
        "getitem",
        "iter",
        "len",
        "or",
    )
}
# The kit makes these, so their constructors are not public.
RECEIVED = {
    *("Body", "DynamicLayer", "DynamicTile", "DynamicTileMover", "Entity", "GridTile"),
    *("HookController", "InterestIndex", "InterestWatch", "Journal", "MapLayer", "MoverController"),
    *("ReplayMismatch", "Runner", "SceneWorld", "Task", "Terrain", "Walker"),
    *("Dialogue", "Recording", "Scene"),
}


@dataclass(frozen=True)
class Entry:
    """A public name, what follows it in the list, and the line that defines it."""

    name: str
    shape: str
    documented: bool = True
    place: str = ""

    def __str__(self):
        return self.name + self.shape


class Module:
    def __init__(self, name, path):
        self.name, self.path = name, path
        self.body = []
        for node in ast.parse(path.read_text("utf-8")).body:
            is_deferred = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
            self.body += node.body if is_deferred else [node]

    @property
    def exports(self):
        return ast.literal_eval(self.find("__all__")[1].value)

    def find(self, name):
        """The module and the statement that define a name, through imports; None if not ours."""
        for node in reversed(self.body):  # a function comes after its overloads
            if name in names_of(node):
                return self, node
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                if (alias.asname or alias.name) == name:
                    parts = self.name.split(".") + [""] * (self.path.stem == "__init__")
                    above = parts[: -node.level] if node.level else []
                    source = module(".".join(filter(None, [*above, node.module])))
                    return source and source.find(alias.name)
        return None

    def spell(self, node):
        """An expression, with the values of the kit's constants, and nothing private."""
        if isinstance(node, ast.Name) and node.id.isupper() and (found := self.find(node.id)):
            return found[0].spell(found[1].value)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "field":
            given = {word.arg: self.spell(word.value) for word in node.keywords}
            factory = given.get("default_factory")
            return given.get("default", f"{factory}()" if factory else "")
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "export":
            defaults = [word.value for word in node.keywords if word.arg == "default"]
            return f"export({', '.join(map(self.spell, [*node.args, *defaults]))})"
        text = ast.unparse(node)
        return "..." if text.startswith("_") else text

    def words(self, node):
        """The strings in an expression, through the kit's constants."""
        for part in ast.walk(node):
            if isinstance(part, ast.Constant):
                yield part.value
            elif isinstance(part, ast.Name) and (found := self.find(part.id)):
                yield from found[0].words(found[1].value)

    def parameters(self, function):
        given = function.args
        every = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        for parameter in filter(None, every):
            parameter.annotation = None
        for defaults in given.defaults, given.kw_defaults:
            defaults[:] = [each and ast.Name(self.spell(each)) for each in defaults]
        return re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(given))

    def entry(self, name, shape, node, block):
        place = f"{self.path.relative_to(SOURCE.parent)}:{node.lineno}"
        return Entry(name, shape, has_docstring(node, block), place)


@cache
def module(name):
    stem = SOURCE.joinpath(*name.split("."))
    paths = [path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()]
    return Module(name, paths[0]) if paths else None


def packages():
    folders = (path.parent.name for path in (SOURCE / "tilestep").glob("*/__init__.py"))
    names = [f"tilestep.{name}" for name in sorted(folders) if not name.startswith("_")]
    return [module(name) for name in ["tilestep", *names]]


def names_of(node):
    """What a statement defines: plain names, and `self.name` for attributes."""
    if isinstance(node, (ast.ClassDef, *FUNCTIONS)):
        return [node.name]
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return [ast.unparse(each) for target in targets for each in getattr(target, "elts", [target])]


def has_docstring(node, block):
    if isinstance(node, (ast.ClassDef, *FUNCTIONS)):
        return bool(ast.get_docstring(node))
    after = next((second for first, second in pairwise(block) if first is node), None)
    return isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)


def is_record(cls):
    bases = map(ast.unparse, cls.bases)
    return "NamedTuple" in bases or any(mark.startswith("dataclass") for mark in decorators(cls))


def lineage(home, cls):
    """A class and its bases in the kit, nearest first."""
    found = [(home, cls)]
    for base in cls.bases:
        parent = home.find(ast.unparse(base).partition("[")[0])
        if parent and isinstance(parent[1], ast.ClassDef):
            found += lineage(*parent)
    return found


def decorators(node):
    return [ast.unparse(each) for each in node.decorator_list]


def is_internal(node):
    if isinstance(node, ast.AnnAssign):
        return "Internal[" in ast.unparse(node.annotation)
    return isinstance(node, FUNCTIONS) and "internal" in decorators(node)


def internal_members(cls):
    """Those that are marked as the kit's own. A subclass that overrides one need not say so."""
    starts = (node.body for node in cls.body if names_of(node) == ["__init__"])
    nodes = filter(is_internal, chain(cls.body, *starts))
    return [name.removeprefix("self.") for node in nodes for name in names_of(node)]


def function_shape(home, node, block=()):
    marks = decorators(node)
    if exported := [mark for mark in marks if mark.startswith("export(")]:
        return " = " + home.spell(ast.parse(exported[0], mode="eval").body)
    if any(mark.endswith("property") for mark in marks):
        others = (decorators(each) for each in block if isinstance(each, FUNCTIONS))
        return "" if any(f"{node.name}.setter" in each for each in others) else "  read-only"
    static = "  static" if {"staticmethod", "classmethod"} & set(marks) else ""
    awaited = "  async" if isinstance(node, ast.AsyncFunctionDef) else ""
    return f"({home.parameters(node)}){static}{awaited}"


def own_members(home, cls):
    """The members in a class's own body.

    The class's docstring stands for a record's fields, an enum's members and attributes it names.
    """
    is_data = is_record(cls) or any(ast.unparse(base).endswith("Enum") for base in cls.bases)
    told = set(re.findall(r"`(\w+)", ast.get_docstring(cls) or ""))
    starts = [node for node in cls.body if names_of(node) == ["__init__"]]
    blocks = [cls.body, *(start.body for start in starts)]
    unpromised = {name for _, each in lineage(home, cls) for name in internal_members(each)}
    for block in blocks:
        for node in block:
            for name in names_of(node):
                if block is not cls.body and not name.startswith("self."):
                    continue
                if (name := name.removeprefix("self.")) in unpromised:
                    continue
                if not name.isidentifier() or (name.startswith("_") and name not in PROTOCOLS):
                    continue
                if isinstance(node, FUNCTIONS):
                    shape, excused = function_shape(home, node, block), name in PROTOCOLS
                else:
                    value = block is cls.body and node.value and home.spell(node.value)
                    shape, excused = f" = {value}" if value else "", is_data or name in told
                entry = home.entry(name, shape, node, block)
                yield Entry(name, shape, entry.documented or excused, entry.place)


def record_fields(classes):
    """The parameters of a dataclass or named tuple, in order."""
    fields = {}
    for _, cls in reversed(classes):
        by_keyword = "kw_only=True" in " ".join(decorators(cls))
        for node in cls.body if is_record(cls) else ():
            text = ast.unparse(node) if isinstance(node, ast.AnnAssign) else ""
            if "KW_ONLY" in text:
                by_keyword = True
            elif text and "ClassVar" not in text and "init=False" not in text:
                fields[node.target.id] = by_keyword or "kw_only=True" in text
    named = [name for name in fields if fields[name]]
    return ", ".join([name for name in fields if not fields[name]] + ["*"] * bool(named) + named)


def class_entries(name, home, cls, public):
    """A class with its members, but for those that it takes from a public base as they are."""
    classes = lineage(home, cls)
    bases = [base for base in classes[1:] if base[1].name in public]
    inherited = {node for base in bases for _, node in lineage(*base)}
    own = [each for each in classes if each[1] not in inherited]
    hidden = {node.name for _, node in classes} - {node.name for _, node in bases}
    hidden |= {"Generic", "ABC"}
    shown = (ast.unparse(base).partition("[")[0] for _, node in own for base in node.bases)
    shown = dict.fromkeys(base for base in shown if base not in hidden)
    # The private bases of the kit's nodes are Node2Ds, which any other base of theirs is too.
    shown = ", ".join(base for base in shown if base != "Node2D" or len(shown) == 1)
    yield home.entry(name, f"  class({shown})" if shown else "  class", cls, home.body)

    everything = [entry for each in classes for entry in own_members(*each)]
    members = {entry.name: entry for each in own[::-1] for entry in [*own_members(*each)][::-1]}
    if is_record(cls):
        members.setdefault("__init__", Entry("__init__", f"({record_fields(classes)})"))
    if name in RECEIVED:
        members.pop("__init__", None)
    for key, member in sorted(members.items()):
        documented = any(entry.documented for entry in [member, *everything] if entry.name == key)
        yield Entry(f"{name}.{key}", member.shape, documented, member.place)
    for source, node in own:
        for word in node.keywords:
            hooks = source.words(word.value) if word.arg == "hooks" else ()
            yield from (Entry(f"{name} hook {hook}", "") for hook in sorted(hooks))


def entries(package):
    """What a package exports, with the members of its classes. A name is listed at its home."""
    public = {name for each in packages() for name in each.exports}
    below = {name for each in packages()[1:] if each is not package for name in each.exports}
    for name in sorted(set(package.exports) - below):
        home, node = package.find(name)
        if isinstance(node, ast.ClassDef):
            yield from class_entries(name, home, node, public)
        elif isinstance(node, FUNCTIONS):
            yield home.entry(name, function_shape(home, node), node, home.body)
        else:
            yield home.entry(name, f" = {home.spell(node.value)}", node, home.body)
