"""Runs one notebook with mkdocs-jupyter: `python -m forward_pass.notebooks.execute NOTEBOOK`.

It prints the page as Markdown. It has a process of its own because mkdocs-jupyter takes seconds
to import, and because the environment is changed to hide the author's own Jupyter settings.
"""

import html
import json
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs_jupyter.config import settings  # type: ignore[import-untyped]
from mkdocs_jupyter.convert import nb2html  # type: ignore[import-untyped]
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters.ansi import strip_ansi

KERNEL = "forward-pass"
CELL_SECONDS = 120


def execute(notebook: Path) -> str:
    settings.templates_dir = str(Path(__file__).parent / "templates")
    with TemporaryDirectory() as home:
        _set_up_jupyter(Path(home))
        page = nb2html(str(notebook), execute=True, kernel_name=KERNEL, allow_errors=False)
    return html.unescape(re.findall("<main>(.*)</main>", page, re.DOTALL)[0]).strip()


def _set_up_jupyter(home: Path) -> None:
    """Offer one kernel, this very Python, whatever is on the PATH."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = home / "kernels" / KERNEL
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "language": "python"}))
    # Jupyter picks its ports well before it binds them, and another program may take one meanwhile.
    sockets = {"transport": "ipc", "ip": str(home / "socket")} if os.name == "posix" else {}
    config = {"NotebookClient": {"timeout": CELL_SECONDS}, "KernelManager": sockets}
    (home / "jupyter_nbconvert_config.json").write_text(json.dumps(config))
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        os.environ[name] = str(home)
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the notebooks run side by side


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(execute(Path(sys.argv[1])).encode())
    except (CellExecutionError, CellTimeoutError) as error:
        sys.exit(strip_ansi(str(error)))  # type: ignore[no-untyped-call]
