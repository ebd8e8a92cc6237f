"""Reads an exercise's cases, and runs them from top to bottom on an answer."""

import ast
import builtins
import inspect
import io
import pickle
import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from livecells.kernel.checking.values import as_numbers, frozen, is_plain, same

CASES = "<check>"
_RAISES = re.compile(r"#\s*raises\s+(\w+)\s*$")
_MAX_PRINTED = 100_000


@dataclass
class Step:
    """A bare expression is a case. Any other statement is set-up."""

    node: ast.stmt
    source: str
    code: CodeType  # for a call, this gives the function and its arguments, and calls nothing
    names: list[str]
    assigned: set[str]
    raises: str | None

    @property
    def is_case(self) -> bool:
        return isinstance(self.node, ast.Expr)

    @property
    def call(self) -> ast.Call | None:
        value = self.node.value if isinstance(self.node, ast.Expr) else None
        return value if isinstance(value, ast.Call) else None


@dataclass
class Outcome:
    step: Step
    variables: dict[str, Any] = field(default_factory=dict)  # the set-up's data that it names
    arguments: list[Any] = field(default_factory=list)  # of a call, as it began
    afterwards: list[Any] = field(default_factory=list)  # the same, as it ended
    parameters: list[str] = field(default_factory=list)  # their names
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    properties: list[bool | None] = field(default_factory=list)  # None: it can't be worked out

    @property
    def inputs(self) -> dict[str, Any]:
        return self.variables | dict(zip(self.parameters, self.arguments, strict=False))

    @property
    def is_command(self) -> bool:
        """By Python's custom, what returns None is there for its effect."""
        return self.value is None and self.error is None

    def raised(self, name: str) -> bool:
        return any(kind.__name__ == name for kind in type(self.error).__mro__)

    def fault(self, wanted: "Outcome", slack: float = 0) -> str | None:
        """The first way in which this falls short of what is wanted."""
        if wanted.step.raises:
            return None if self.raised(wanted.step.raises) else "raises"
        if self.error or wanted.error:
            return "error"
        if wanted.is_command:
            if wanted.printed and lines_of(self.printed) != lines_of(wanted.printed):
                return "printed"
            for before, theirs, ours in zip(
                wanted.arguments, wanted.afterwards, self.afterwards, strict=False
            ):
                if is_plain(before) and not same(theirs, before) and not same(ours, theirs, slack):
                    return "argument"
        if not same(self.value, wanted.value, slack):
            return "value"
        pairs = zip(self.properties, wanted.properties, strict=False)
        return "property" if any(theirs and not ours for ours, theirs in pairs) else None


