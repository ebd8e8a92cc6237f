"""Hands jobs to the host subprocess, within a time limit, and remembers their replies."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from livecells.runtime.authors_code import Package
from livecells.runtime.toolchain import (
    CHECKOUT,
    ENGINE,
    Files,
    digest,
    digest_files,
    read_files,
)

_START_SECONDS = 120


class Runner:
    def __init__(
        self,
        packages: Sequence[Package],
        data: Files,
        modules: Sequence[str],
        cache_folder: Path,
        seconds: float,
    ) -> None:
        self.modules = {*modules, *(package.name for package in packages)}
        self._packages = packages
        self._data = data
        self._cache = cache_folder
        self._seconds = seconds
        engine = read_files(ENGINE, [*ENGINE.glob("*.py"), *ENGINE.glob("[bk]*/*.py")])
        self._salt = digest(
            digest_files(engine), digest_files(data), _versions(), *sorted(self.modules)
        )
        self._used: set[str] = set()
        self._process: subprocess.Popen[str] | None = None
        self._resources = ExitStack()

    def run(self, kind: str, job: object) -> dict[str, Any]:
        """The reply. It has a `failure` if the job hung, or took the subprocess down."""
        message = json.dumps([kind, job])
        # Bundled packages may import one another, so a job that names one depends on all.
        imports = any(package.name in message for package in self._packages)
        key = digest(self._salt, message, *(p.digest for p in self._packages if imports))
        self._used.add(key)
        stored = self._cache / key
        line = stored.read_text("utf-8") if stored.exists() else None
        if line is None:
            try:
                line = self._exchange(message, self._seconds)
            except TimeoutError:
                return {"failure": f"still running after {self._seconds:g} seconds"}
            except EOFError:
                return {"failure": "Python itself ended while running this"}
            self._cache.mkdir(parents=True, exist_ok=True)
            draft = stored.with_suffix(f".{os.getpid()}")
            draft.write_text(line, "utf-8")
            draft.replace(stored)
        reply: dict[str, Any] = json.loads(line)
        return reply

    def forget_unused(self) -> None:
        for path in self._cache.glob("*"):
            if path.stem not in self._used:
                path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None
        self._resources.close()

    def _exchange(self, message: str, seconds: float) -> str:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        print(message, file=process.stdin, flush=True)
        try:
            line = self._reader.submit(process.stdout.readline).result(seconds)
            if not line:
                raise EOFError
        except BaseException:
            self.close()
            raise
        return line

    def _start(self) -> "subprocess.Popen[str]":
        # As in the browser, the working folder holds the data files and nothing else.
        home = Path(self._resources.enter_context(tempfile.TemporaryDirectory()))
        for name, content in self._data.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content)
        environment = {
            "MPLBACKEND": "module://livecells.kernel.figures",
            "MATPLOTLIBRC": os.devnull,
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUTF8": "1",
            # Python's own bytecode cache misses an edit that keeps a file's size and second.
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "livecells.build.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=home,
            env=os.environ | environment,
            encoding="utf-8",
        )
        self._process = self._resources.enter_context(process)
        self._reader = self._resources.enter_context(ThreadPoolExecutor(1))
        settings = {
            "paths": [str(package.path.parent) for package in self._packages],
            "packages": ["numpy", *(package.name for package in self._packages)],
            "modules": sorted(self.modules),
        }
        self._exchange(json.dumps(settings), _START_SECONDS)
        return process


@cache
def _versions() -> str:
    return f"{sys.version} {version('numpy')} {version('matplotlib')}"
