"""The subprocess in which the build runs authors' code.

Each job gets a process of its own and a clean working folder, so none can affect another.
"""

import gc
import json
import multiprocessing
import os
import shutil
import signal
import sys
import sysconfig
from importlib.util import source_from_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from livecells.execution import jobs
from livecells.execution.browser_modules import hide_all_but
from livecells.execution.messages import Done, Failed, JobFailed, Place, Reached, Setup

# A fork starts with NumPy loaded. Windows has none, and on macOS it is unsafe once NumPy is.
_PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
# The build's cache is keyed by the versions of what these hold.
_INSTALLED = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]) + os.sep,
)


def _work(name: str, task: Any, setup: Setup, home: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # or the collection that ends the run would walk all that was loaded before it
    os.chdir(home)
    sys.path.insert(0, setup["code"])
    hide_all_but(setup["modules"], setup["code"])
    np.seterr(all="ignore")  # WebAssembly has no floating-point warnings
    opened: set[str] = set()

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            opened.add(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100

    def reach(**place: Any) -> None:
        pipe.send({"kind": "reached", "place": place})

    sys.addaudithook(watch)
    job = jobs.Job(["numpy", *setup["packages"]], Path(setup["code"]), reach)
    try:
        reply = getattr(jobs, name)(task, job)
    except JobFailed as failure:
        pipe.send(Failed(kind="failed", reason=failure.reason, place={}))
    else:
        others = sorted({_source_of(path) for path in opened if not path.startswith(_INSTALLED)})
        pipe.send(Done(kind="done", reply=reply, opened=others))


def _source_of(path: str) -> str:
    try:
        return source_from_cache(path)
    except ValueError:  # it is not bytecode
        return path


def _supervise(name: str, task: Any, setup: Setup, home: Path) -> Done | Failed:
    pipe, workers_end = _PROCESSES.Pipe(duplex=False)
    place: Place = {}
    worker = _PROCESSES.Process(target=_work, args=(name, task, setup, home, workers_end))
    worker.start()
    workers_end.close()
    reason = f"still running after {setup['seconds']:g} seconds"
    try:
        while pipe.poll(setup["seconds"]):
            message: Reached | Done | Failed = pipe.recv()
            if message["kind"] == "done":
                return message
            if message["kind"] == "failed":
                reason = message["reason"]
                break
            place = message["place"]
    except EOFError:
        reason = "Python itself ended while running this"
    finally:
        worker.kill()
        worker.join()
        pipe.close()
    return Failed(kind="failed", reason=reason, place=place)


def _refresh(home: Path, data: Path) -> None:
    """As in the browser, the working folder holds the data files and nothing else."""

    def listing(folder: Path) -> dict[Path, object]:
        found = ((path.relative_to(folder), path.lstat()) for path in folder.rglob("*"))
        return {name: (stat.st_mode, stat.st_mtime_ns) for name, stat in found}

    if not home.is_dir() or listing(home) != listing(data):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(data, home)


def main() -> None:
    # The pipes move aside, so that nothing a cell does to its standard streams can touch them.
    asked, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # The build decides when this ends, and a running job ends with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    setup: Setup = json.loads(asked.readline())
    home = Path("home").resolve()
    for line in asked:
        name, task = json.loads(line)
        _refresh(home, Path(setup["data"]))
        print(json.dumps(_supervise(name, task, setup, home)), file=replies, flush=True)


if __name__ == "__main__":
    main()