class Printout(io.StringIO):
    """Keeps only the start, so that an endless loop fills no memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(_MAX_PRINTED - self.tell(), 0)])
        return len(text)


def lines_of(printed: str) -> list[str]:
    return [line.rstrip() for line in printed.rstrip().split("\n")]


@lru_cache(maxsize=64)
def read_steps(cases: str) -> list[Step]:
    steps = []
    for node in ast.parse(cases, CASES).body:
        names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        raises = _RAISES.search(cases.split("\n")[(node.end_lineno or 1) - 1])
        source = ast.get_source_segment(cases, node) or ""
        steps.append(
            Step(
                node,
                source,
                _compile(node),
                [name.id for name in names],
                assigned,
                raises[1] if raises else None,
            )
        )
    return steps


def _compile(node: ast.stmt) -> CodeType:
    tree: ast.Module | ast.Expression = ast.Module([node], [])
    match node:
        case ast.Expr(ast.Call(function, args, keywords)):
            gather = ast.parse("lambda f, /, *args, **named: (f, args, named)", mode="eval").body
            tree = ast.Expression(
                ast.copy_location(ast.Call(gather, [function, *args], keywords), node)
            )
        case ast.Expr(value):
            tree = ast.Expression(value)
    mode = "exec" if isinstance(tree, ast.Module) else "eval"
    code: CodeType = compile(tree, CASES, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


class Script:
    """One pass through the steps. Objects keep their state from case to case.

    What a function does to its arguments on the way to a result is undone before the next call,
    since a right answer may use them as scratch space.
    """

    def __init__(self, namespace: dict[str, Any], printed: str, properties: Sequence[str]) -> None:
        self._namespace = namespace
        self._properties = properties
        self._names: dict[str, Any] = {"printed": "\n".join(lines_of(printed))}
        self._own: set[str] = set()
        self._undo: bytes | None = None
        self._broken: BaseException | None = None

    async def set_up(self, step: Step) -> None:
        self._begin(step)
        before = dict(self._names)
        try:
            with redirect_stdout(Printout()):
                await self._evaluate(step.code)
        except (Exception, SystemExit) as error:
            self._broken = self._broken or error
        self._own |= {
            k for k, v in self._names.items() if k in step.assigned or v is not before.get(k)
        }

    async def case(self, step: Step, wanted: Outcome | None) -> Outcome:
        outcome = Outcome(step, error=self._broken)
        if self._broken:
            return outcome
        self._begin(step)
        data = {name: v for name, v in self._names.items() if name in self._own and is_plain(v)}
        outcome.variables = {name: frozen(data[name]) for name in step.names if name in data}
        data = data if outcome.variables else {}
        before = pickle.dumps(data)
        with redirect_stdout(printout := Printout()):
            try:
                value = await self._evaluate(step.code)
                if step.call:
                    outcome.parameters = wanted.parameters if wanted else _parameters(*value)
                    value = _call(outcome, *value)
                outcome.value = frozen(value, drain=True)
            except (Exception, SystemExit) as error:
                outcome.error = error
        outcome.printed = printout.getvalue()
        if not (wanted or outcome).is_command and not _still(data, before):
            self._undo = self._undo or before
        if not outcome.error:
            outcome.properties = [
                self._holds(p, outcome, wanted or outcome) for p in self._properties
            ]
        return outcome

    def _begin(self, step: Step) -> None:
        answer = {name: v for name, v in self._namespace.items() if name not in self._own}
        self._names.update(answer, np=np)
        only_looks = all(
            name == "np" or hasattr(builtins, name) or is_plain(self._names.get(name))
            for name in step.names
        )
        if self._undo and not (step.is_case and only_looks):
            self._names.update(pickle.loads(self._undo))
            self._undo = None

    async def _evaluate(self, code: CodeType) -> Any:
        value = eval(code, self._names)
        return await value if code.co_flags & inspect.CO_COROUTINE else value

    def _holds(self, expression: str, outcome: Outcome, wanted: Outcome) -> bool | None:
        result = outcome.value
        if isinstance(wanted.value, np.ndarray) and as_numbers(result) is not None:
            result = np.asarray(result)
        return holds(expression, self._names | frozen(wanted.inputs) | {"result": result})


def holds(expression: str, names: dict[str, Any]) -> bool | None:
    try:
        with redirect_stdout(Printout()):
            return bool(np.all(eval(f"({expression}\n)", names | {"np": np})))
    except (Exception, SystemExit):
        return None


def _parameters(function: Any, args: tuple[Any, ...], named: dict[str, Any]) -> list[str]:
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return []
    parameters = inspect.signature(function).parameters.values()
    names = [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD][: len(args)]
    return [*names, *named] if len(names) == len(args) else []


def _call(outcome: Outcome, function: Any, args: tuple[Any, ...], named: dict[str, Any]) -> Any:
    arguments = [*args, *named.values()]
    outcome.arguments = frozen(arguments)
    value = function(*args, **named)
    outcome.afterwards = frozen(arguments)
    return value


def _still(data: dict[str, Any], before: bytes) -> bool:
    return is_plain(data) and pickle.dumps(data) == before
