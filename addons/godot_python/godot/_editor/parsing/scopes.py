"""The names of one module or class body, each worked out when it is first asked for."""

import ast
import builtins
import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

END = 1 << 30


class Unknown(Exception):
    """Something that cannot be known without running the script, or is plainly wrong."""

    def __init__(self, message: str, scope: Any = None, node: ast.AST | None = None) -> None:
        super().__init__(message)
        self.path: str = scope.path if scope else ""
        self.line: int = getattr(node, "lineno", 1)
        self.column: int = getattr(node, "col_offset", 0) + 1


@lru_cache(maxsize=256)
def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
        compile(tree, "", "exec", dont_inherit=True)  # finds the rest, such as a stray `await`
    return tree


class _Binding:
    def __init__(self, line: int, make: Callable[[], Any]) -> None:
        self.line, self._make = line, make
        self._state = "new"

    def value(self) -> Any:
        if self._state == "busy":
            raise Unknown("these names depend on each other in a circle")
        if self._state == "new":
            self._state = "busy"
            try:
                self._value = self._make()
            finally:
                self._state = "new"
            self._state = "done"
        return self._value


class Scope:
    """A module, or with `outer` the body of a class."""

    def __init__(
        self, modules: Any, name: str, path: str, body: list[ast.stmt], outer: "Scope | None" = None
    ) -> None:
        self.modules, self.name, self.path, self.outer = modules, name, path, outer
        self.classes: list[ast.ClassDef] = []
        self.bindings: dict[str, list[_Binding]] = {}
        self._star_imports: list[str] = []
        self._read(body)

    def look_up(self, name: str, before_line: int = END) -> Any:
        """The value of a name as the code on that line sees it."""
        earlier = [each for each in self.bindings.get(name, ()) if each.line < before_line]
        if earlier:
            return earlier[-1].value()
        if self.outer:
            return self.outer.look_up(name, before_line)
        for module in reversed(self._star_imports):
            if module.startswith("godot") and hasattr(builtins, name):
                continue  # its `__all__` leaves out `str`, `max` and their like
            try:
                return self.modules.member(module, name)
            except Unknown:
                continue
        if hasattr(builtins, name):
            return getattr(builtins, name)
        raise Unknown(f"name {name!r} is not defined")

    def _bind(self, name: str, node: ast.stmt, make: Callable[[], Any]) -> None:
        self.bindings.setdefault(name, []).append(_Binding(node.end_lineno or node.lineno, make))

    def _read(self, body: list[ast.stmt]) -> None:
        modules = self.modules
        for node in body:
            match node:
                case ast.Import():
                    self._read_plain_import(node)
                case ast.ImportFrom():
                    self._read_import(node)
                case ast.ClassDef():
                    self.classes.append(node)
                    self._bind(node.name, node, partial(modules.build_class, node, self))
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    self._bind(node.name, node, partial(modules.build_function, node, self))
                case ast.Assign():
                    for target in node.targets:
                        for name, value in _pairs(target, node.value):
                            self._bind(name, node, partial(modules.evaluate, value, self))
                case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                    self._bind(name, node, partial(modules.evaluate, value, self))
                case ast.AugAssign(target=ast.Name(id=name) as target):
                    total = ast.copy_location(ast.BinOp(target, node.op, node.value), node)
                    self._bind(name, node, partial(modules.evaluate, total, self))
                case ast.Try():
                    self._read(node.body + node.orelse)
                case ast.If() if "__main__" not in ast.dump(node.test):
                    self._read(node.orelse + node.body)

    def _read_plain_import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            self._bind(alias.asname or module, node, partial(self.modules.get, module))

    def _read_import(self, node: ast.ImportFrom) -> None:
        package = self.name.split(".") + ["__init__"] * self.path.endswith("/__init__.py")
        parts = package[: -node.level] if node.level else []
        module = ".".join([*parts, *filter(None, [node.module])])
        for alias in node.names:
            if alias.name == "*":
                self._star_imports.append(module)
            else:
                is_own = module == self.name  # a package that imports its own submodule
                make = (
                    partial(self.modules.get, f"{module}.{alias.name}")
                    if is_own
                    else partial(self.modules.member, module, alias.name)
                )
                self._bind(alias.asname or alias.name, node, make)


def _pairs(target: ast.expr, value: ast.expr) -> list[tuple[str, ast.expr]]:
    """The names that an assignment binds, also in `WIDTH, HEIGHT = 16, 9`."""
    if isinstance(target, ast.Name):
        return [(target.id, value)]
    if not isinstance(target, ast.Tuple | ast.List):
        return []
    places = (ast.copy_location(ast.Constant(i), value) for i in range(len(target.elts)))
    items = (ast.copy_location(ast.Subscript(value, place, ast.Load()), value) for place in places)
    return [
        pair for each, item in zip(target.elts, items, strict=True) for pair in _pairs(each, item)
    ]
