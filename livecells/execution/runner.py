"""Hands jobs to the host subprocess, and remembers their replies."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mkdocs.exceptions import PluginError

from livecells.packing.authors_code import Package
from livecells.packing.files import Files, digest, digest_files, read_files, write_whole
from livecells.packing.places import CHECKOUT, ENGINE, kernel_sources

_HOST_FILES = ("host.py", "jobs.py", "browser_modules.py", "../authoring/numbers.py")


class Runner:
    def __init__(
        self,
        packages: Sequence[Package],
        data: Files,
        modules: Collection[str],
        cache_folder: Path,
        seconds: float,
    ) -> None:
        self.modules = {*modules, *(p.name + end for p in packages for end in ("", ".*"))}
        self._packages = {package.name: package for package in packages}
        self._data = data
        self._cache = cache_folder
        self._seconds = seconds
        host = kernel_sources() + [Path(__file__).parent / name for name in _HOST_FILES]
        self._salt = digest(
            digest_files(read_files(ENGINE, host)),
            digest_files(data),
            _versions(),
            " ".join(sorted(self.modules)),
        )
        self.jobs_run = 0  # those that the cache could not answer
        self._used: set[str] = set()
        self._process: subprocess.Popen[str] | None = None
        self._resources = ExitStack()

    def run(self, kind: str, task: object) -> dict[str, Any]:
        """The reply of one of `jobs.JOBS`. It also has a `failure` if the job hung or crashed."""
        message = json.dumps([kind, task])
        stored = self._cache / f"{digest(self._salt, message)}.json"
        self._used.add(stored.name)
        with suppress(FileNotFoundError):
            record = json.loads(stored.read_bytes())
            if record["imported"] == self._digests(record["imported"]):
                return dict(record["reply"])
        record = self._exchange(message)
        self.jobs_run += 1
        if "imported" in record:
            record["imported"] = self._digests(record["imported"])
            write_whole(stored, json.dumps(record).encode())
        return dict(record["reply"])

    def forget_unused(self) -> None:
        for path in self._cache.glob("*.json"):
            if path.name not in self._used:
                path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process = None
        self._resources.close()

    def _digests(self, names: Collection[str]) -> dict[str, str]:
        return {name: self._packages[name].digest for name in names}

    def _exchange(self, message: str) -> Any:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            print(message, file=process.stdin, flush=True)
            if line := process.stdout.readline():
                return json.loads(line)
            raise PluginError("the process that runs the cells has ended; see its message above")
        except BaseException:
            self.close()
            raise

    def _start(self) -> "subprocess.Popen[str]":
        # Jobs run on copies of the very bytes that the site will host. Python's bytecode beside
        # the originals would miss an edit that keeps a file's size and second.
        folder = Path(self._resources.enter_context(tempfile.TemporaryDirectory())).resolve()
        code = {path: data for p in self._packages.values() for path, data in p.files.items()}
        environment = {
            "MPLBACKEND": "module://livecells.kernel.output.figures",
            "MATPLOTLIBRC": os.devnull,
            "OPENBLAS_NUM_THREADS": "1",  # a process with threads can't safely fork
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUTF8": "1",
        }
        site = {
            "code": _write(code, folder / "code"),
            "data": _write(self._data, folder / "data"),
            "packages": list(self._packages),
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
        print(json.dumps(site), file=process.stdin, flush=True)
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
