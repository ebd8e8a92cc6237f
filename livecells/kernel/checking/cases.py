"""Tries an answer on an exercise's cases, and compares what comes out."""

import ast
import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from livecells.kernel.markup import shorten

_RELATIVE, _ABSOLUTE = 1e-6, 1e-9
_ROUNDING, _UNDERFLOW = 1e-14, 1e-300


@dataclass
class Outcome:
    source: str
    inputs: dict[str, str] = field(default_factory=dict)
    value: Any = None
    error: Exception | None = None
    printed: bool = False

    def matches(self, other: "Outcome") -> bool:
        if self.error is None and other.error is None:
            return same(self.value, other.value)
        return _gist(self.error) == _gist(other.error)


class _Sink(io.StringIO):
    """Remembers only that something was printed, so an endless loop fills no memory."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def try_cases(cases: str, namespace: dict[str, Any]) -> list[Outcome]:
    """Each bare expression is a case, and each other statement is set-up."""
    outcomes = []
    setup: list[ast.stmt] = []
    for statement in ast.parse(cases).body:
        if isinstance(statement, ast.Expr):
            source = ast.get_source_segment(cases, statement) or ""
            outcomes.append(_try_case(source, statement.value, setup, namespace))
        else:
            setup.append(statement)
    return outcomes


def _try_case(
    source: str, case: ast.expr, setup: list[ast.stmt], namespace: dict[str, Any]
) -> Outcome:
    outcome = Outcome(source)
    # The set-up runs again for each case, since an answer may change its arguments.
    sink = _Sink()
    try:
        with redirect_stdout(sink):
            names = namespace | {"np": np}
            exec(compile(ast.Module(setup, []), "<check>", "exec"), names)
            assigned = _names(ast.Module(setup, []), ast.Store)
            for name in _names(case, ast.Load):
                if name in assigned and name in names and not callable(names[name]):
                    outcome.inputs[name] = describe(names[name])
            outcome.value = eval(compile(ast.Expression(case), "<check>", "eval"), names)
    except Exception as error:
        outcome.error = error
    outcome.printed = sink.used
    return outcome


def _names(tree: ast.AST, use: type[ast.expr_context]) -> list[str]:
    return [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]


def as_numbers(value: object) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def same(found: Any, wanted: Any) -> bool:
    a, b = as_numbers(found), as_numbers(wanted)
    if a is not None and b is not None:
        counts = np.asarray(wanted).dtype.kind != "f"
        return a.shape == b.shape and _close(a, b, 0.5 if counts else np.inf)
    found, wanted = (v.tolist() if isinstance(v, np.ndarray) else v for v in (found, wanted))
    if isinstance(found, dict) and isinstance(wanted, dict):
        return found.keys() == wanted.keys() and all(same(found[k], wanted[k]) for k in wanted)
    if isinstance(found, list | tuple) and isinstance(wanted, list | tuple):
        return len(found) == len(wanted) and all(map(same, found, wanted))
    return (found == wanted) is True


def _close(found: np.ndarray, wanted: np.ndarray, widest: float) -> bool:
    """Rounding error is forgiven, but 0 doesn't pass for a value that is meant to be tiny."""
    with np.errstate(all="ignore"):
        size = np.where(np.isfinite(wanted), abs(wanted), 0)
        # A sum that should cancel leaves 0, or a residue that has only a few binary digits.
        zero = (size < _ABSOLUTE) & (np.frexp(size)[0] * 2**24 % 1 == 0)
        scale = np.max(size, where=~zero, initial=0) or 1.0
        slack = np.minimum(np.where(zero, _ABSOLUTE, _ROUNDING) * scale, _ABSOLUTE) + _UNDERFLOW
        near = abs(found - wanted) <= np.minimum(_RELATIVE * size + slack, widest)
    return bool(np.all(near | (found == wanted) | (np.isnan(found) & np.isnan(wanted))))


def describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        text = np.array2string(value, precision=6, separator=", ", threshold=60)
    elif isinstance(value, float | np.floating):
        text = repr(float(f"{value:.7g}"))
    else:
        text = repr(value.item() if isinstance(value, np.generic) else value)
    return shorten(text, 600)


def _gist(error: Exception | None) -> tuple[type, str]:
    """Two mistakes are of one kind when their errors differ only in numbers."""
    return type(error), re.sub(r"\d+", "", str(error))
