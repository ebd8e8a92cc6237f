"""Runs inside Pyodide while packing: first to fill the snapshot, then to sort files into packs."""

import gc
import json
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

_FIRST_CELLS = [
    "import numpy as np\nx = np.arange(6.0).reshape(2, 3)\nprint(x, np.round(x @ x.T, 2))\nx.sum()",
    # What an author's package is likely to import.
    "import binascii, dataclasses, itertools, json, math, struct, typing, zlib\n"
    "import numpy.typing\n"
    "from livecells.controls import slider\nslider('x', 0, 1)",
]
_TOOL_CELLS = [
    "import asyncio, copy, decimal, fractions, pprint, random, statistics, string, timeit",
    "import numpy as np\nnp.unique([1, 2]); np.median([1, 2]); np.fft.fft([1, 2])",
    "import numpy as np\nhelp(np.exp)",
]
_PLOT = """
import matplotlib.pyplot as plt
plt.plot([0, 1], label="line"); plt.legend(); plt.title("title"); plt.contourf([[0, 1], [1, 2]])
"""


def prepare_snapshot() -> None:
    start_up = import_module("sitecustomize")
    start_up.import_numpy()
    import_module("livecells.kernel.browser.entry")
    start_up.defer_for_pyodide()
    sys.path_importer_cache.clear()  # a site adds its author's packages to these folders
    sys.path.remove("")  # Pyodide adds it again
    gc.collect()
    gc.freeze()


def steps(kernel: Any, plotting: bool) -> Iterator[str]:
    """Yields each step's name after it has run. The files that it opened make up one pack."""

    def run(code: str, state: str = "done", **request: object) -> None:
        result = json.loads(kernel.run(json.dumps({"code": code, **request})))
        if result["state"] != state:
            raise RuntimeError(f"this ended as {result}:\n{code}")

    for code in _FIRST_CELLS:
        run(code)
    yield "first cells"
    run("\u00a0missing", "error", neighbours=[["other", "x = 1"]])
    run("import html, pathlib")
    exercise = {"cases": "f(1)", "solution": "def f(x): return 2 * x", "wrong": []}
    run("def f(x): return 3 * x", check=exercise)
    run("def f(x): return x", example=exercise)
    kernel.assist("suggest", "import numpy as np\nnp.ex", 24)
    for module in _kernel_modules():
        import_module(module)
    yield "feedback"
    kernel.assist("suggest", "import matplotlib.pyplot as plt\nplt.", 36)
    yield "completion"
    run("import numpy as np\nnp.random.default_rng(0).normal(size=2)")
    yield "random"
    run("import numpy as np\nnp.linalg.inv(np.eye(2))")
    yield "linalg"
    if plotting:
        run(_PLOT)
        yield "plots"
    for code in _TOOL_CELLS:
        run(code)
    yield "tools"


def _kernel_modules() -> Iterator[str]:
    """All that the kernel may import later, but for what draws and what starts an event loop."""
    from pathlib import Path

    engine = Path(import_module("livecells").__path__[0])
    for path in sorted(engine.rglob("*.py")):
        parts = path.relative_to(engine.parent).with_suffix("").parts
        if not {"browser", "output"} & {*parts}:
            yield ".".join(parts).removesuffix(".__init__")


def importable_modules() -> list[str]:
    from pathlib import Path  # not above, or it would be in the snapshot

    entries = [entry for folder in sys.path for entry in Path(folder).glob("*")]
    names = {entry.name.removesuffix(".py") for entry in entries} | {*sys.builtin_module_names}
    return sorted(name for name in names if name.isidentifier())
