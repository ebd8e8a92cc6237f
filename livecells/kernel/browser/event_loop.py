"""Makes Pyodide's event loop, which never ends, act as a script's would. It comes with asyncio."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

_loop: Any = asyncio.get_running_loop()
_call_later = _loop.call_later
_timers: WeakSet[asyncio.Handle] = WeakSet()


def cancel_leftovers() -> None:
    """A task or timer that outlived its cell would print into the next one."""
    for timer in _timers:
        timer.cancel()
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()


def _call_later_in_this_run(
    delay: float, callback: Callable[..., object], *args: object, **options: object
) -> asyncio.Handle:
    handle: asyncio.Handle = _call_later(delay, callback, *args, **options)
    if delay > 0:  # the others include the steps by which a cancelled task ends
        _timers.add(handle)
    return handle


def _say_nothing(*_: object) -> None:
    """Pyodide would print a task's exception, even one that the cell goes on to catch."""


_loop.call_later = _call_later_in_this_run
_loop._decrement_in_progress = _say_nothing
_loop._system_exit_handler = _loop._keyboard_interrupt_handler = _say_nothing
