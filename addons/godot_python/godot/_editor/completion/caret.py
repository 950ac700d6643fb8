"""Reads the unfinished code around the caret."""

import ast
import re
from functools import cached_property

from godot._editor.completion.sources import Body, Class, Definition, Namespace, statements
from godot._editor.completion.symbols import UNKNOWN, Thing
from godot._editor.highlighting import STRING_OR_COMMENT
from godot._editor.parsing.repair import indent_of, repair, tolerant_parse
from godot._project import importer

MARK = "\uffff"  # how the editor shows where the caret is

_TEXTS = re.compile(STRING_OR_COMMENT)


class Caret:
    def __init__(self, source: str, path: str) -> None:
        self.before, _, self.after = source.partition(MARK)
        self.path = path
        # With a letter after it, a string or comment that is still open reaches the very end.
        last = [*_TEXTS.finditer(self.before + "x")][-1:]
        self.text = next((each for each in last if each.end() > len(self.before)), None)
        # The code before the caret, with nothing in strings and comments that looks like code.
        self.code = _TEXTS.sub(_blank, self.before)
        self.brackets = self._open_brackets()
        self.word_start = len(self.code) - len(re.split(r"\W", self.code[-200:])[-1])

    def _open_brackets(self) -> list[int]:
        opened: list[int] = []
        for found in re.finditer(r"[(\[{]|[)\]}]|^[ \t]*(?:def|class)\b", self.code, re.MULTILINE):
            if found[0] in "([{":
                opened.append(found.start())
            else:  # no bracket holds a definition, so one that is open there was forgotten
                del opened[-1 if found[0] in ")]}" else 0 :]
        return opened

    @property
    def statement(self) -> str:
        """From its start to the word at the caret."""
        start = self.code.rfind("\n", 0, self.brackets[0] if self.brackets else None) + 1
        return self.code[start : self.word_start]

    @cached_property
    def scope(self) -> Namespace:
        line = self.before.count("\n") + 1
        depth = len(indent_of(self.statement + "x"))
        # A name in the place of the missing one often makes the statement whole.
        filler = "_" if self.word_start == len(self.code) and not self.after[:1].isalnum() else ""
        tree = tolerant_parse(repair(self.before + filler + self.after))
        name = importer.module_name(self.path) if self.path.startswith("res://") else "<script>"
        scope = Namespace(name, self.path, tree.body, None)
        while True:
            earlier = [n for n in statements(scope.body) if getattr(n, "lineno", line) < line]
            outer = [n for n in earlier if isinstance(n, ast.stmt) and n.col_offset < depth][-1:]
            if not outer or not isinstance(outer[0], Definition | ast.ClassDef):
                break
            node = outer[0]
            scope = Class(node, scope) if isinstance(node, ast.ClassDef) else Body(node, scope)
        scope.last_line = line
        return scope

    def value_before(self, end: int) -> Thing:
        """Of the chain of names, calls and subscripts that ends at that place."""
        start, depth = end, 0
        while start > 0:
            letter = self.code[start - 1]
            depth += (letter in ")]}") - (letter in "([{")
            if depth < 0 or not (depth or letter.isalnum() or letter in '_."([{'):
                break
            start -= 1
        try:
            return self.scope.infer(ast.parse(f"({self.before[start:end]})", mode="eval").body)
        except (SyntaxError, ValueError):
            return UNKNOWN

    def receiver(self) -> Thing | None:
        """What stands before the dot, if the word at the caret follows one."""
        is_dotted = self.code[: self.word_start].endswith(".")
        return self.value_before(self.word_start - 1) if is_dotted else None

    def call(self) -> tuple[int, int] | None:
        """Where the innermost open call's bracket is, and which argument the caret is in."""
        for at in reversed(self.brackets):
            if self.code[at] == "(":
                depth = commas = 0
                for letter in self.code[at + 1 :]:
                    depth += (letter in "([{") - (letter in ")]}")
                    commas += letter == "," and not depth
                return at, commas
        return None


def _blank(text: re.Match[str]) -> str:
    return (" " if text["comment"] else '"') * len(text[0])
