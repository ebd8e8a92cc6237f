"""NumPy's older random functions count in C's long, which has 32 bits here. These give 64.

`packing/whole_numbers.py` has `numpy.random` call `widen` as it is imported.
"""

from collections.abc import Callable
from functools import wraps
from types import MethodType
from typing import Any

import numpy as np

_COUNTS = "binomial geometric hypergeometric logseries multinomial negative_binomial poisson zipf"


def widen(module: dict[str, Any]) -> None:
    narrow = module["RandomState"]

    @wraps(narrow.randint)
    def randint(self: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        drawn = narrow.randint(self, low, high, size, np.int64 if dtype is int else dtype)
        return int(drawn) if dtype is int and isinstance(drawn, np.integer) else drawn

    @wraps(narrow.choice)
    def choice(self: Any, a: Any, *args: Any, **options: Any) -> Any:
        drawn = narrow.choice(self, a, *args, **options)
        return drawn if np.ndim(a) else _wide(drawn)

    methods = {name: _counting(getattr(narrow, name)) for name in _COUNTS.split()}
    methods |= {"randint": randint, "choice": choice}
    shared = module["mtrand"]._rand
    module.update({name: MethodType(method, shared) for name, method in methods.items()})
    about = {"__doc__": narrow.__doc__, "__module__": "numpy.random"}
    module["RandomState"] = type("RandomState", (narrow,), methods | about)


def _counting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def counting(*args: Any, **options: Any) -> Any:
        return _wide(method(*map(_plain, args), **{k: _plain(v) for k, v in options.items()}))

    return counting


def _plain(value: Any) -> Any:
    """An array of int64 is refused as a count, but a list of its numbers is taken if they fit."""
    return value.tolist() if isinstance(value, np.ndarray) and value.dtype == np.int64 else value


def _wide(drawn: Any) -> Any:
    return drawn.astype(np.int64) if isinstance(drawn, np.ndarray) else drawn
