"""The subprocess in which the build runs authors' code. One JSON line in, one out.

Each job gets a process and a working folder of its own, so none can affect another.
"""

import json
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from livecells.execution.browser_modules import hide_all_but
from livecells.execution.jobs import JOBS, Job, Reply

# A fork starts with NumPy loaded. Windows has none, and takes longer over each job.
_PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


def _work(kind: str, task: Any, site: dict[str, Any], home: str, pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.chdir(home)
    sys.path.insert(0, site["code"])
    hide_all_but(site["modules"], site["code"])
    np.seterr(all="ignore")  # WebAssembly has no floating-point warnings
    job = Job(["numpy", *site["packages"]], Path(site["code"]), lambda **place: pipe.send(place))
    reply = JOBS[kind](task, job)
    pipe.send({"reply": reply, "imported": [p for p in site["packages"] if p in sys.modules]})


def _supervise(kind: str, task: Any, site: dict[str, Any]) -> Reply:
    """The job's `reply`, with the packages that it `imported` unless it failed."""
    pipe, workers_end = _PROCESSES.Pipe(duplex=False)
    place: Reply = {}
    with pipe, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # As in the browser, the working folder holds the data files and nothing else.
        shutil.copytree(site["data"], home, dirs_exist_ok=True)
        worker = _PROCESSES.Process(target=_work, args=(kind, task, site, home, workers_end))
        worker.start()
        workers_end.close()
        try:
            while pipe.poll(site["seconds"]):
                message: Reply = pipe.recv()
                if "reply" not in message:
                    place = message
                elif "failure" in message["reply"]:
                    return {"reply": place | message["reply"]}
                else:
                    return message
            failure = f"still running after {site['seconds']:g} seconds"
        except EOFError:
            failure = "Python itself ended while running this"
        finally:
            worker.kill()
            worker.join()
    return {"reply": place | {"failure": failure}}


def main() -> None:
    # The pipes move aside, so that nothing a cell does to its standard streams can touch them.
    jobs, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # The build decides when this ends, and a running job ends with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    site = json.loads(jobs.readline())
    for line in jobs:
        kind, task = json.loads(line)
        print(json.dumps(_supervise(kind, task, site)), file=replies, flush=True)


if __name__ == "__main__":
    main()
