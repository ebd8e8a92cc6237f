"""Writes a computed value as it should read in a sentence."""

import ast
from numbers import Integral, Real
from typing import Any


def evaluate(expression: str, namespace: dict[str, Any]) -> str:
    """`expression`, or `expression:format`."""
    specification = ""
    try:
        ast.parse(expression, mode="eval")
    except SyntaxError:
        if ":" not in expression:
            raise
        expression, _, specification = expression.rpartition(":")
    return in_prose(eval(expression, namespace), specification.strip())


def in_prose(value: Any, specification: str = "") -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"({', '.join(in_prose(item, specification) for item in value)})"
    if isinstance(value, bool) or not isinstance(value, Real):
        if value is None:
            raise ValueError("the expression gives None")
        return format(value, specification)
    if specification:
        text = format(value, specification)
    elif isinstance(value, Integral):
        text = f"{value:,}"
    elif value and not 0.001 <= abs(float(value)) < 1e15:
        text = f"{float(value):.3g}"
    else:
        text = f"{float(value):,.3f}".rstrip("0").rstrip(".")
    if not text.strip("-0.%"):  # a small negative number that rounds to zero has no sign
        text = text.lstrip("-")
    return text.replace("-", "−")
