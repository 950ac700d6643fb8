"""The names that Python source defines, and the types of its expressions."""

import ast
import builtins
import importlib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial

from godot._editor.completion.engine import EngineClass, GodotModule
from godot._editor.completion.symbols import (
    UNKNOWN,
    Function,
    Kind,
    Native,
    Symbol,
    Thing,
    native_symbol,
)
from godot._editor.parsing.modules import find_module, read_body
from godot._editor.parsing.scopes import Unknown
from godot._project import files

Definition = ast.FunctionDef | ast.AsyncFunctionDef

BUILTINS = {n: native_symbol(n, v) for n, v in vars(builtins).items() if not n.startswith("_")}
_COMPILED = ("math", "time", "itertools", "sys")
_LITERALS = {
    ast.JoinedStr: str,
    ast.Dict: dict,
    ast.DictComp: dict,
    ast.ListComp: list,
    ast.Set: set,
}


def statements(body: list[ast.stmt]) -> Iterator[ast.AST]:
    """Those of one scope, with its blocks opened."""
    for node in body:
        yield node
        if not isinstance(node, Definition | ast.ClassDef):
            for field in ("body", "orelse", "handlers", "finalbody", "cases"):
                yield from statements(getattr(node, field, []))


class Namespace(Thing):
    """A module; the base of the scopes within one."""

    def __init__(
        self, name: str, path: str, body: list[ast.stmt], outer: "Namespace | None"
    ) -> None:
        self.name, self.path, self.body, self.outer = name, path, body, outer
        self.modules: dict[str, Thing] = outer.modules if outer else {name: self}
        self.last_line = 1 << 30  # a name's later assignments do not count at the caret

    def members(self) -> Mapping[str, Symbol]:
        return self.own

    def visible(self) -> Mapping[str, Symbol]:
        outer = self.outer
        while isinstance(outer, Class):  # a method does not see its class's names
            outer = outer.outer
        return {**(outer.visible() if outer else BUILTINS), **self.own}

    def module(self, name: str) -> Thing:
        if name in ("godot", "godot.bindings"):
            return GodotModule()
        if name in _COMPILED:
            return Native(importlib.import_module(name))
        if name not in self.modules:
            try:
                path = files.with_slashes(find_module(name).origin or "")
                found = self.modules[name] = Namespace(name, path, read_body(path), None)
                found.modules = self.modules
            except Unknown:
                self.modules[name] = UNKNOWN
        return self.modules[name]

    def member(self, name: str) -> Thing:
        if self.outer or name in self.own:
            return super().member(name)
        return self.module(f"{self.name}.{name}")

    def absolute(self, module: str) -> str:
        """The name of a module that is imported here, perhaps with leading dots."""
        level = len(module) - len(module.lstrip("."))
        package = self.name.split(".") + ["__init__"] * self.path.endswith("/__init__.py")
        return ".".join(filter(None, [*(package[:-level] if level else ()), module[level:]]))

    @cached_property
    def own(self) -> dict[str, Symbol]:
        found = self.__dict__["own"] = self._given()  # star imports may lead back here
        declared = set()
        for node in statements(self.body):
            for symbol in self._bound_by(node):
                is_late = getattr(node, "lineno", 0) >= self.last_line
                if symbol.name not in found or not (is_late or symbol.name in declared):
                    found[symbol.name] = symbol
                if isinstance(node, ast.AnnAssign | Definition):
                    declared.add(symbol.name)
        return found

    def _given(self) -> dict[str, Symbol]:
        return {}

    def symbol(self, name: str, kind: Kind, value: Callable[[], Thing], node: ast.AST) -> Symbol:
        doc = ast.get_docstring(node) if isinstance(node, Definition | ast.ClassDef) else ""
        return Symbol(name, kind, value, "", self.path, getattr(node, "lineno", 1), doc or "")

    def _bound_by(self, node: ast.AST) -> Iterator[Symbol]:
        match node:
            case ast.Import():
                for alias in node.names:
                    name = alias.name if alias.asname else alias.name.partition(".")[0]
                    yield self.symbol(
                        alias.asname or name, Kind.CLASS, partial(self.module, name), node
                    )
            case ast.ImportFrom():
                yield from self._imported(node)
            case ast.ClassDef():
                yield self.symbol(node.name, Kind.CLASS, partial(Class, node, self), node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                marks = " ".join(map(ast.unparse, node.decorator_list))
                if "property" in marks or "export" in marks:
                    yield self.symbol(node.name, Kind.MEMBER, partial(self._result, node), node)
                else:
                    yield self.symbol(node.name, Kind.FUNCTION, partial(self._function, node), node)
            case _:
                for target, value in assignments(node):
                    if isinstance(target, ast.Name):
                        kind = self._kind_of(target.id, value)
                        yield self.symbol(target.id, kind, partial(self.infer, value), target)

    def _kind_of(self, name: str, value: ast.expr | None) -> Kind:
        if isinstance(value, ast.Call) and ast.unparse(value.func).endswith("signal"):
            return Kind.SIGNAL
        plain = Kind.MEMBER if isinstance(self, Class) else Kind.VARIABLE
        return Kind.CONSTANT if name.isupper() else plain

    def _imported(self, node: ast.ImportFrom) -> Iterator[Symbol]:
        origin = self.absolute("." * node.level + (node.module or ""))
        for alias in node.names:
            name = alias.asname or alias.name
            if alias.name == "*":
                yield from list(self.module(origin).members().values())
            elif origin == "godot" and name in (known := GodotModule().members()):
                yield known[name]
            else:  # the other module is read only when this name is used
                kind = Kind.CLASS if name[0].isupper() and not name.isupper() else Kind.VARIABLE
                yield self.symbol(name, kind, partial(self._from, origin, alias.name), node)

    def _from(self, origin: str, name: str) -> Thing:
        if origin == self.name:  # a package that imports its own submodule
            return self.module(f"{origin}.{name}")
        return self.module(origin).member(name)

    def definition_of(self, symbol: Symbol) -> Symbol:
        """Follows a name that is imported here to where it is defined."""
        value = symbol.value
        if isinstance(value, partial) and value.func.__name__ == "_from":
            module = self.module(value.args[0])
            if (found := module.members().get(value.args[1])) and found is not symbol:
                return self.definition_of(found)
        return symbol

    def _function(self, node: Definition) -> Function:
        listed = [*node.args.posonlyargs, *node.args.args]
        defaults = [None] * (len(listed) - len(node.args.defaults)) + node.args.defaults
        pairs = zip(listed + node.args.kwonlyargs, defaults + node.args.kw_defaults, strict=True)
        parameters = [
            ast.unparse(each) + (f" = {ast.unparse(default)}" if default else "")
            for each, default in pairs
            if each.arg not in ("self", "cls")
        ]
        parameters += [f"*{node.args.vararg.arg}"] if node.args.vararg else []
        returns = ast.unparse(node.returns) if node.returns else ""
        return Function(node.name, tuple(parameters), returns, partial(self._result, node))

    def _result(self, node: Definition) -> Thing:
        if node.returns:
            return self if ast.unparse(node.returns) == "Self" else self.annotated(node.returns)
        returned = (n.value for n in statements(node.body) if isinstance(n, ast.Return))
        return Body(node, self).infer(next(filter(None, returned), None))

    def annotated(self, node: ast.expr | None) -> Thing:
        match node:
            case ast.Constant(value=str(text)):
                try:
                    return self.annotated(ast.parse(text, mode="eval").body)
                except (SyntaxError, ValueError):
                    return UNKNOWN
            case ast.BinOp():  # `Node | None`
                return self.annotated(node.right if ast.unparse(node.left) == "None" else node.left)
            case ast.Subscript():
                last = node.slice.elts[-1:] if isinstance(node.slice, ast.Tuple) else [node.slice]
                item, whole = self.annotated(next(iter(last), None)), self.infer(node.value)
                if ast.unparse(node.value).endswith(("Optional", "Final", "ClassVar")):
                    return item
                if isinstance(whole, EngineClass):
                    return EngineClass(whole.name, item)
                return Native(whole.source, item) if isinstance(whole, Native) else whole
        return self.infer(node)

    def infer(self, node: ast.expr | None) -> Thing:
        match node:
            case Annotation():
                return self.annotated(node.value)
            case ast.Name():
                return found.value() if (found := self.visible().get(node.id)) else UNKNOWN
            case ast.Attribute():
                return self.infer(node.value).member(node.attr)
            case ast.Call():
                return self._call(node)
            case ast.Subscript():
                return self.infer(node.value).item()
            case ast.Await() | ast.NamedExpr():
                return self.infer(node.value)
            case ast.UnaryOp():
                return self.infer(node.operand)
            case ast.IfExp():
                return self.infer(node.body)
            case ast.BoolOp():
                return self.infer(node.values[0])
            case ast.BinOp():  # of `2 * position` and `transform * position`, the vector
                right = self.infer(node.right)
                return right if isinstance(right, EngineClass) else self.infer(node.left)
            case ast.Constant() if node.value is not None:
                return Native(type(node.value))
            case ast.List():
                return Native(list, self.infer(next(iter(node.elts), None)))
        return Native(_LITERALS[type(node)]) if type(node) in _LITERALS else UNKNOWN

    def _call(self, node: ast.Call) -> Thing:
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        given = {each.arg: each.value for each in node.keywords}
        match name, node.args:
            case ("export" | "onready" | "cast", [kind, *_]) | ("child", [_, kind]):
                return self.annotated(kind)
            case "export", []:
                return (
                    self.annotated(given["type"])
                    if "type" in given
                    else self.infer(given.get("default"))
                )
            case "signal", _:
                return EngineClass("Signal")
            case "load" | "preload", [ast.Constant(value=str(path))]:
                return EngineClass("PackedScene" if path.endswith("scn") else "Resource")
            case "super", [] if isinstance(self.outer, Class):
                return next(iter(self.outer.bases), UNKNOWN)
            case "new", _ if isinstance(node.func, ast.Attribute):
                return self.infer(node.func.value)
        return self.infer(node.func).called()


class Annotation(ast.expr):
    """Stands for a value of which only the annotation is known."""

    def __init__(self, value: ast.expr | None) -> None:
        self.value = value


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """What a statement assigns to, each with an expression of its type."""
    pairs: list[tuple[ast.expr, ast.expr | None]] = []
    match node:
        case ast.Assign():
            pairs = [(target, node.value) for target in node.targets]
        case ast.AnnAssign():
            pairs = [(node.target, Annotation(node.annotation))]
        case ast.For() | ast.AsyncFor():
            pairs = [(node.target, ast.Subscript(node.iter, ast.Constant(0), ast.Load()))]
        case ast.With() | ast.AsyncWith():
            pairs = [(e.optional_vars, e.context_expr) for e in node.items if e.optional_vars]
        case ast.If(test=ast.NamedExpr() as test):
            pairs = [(test.target, test.value)]
    for target, value in pairs:
        yield from _unpacked(target, value)


def _unpacked(
    target: ast.expr, value: ast.expr | None
) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """Each name of `a, b = x, y` with its own value; with none where the two sides differ."""
    if not isinstance(target, ast.Tuple | ast.List):
        yield target, value
        return
    values = value.elts if isinstance(value, ast.Tuple | ast.List) else []
    for index, each in enumerate(target.elts):
        yield from _unpacked(each, values[index] if len(values) == len(target.elts) else None)


class Class(Namespace):
    def __init__(self, node: ast.ClassDef, outer: Namespace) -> None:
        super().__init__(outer.name, outer.path, node.body, outer)
        self._node, self._around = node, outer

    @cached_property
    def bases(self) -> list[Thing]:
        return [self._around.annotated(each) for each in self._node.bases]

    def inherited(self) -> dict[str, Symbol]:
        return {name: each for base in self.bases[::-1] for name, each in base.members().items()}

    def members(self) -> Mapping[str, Symbol]:
        found = self.inherited() | self.own
        for method in (node for node in self.body if isinstance(node, Definition)):
            body = Body(method, self)
            for target, value in (p for node in statements(method.body) for p in assignments(node)):
                match target:
                    case ast.Attribute(value=ast.Name(id="self"), attr=name) if name not in found:
                        found[name] = self.symbol(
                            name, Kind.MEMBER, partial(body.infer, value), target
                        )
        return found

    def signatures(self) -> list[Function]:
        return self.member("__init__").signatures()


class Body(Namespace):
    """The inside of a function."""

    def __init__(self, node: Definition, outer: Namespace) -> None:
        super().__init__(outer.name, outer.path, node.body, outer)
        self._node, self._around = node, outer

    def _given(self) -> dict[str, Symbol]:
        found = {}
        for each in ast.iter_child_nodes(self._node.args):
            if isinstance(each, ast.arg):
                value = partial(self._type_of, each)
                found[each.arg] = self.symbol(each.arg, Kind.VARIABLE, value, each)
        return found

    def _type_of(self, parameter: ast.arg) -> Thing:
        is_receiver = parameter.arg in ("self", "cls")
        return self._around if is_receiver else self._around.annotated(parameter.annotation)
