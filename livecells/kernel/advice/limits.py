"""What Python in a page can't do."""

import re
import sys

from livecells.kernel.advice.fault import Fault

_NOTEBOOK_COMMAND = re.compile(r"\s*([!%]|(pip3?|conda) +install\b)")
_NOTEBOOK_HELP = re.compile(r"\s*([\w.]+)\?+\s*$")


def _available(fault: Fault) -> str:
    return (
        "This page has Python's standard library, "
        f"{', '.join(f'`{p}`' for p in fault.packages or ['numpy'])} "
        "and `matplotlib`. Nothing else can be installed."
    )


def missing_module(fault: Fault) -> str | None:
    if not isinstance(fault.error, ModuleNotFoundError):
        return None
    name = fault.error.name or ""
    if name.partition(".")[0] in sys.stdlib_module_names:
        return f"`{name}` is not part of the Python that runs in a browser."
    if name.lower() in ("np", "numpy"):
        return "NumPy's name is `numpy`, in small letters. Write `import numpy as np`."
    return f"`{name}` is not available here. {_available(fault)}"


def notebook_habit(fault: Fault) -> str | None:
    line = fault.error.text or "" if isinstance(fault.error, SyntaxError) else ""
    if _NOTEBOOK_COMMAND.match(line):
        return (
            "A cell holds only Python. Shell and notebook commands such as `!pip` and `%timeit` "
            f"don't work here (for timing, `import timeit`). {_available(fault)}"
        )
    if asked := _NOTEBOOK_HELP.match(line):
        return f"A `?` asks for help only in a notebook. Here, write `help({asked[1]})`."
    return None


def concurrency(fault: Fault) -> str | None:
    if isinstance(fault.error, RuntimeError | OSError):
        if re.search("start new thread|not support processes", fault.message):
            return "Python in a browser has no threads or processes. Call the function directly."
        if "Cannot stack switch" in fault.message:
            return "This browser can't pause Python. For `asyncio.run(f())`, write `await f()`."
    return None


def resources(fault: Fault) -> str | None:
    if isinstance(fault.error, MemoryError) or (
        isinstance(fault.error, ValueError) and fault.message.startswith("array is too big")
    ):
        return "That needs more memory than a browser tab has. Try something smaller."
    if isinstance(fault.error, RecursionError):
        return "A function kept calling itself. Give it a case in which it returns without a call."
    return None


RULES = (missing_module, notebook_habit, concurrency, resources)
