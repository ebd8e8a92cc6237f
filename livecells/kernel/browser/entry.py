"""The kernel's entry points in the browser. `web/worker/main.ts` calls them."""

import _signal
import importlib
import json
import os
import sys
import time
from collections.abc import Callable
from importlib.util import module_from_spec
from typing import Any

import sitecustomize
from pyodide.ffi import can_run_sync, run_sync

from livecells.kernel import session
from livecells.kernel.browser.remote_wheels import RemoteWheels
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output

# The worker raises this signal to make a busy cell send the output that it has gathered.
FLUSH_SIGNAL = _signal.SIGUSR2


class BrowserKernel:
    def __init__(self, worker: Any, settings: str) -> None:
        sitecustomize.withdraw()
        _take_the_readers_time_zone()
        self._worker = worker
        site = json.loads(settings)
        self._packages: list[str] = site["packages"]
        if site["remoteWheels"]:
            sys.meta_path.append(RemoteWheels(site["remoteWheels"], worker.fetchNow))
        _signal.signal(FLUSH_SIGNAL, lambda *_: self.flush())
        sys.excepthook = _print_to_descriptor
        self._sleep: Callable[[float], None] = time.sleep
        time.sleep = self.sleep  # type: ignore[assignment]

    def preload(self, module: str) -> None:
        importlib.import_module(module)

    def run(self, message: str) -> Any:
        """The result as JSON or, if the cell awaits, an awaitable of it."""
        request: Request = json.loads(message)
        running = session.run(request, self, self._packages)
        if not session.needs_event_loop(request):
            result = session.without_event_loop(running)
            _cancel_leftover_tasks()
            return json.dumps(result)

        async def finish() -> str:
            result = await running
            _cancel_leftover_tasks()
            return json.dumps(result)

        import asyncio

        return asyncio.ensure_future(finish())

    def assist(self, kind: str, code: str, position: int) -> str:
        try:
            from livecells.kernel.completion import signature, suggest

            helper = suggest if kind == "suggest" else signature
            return json.dumps(helper(code, position, self._packages))
        except Exception:  # a lost connection, say: typing must never cost the interpreter
            return "[]"

    def write(self, stream: str, text: str) -> None:
        """Takes what went straight to a file descriptor, as with `os.write`."""
        if Output.active:
            Output.active.write(stream, text)

    def flush(self) -> None:
        if Output.active:
            Output.active.flush()

    def sleep(self, seconds: float) -> None:
        """Wait for this many seconds."""
        if seconds >= 0.05:  # no reminder can interrupt a sleep
            self.flush()
        self._sleep(seconds)

    def show(self, start: int, blocks: list[str]) -> None:
        self._worker.show(start, json.dumps(blocks))

    def remind(self, seconds: float) -> None:
        self._worker.remind(seconds, FLUSH_SIGNAL)

    def ask(self, prompt: str) -> str:
        if not can_run_sync():
            raise OSError(
                "this browser can't pause Python to wait for input(). "
                "Write the value in the code instead."
            )
        import asyncio  # noqa: F401  (run_sync needs the event loop that comes with it)

        return str(run_sync(self._worker.ask(prompt)))


def _take_the_readers_time_zone() -> None:
    """`time` works out its constants when it is imported, which was before the snapshot."""
    spec: Any = time.__spec__
    spec.loader.exec_module(fresh := module_from_spec(spec))
    for name in ("altzone", "daylight", "timezone", "tzname"):
        setattr(time, name, getattr(fresh, name))


def _print_to_descriptor(_kind: object, error: BaseException, _frames: object) -> None:
    """Pyodide words an error for JavaScript by printing it, while it listens to descriptor 2."""
    from traceback import format_exception

    os.write(2, "".join(format_exception(error)).encode(errors="replace"))


def _cancel_leftover_tasks() -> None:
    if event_loop := sys.modules.get("livecells.kernel.browser.event_loop"):
        event_loop.cancel_leftovers()
