"""Code as text and as a tree, and an edit to its text."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from string import Template
from typing import Any

from livecells.kernel.advice.fault import quote

ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Splice:
    start: int
    end: int
    text: str


@dataclass
class Edit:
    """`why` tells a reader what was wrong, if this mends it. It may use $line, $old and $new."""

    why: str
    node: Any
    splices: list[Splice]
    new: str = ""
    also_on: Sequence[int] = ()  # further lines
    may_lead: bool = True  # another may follow: it hides nothing, and leaves each line its number
    is_guess: bool = False
    which: str = ""  # such as "the second ", where its line has $old more than once

    def leaves(self, earlier: "Edit") -> bool:
        """Whether this, made to the text that the earlier one gave, doesn't just redo its work."""
        shift, written = 0, []
        for splice in sorted(earlier.splices, key=lambda splice: splice.start):
            written.append((splice.start + shift, splice.start + shift + len(splice.text)))
            shift += len(splice.text) - (splice.end - splice.start)
        return not any(
            (start <= ours.start and ours.end <= end and ours.end - ours.start >= end - start - 2)
            or (ours.start <= start and end <= ours.end and ours.text and not self.may_lead)
            for ours in self.splices
            for start, end in written
        )

    def apply(self, text: str) -> str:
        for splice in sorted(self.splices, key=lambda splice: -splice.start):
            text = text[: splice.start] + splice.text + text[splice.end :]
        return text

    def explain(self) -> str:
        new = quote(ast.parse(f"({self.new})", mode="eval").body) if self.new else ""
        text = Template(self.why).safe_substitute(
            line=self.node.lineno, old=self.which + quote(self.node), new=new
        )
        if not self.also_on:
            return text
        others = sorted(set(self.also_on) - {self.node.lineno})
        where = f"line {' and line '.join(map(str, others))}" if others else "that line"
        return f"{text} The same change is needed {'' if others else 'elsewhere '}on {where}."


class Code:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents = {c: node for node in ast.walk(self.tree) for c in ast.iter_child_nodes(node)}
        self.nodes = list(_in_order(self.tree))
        self.functions = {n.name for n in self.nodes if isinstance(n, ast.FunctionDef)}
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.unread = {n.id for n in names} - {n.id for n in names if isinstance(n.ctx, ast.Load)}
        self._variables: dict[ast.AST, list[str]] = {}

    def span(self, node: Any) -> tuple[int, int]:
        def offset(line: int, column: int) -> int:  # columns count bytes
            return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def of(self, node: ast.AST) -> str:
        """Its text, in brackets so that it may stand anywhere."""
        start, end = self.span(node)
        bare = isinstance(node, ast.keyword | ast.Starred)
        return self.text[start:end] if bare else f"({self.text[start:end]})"

    def replace(self, node: ast.AST, new: str, why: str) -> Edit:
        if isinstance(node, ast.expr):
            splices = [Splice(*self.span(node), f"({new})")]
            return Edit(why, node, splices, new, which=self._which(node))
        return Edit(why, node, [Splice(*self.span(node), new)])

    def _which(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Constant):
            return ""
        on_line = (n for n in self.nodes if isinstance(n, ast.Constant) and n.lineno == node.lineno)
        twins = [twin for twin in on_line if twin.value == node.value]
        return f"the {ORDINALS[twins.index(node)]} " if 1 < len(twins) <= len(ORDINALS) else ""

    def lines_of(self, statement: ast.stmt) -> Splice:
        first, last = statement.lineno - 1, statement.end_lineno or statement.lineno
        text = "\n".join(self.lines[first:last])
        return Splice(self._starts[first], self._starts[first] + len(text), text)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((a for a in self.ancestors(node) if isinstance(a, ast.FunctionDef)), None)

    def variables(self, node: ast.AST) -> list[str]:
        """The names that are given a value in the scope of this node."""
        scope = self.function_of(node) or self.tree
        if scope in self._variables:
            return self._variables[scope]
        names = (
            part.arg if isinstance(part, ast.arg) else part.id
            for part in ast.walk(scope)
            if isinstance(part, ast.arg)
            or (isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store))
        )
        return self._variables.setdefault(scope, list(dict.fromkeys(names)))

    def is_value(self, node: ast.AST) -> bool:
        """An expression that is worked out for its value, and is no function or module."""
        parent = self.parents.get(node)
        return (
            isinstance(node, ast.expr)
            and not isinstance(node, ast.Slice | ast.Starred | ast.Lambda)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and not (isinstance(parent, ast.Call) and parent.func is node)
            and not (isinstance(node, ast.Name) and node.id in ("np", "numpy", "math"))
            and not (isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript))
        )


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    """Inner expressions come before outer ones, so the smallest change is found first."""
    if isinstance(node, ast.JoinedStr):  # before Python 3.12 its parts have no true positions
        return
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child)
    if isinstance(node, ast.expr | ast.stmt):
        yield node


def everywhere(edits: Sequence[Edit]) -> Iterator[Edit]:
    """One misunderstanding often shows in several places."""
    alike: dict[str, list[Edit]] = {}
    for edit in edits:
        alike.setdefault(edit.why, []).append(edit)
    for first, *rest in alike.values():
        splices = sorted((s for e in (first, *rest) for s in e.splices), key=lambda s: s.start)
        if rest and all(a.end < b.start for a, b in pairwise(splices)):
            lines = [edit.node.lineno for edit in rest]
            yield Edit(first.why, first.node, splices, first.new, lines, first.may_lead)


def called(node: ast.AST) -> str:
    """The last part of the name that a call calls: `max` for `max(z)`, `np.max(z)` or `z.max()`."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def owner(call: ast.Call) -> str:
    """How a function is called: "builtin", "np", "math", or as a "method"."""
    match call.func:
        case ast.Attribute(value=ast.Name(id="np" | "numpy")):
            return "np"
        case ast.Attribute(value=ast.Name(id="math")):
            return "math"
        case ast.Attribute():
            return "method"
    return "builtin"


def operands(call: ast.Call) -> list[ast.expr]:
    """Its arguments, after the object whose method it is."""
    if isinstance(call.func, ast.Attribute) and owner(call) == "method":
        return [call.func.value, *call.args]
    return call.args
