"""Puts checks around a formula, or around an object's parts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

import numpy as np

from lesson_code.checks.numbers import plain

Check: TypeAlias = Callable[[Any, str], Any]  # takes a value and its name; gives the value to use
Function = TypeVar("Function", bound=Callable[..., Any])


def checked(*together: Callable[..., Any], **each: Check) -> Callable[[Function], Function]:
    """Pass `each` named argument through its check. Then `together` may refuse or replace some."""

    def decorate(formula: Function) -> Function:
        names = formula.__code__.co_varnames[: formula.__code__.co_argcount]
        needed = set(names[: len(names) - len(formula.__defaults__ or ())])

        @wraps(formula)
        def at_the_edge(*values: Any, **named: Any) -> Any:
            given = dict(zip(names, values, strict=False), **named)
            if len(given) < len(values) + len(named) or not needed <= given.keys():
                formula(*values, **named)  # a wrong call, which Python explains best
            given = {name: each[name](v, name) if name in each else v for name, v in given.items()}
            for check in together:
                given |= check(**given) or {}
            # Far from zero a step may round to 0 or infinity, and still end on the right value.
            with np.errstate(over="ignore", under="ignore"):
                return plain(formula(**given))

        return cast(Function, at_the_edge)

    return decorate


def unchecked(function: Function) -> Function:
    """The bare formula, for a loop whose values were checked on the way in."""
    return cast(Function, vars(function)["__wrapped__"])


class Guarded:
    """Checks each part that `_parts` names whenever it is set, and refuses a misspelt one."""

    _parts: ClassVar[dict[str, Check]]

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._parts:
            value = self._parts[name](value, name)
        elif "_parts" in vars(type(self)):  # a reader's subclass may add parts of its own
            kind, parts = type(self).__name__, ", ".join(self._parts)
            raise AttributeError(f"a {kind} has no {name!r} to set. Its parts are {parts}")
        super().__setattr__(name, value)
