"""Reads the packages without importing them, and sorts their public names into topics."""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest

import griffe

from harness import CHECKOUT, api_source
from harness.reference.text import slug

ROOTS = [CHECKOUT / "python", CHECKOUT / "addons" / "godot_python"]
_PLACED = re.compile(r"^::: ([\w.]+)$", re.MULTILINE)


@dataclass
class Name:
    """A public name, the package that it is imported from, and what the API list has of it."""

    name: str
    package: str
    source: griffe.Object
    members: list[str] = field(default_factory=list)
    hooks: list[str] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)

    @property
    def heading(self):
        if self.source.is_class:
            return f"class {self.name}"
        return self.name + "()" * self.source.is_function


@dataclass
class Topic:
    """A page. Its module's docstring begins with `# Title`."""

    module: griffe.Module
    sections: list[griffe.Module] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)

    @property
    def title(self):
        return docstring(self.module).partition("\n")[0].removeprefix("# ")

    @property
    def file(self):
        return f"{slug(self.title)}.md"

    @property
    def overview(self):
        """The docstring below the title, with the sections that it places, and then the others."""
        text = docstring(self.module).partition("\n")[2]
        text = _PLACED.sub(lambda line: docstring(find(line[1])), text)
        return "\n\n".join([text.strip(), *map(docstring, self.sections)])


def docstring(source):
    return source.docstring.value if source.docstring else ""


def _add_unpacked(owner, statements, prefix=""):
    """Griffe passes over `A, B = 1, 2` and `self.x, self.y = x, y`."""
    for node in statements:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            targets = map(ast.unparse, node.targets[0].elts)
            for target, value in zip_longest(targets, getattr(node.value, "elts", ())):
                name = (target or "").removeprefix(prefix)
                if name.isidentifier() and target.startswith(prefix) and name not in owner.members:
                    value = griffe.safe_get_expression(value, owner, parse_strings=False)
                    owner.set_member(name, griffe.Attribute(name, value=value, lineno=node.lineno))


class _Additions(griffe.Extension):
    def on_module_members(self, *, node, mod, **_):
        _add_unpacked(mod, node.body)
        # Griffe knows a dataclass by the path of its decorator.
        if mod.imports.get("dataclass") == "tilestep._dataclass.dataclass":
            mod.members["dataclass"].target_path = "dataclasses.dataclass"

    def on_class_members(self, *, node, cls, **_):
        """Also give a named tuple its constructor, as Griffe does for a dataclass."""
        _add_unpacked(cls, node.body)
        for start in (each for each in node.body if getattr(each, "name", "") == "__init__"):
            _add_unpacked(cls, start.body, "self.")
        if "NamedTuple" in map(str, cls.bases):
            fields = [
                it for it in cls.members.values() if it.is_attribute and "property" not in it.labels
            ]
            taken = [
                griffe.Parameter(it.name, annotation=it.annotation, default=it.value)
                for it in fields
            ]
            cls.set_member(
                "__init__", griffe.Function("__init__", parameters=griffe.Parameters(*taken))
            )

    def on_attribute_instance(self, *, node, attr, **_):
        """Griffe makes a property into an attribute, and would forget an `@export` above it."""
        attr.extra["reference"]["decorators"] = [
            griffe.get_expression(mark, attr.parent, parse_strings=False)
            for mark in getattr(node, "decorator_list", ())
        ]


@cache
def _loader():
    loader = griffe.GriffeLoader(
        extensions=griffe.load_extensions(_Additions),
        search_paths=ROOTS,
        allow_inspection=False,
    )
    for package in ("tilestep", "godot"):
        loader.load(package, try_relative_path=False)
    return loader


def find(path):
    """What has this dotted path, through any imports."""
    found = _loader().modules_collection.get_member(path)
    return found.final_target if found.is_alias else found


def definition(name, module):
    """The constant or alias that a name in a module stands for. None if it is not one of ours."""
    try:
        found = find(f"{module.path}.{name}")
    except (KeyError, griffe.AliasResolutionError):
        return None
    return found if found.is_attribute and found.value is not None else None


def modules(module):
    yield module
    for _, below in sorted(module.members.items()):
        if not below.is_alias and below.is_module:
            yield from modules(below)


def _kit_names():
    for package in api_source.packages():
        everywhere = package.name not in ("tilestep.nodes", "tilestep.cli")
        names = {}
        for entry in api_source.entries(package):
            owner, kind, part = re.fullmatch(r"(\w+)(\.| hook |)(.*)", entry.name).groups()
            if kind:
                (names[owner].members if kind == "." else names[owner].hooks).append(part)
                continue
            home, _ = package.find(owner)
            source = find(f"{home.name}.{owner}")
            names[owner] = Name(owner, "tilestep" if everywhere else package.name, source)
            if source.is_class:
                names[owner].bases = re.findall(r"[\w.]+", entry.shape)[1:]
        yield from names.values()


def _table_of_godot(name):
    table = find(f"godot._names.{name}").value
    return {key.strip("'"): value for key, value in zip(table.keys, table.values, strict=True)}


def _godots_own():
    """Each name that `godot` adds, with the path of what it stands for."""
    return {name: value.canonical_path for name, value in _table_of_godot("OWN").items()}


def godot_twins():
    """The names in `godot` that only stand for another, with that other."""
    others = {name: path.rpartition(".")[2] for name, path in _godots_own().items()}
    own = {name: other for name, other in others.items() if name.lower() != other.lower()}
    return own | {name: other.strip("'") for name, other in _table_of_godot("RENAMED").items()}


def _godot_names():
    for name, path in _godots_own().items():
        if path.startswith("godot.") and path.endswith(f".{name}"):
            source = find(path)
            yield Name(
                name, "godot", source, [each for each in source.members if each == "__init__"]
            )


@cache
def public_names():
    return sorted([*_kit_names(), *_godot_names()], key=lambda it: (it.name.lower(), it.name))


@cache
def topics():
    """A name or a section belongs to the nearest module around it whose docstring has a title."""
    every = [module for top in ("godot", "tilestep") for module in modules(find(top))]
    found = {each.path: Topic(each) for each in every if docstring(each).startswith("# ")}
    placed = {path for each in every for path in _PLACED.findall(docstring(each))}

    def around(module):
        return found.get(module.path) or around(module.parent)

    for module in every:
        if docstring(module).startswith("## ") and module.path not in placed:
            around(module).sections.append(module)
    for name in public_names():
        around(name.source.module).names.append(name)
    return list(found.values())


def member(cls, name):
    """A member, and the nearest docstring for it: an override need not repeat its base's."""
    every = [each.members[name] for each in [cls, *cls.mro()] if name in each.members]
    if not every:  # as when its base is written in C
        every = [griffe.Attribute(name, lineno=cls.lineno, parent=cls)]
    return every[0], next(filter(None, map(docstring, every)), "")
