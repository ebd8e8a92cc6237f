"""Hands jobs to the host subprocess, and remembers their replies."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar, cast

from livecells.execution.jobs import Job
from livecells.execution.messages import Done, Failed, JobFailed, Setup
from livecells.packing.authors_code import Package
from livecells.packing.cache import Cache
from livecells.packing.files import Files, digest, digest_files, read_files
from livecells.packing.places import CHECKOUT, ENGINE, kernel_sources
from livecells.packing.reporting import BuildError

Task = TypeVar("Task")
Reply = TypeVar("Reply")

_HOST_FILES = ("host.py", "jobs.py", "browser_modules.py", "previews.py", "prose.py")


class Runner:
    def __init__(
        self,
        packages: Sequence[Package],
        data: Files,
        modules: Collection[str],
        results: Cache,
        seconds: float,
    ) -> None:
        self.modules = {*modules, *(name for package in packages for name in package.modules)}
        self._packages = [package.name for package in packages]
        self._code = {name: data for package in packages for name, data in package.files.items()}
        self._data = data
        self._results = results
        self._seconds = seconds
        host = kernel_sources() + [Path(__file__).parent / name for name in _HOST_FILES]
        self._salt = digest(
            digest_files(read_files(ENGINE, host)),
            digest_files(data),
            _versions(),
            " ".join(sorted({*self.modules, *self._code})),
        )
        self.jobs_run = 0  # those that the cache could not answer
        self.opened: set[str] = set()  # by jobs: `code/…`, `home/…`, or a path on this computer
        self._digest = cache(self._digest_of)
        self._process: subprocess.Popen[str] | None = None
        self._resources = ExitStack()

    def call(self, job: Callable[[Task, Job], Reply], task: Task) -> Reply:
        """The reply of a function in `jobs.py`. It runs again once a file it opened has changed."""
        message = json.dumps([job.__name__, task])
        key = digest(self._salt, message)
        reply, opened = json.loads(self._results.get(key) or "[null, null]")
        if opened is None or any(self._digest(name) != was for name, was in opened.items()):
            outcome = self._exchange(message)
            self.jobs_run += 1
            if outcome["kind"] == "failed":
                raise JobFailed(outcome["reason"], **outcome["place"])
            names = (path.removeprefix(f"{self._folder}{os.sep}") for path in outcome["opened"])
            reply, opened = outcome["reply"], {name: self._digest(name) for name in names}
            self._results.put(key, json.dumps([reply, opened]).encode())
        self.opened |= {Path(name).as_posix() for name in opened}
        return cast(Reply, reply)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process = None
        self._resources.close()

    def _digest_of(self, name: str) -> str:
        path = Path(name)
        if path.is_absolute():
            return digest(path.read_bytes()) if os.access(path, os.R_OK) and path.is_file() else ""
        return digest(self._code.get(path.as_posix().removeprefix("code/"), b""))

    def _exchange(self, message: str) -> Done | Failed:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            print(message, file=process.stdin, flush=True)
            if line := process.stdout.readline():
                return cast(Done | Failed, json.loads(line))
            raise BuildError("the process that runs the cells has ended; see its message above")
        except BaseException:
            self.close()
            raise

    def _start(self) -> "subprocess.Popen[str]":
        # Jobs run on copies of the very bytes that the site will host. Python's bytecode beside
        # the originals would miss an edit that keeps a file's size and second.
        folder = Path(self._resources.enter_context(tempfile.TemporaryDirectory())).resolve()
        self._folder = folder
        environment = {
            "MPLBACKEND": "module://livecells.kernel.output.figures",
            "MATPLOTLIBRC": os.devnull,
            "OPENBLAS_NUM_THREADS": "1",  # a process with threads can't safely fork
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUTF8": "1",
        }
        setup: Setup = {
            "code": _write(self._code, folder / "code"),
            "data": _write(self._data, folder / "data"),
            "packages": self._packages,
            "modules": list(self.modules),
            "seconds": self._seconds,
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "livecells.execution.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=os.environ | environment,
            encoding="utf-8",
        )
        self._process = self._resources.enter_context(process)
        print(json.dumps(setup), file=process.stdin, flush=True)
        return process


def _write(files: Files, folder: Path) -> str:
    folder.mkdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return str(folder)


@cache
def _versions() -> str:
    return f"{sys.version} {version('numpy')} {version('matplotlib')}"
