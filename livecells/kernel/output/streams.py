"""Carries what a cell prints and shows to the page: at once, but never in a flood."""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from livecells.kernel.output.transcript import HTML, Piece, Transcript

# The first writes each go out at once. Later ones are gathered for a moment.
_IMMEDIATE_WRITES = 64
_GATHER_SECONDS = 0.08
# Gathering no more than this shows a calm cell. Its writes go out at once again, since no
# reminder can interrupt a long call into NumPy.
_CALM_WRITES = 16
# A demo that ends within this time replaces its output in one step, so nothing flickers.
_HOLD_SECONDS = 0.4
_MAX_PENDING = 65_536


class Page(Protocol):
    """What the kernel needs from whoever shows its output."""

    def show(self, start: int, blocks: list[str]) -> None:
        """Replace the output's blocks from `start` on."""

    def remind(self, seconds: float) -> None:
        """Call `flush` after this long, even if the cell is busy."""

    def ask(self, prompt: str) -> str:
        """A line that the reader types."""


class Output:
    active: "Output | None" = None

    def __init__(self, page: Page, *, hold: bool = False, width: int | None = None) -> None:
        self.page = page
        self.width = width  # unknown in the build, whose output is stored for every screen
        self.muted = False
        self.last_line = ""
        self._transcript = Transcript()
        self._pending: list[Piece] = []
        self._pending_size = 0
        self._shown: list[str] | None = None
        self._immediate = 0 if hold else _IMMEDIATE_WRITES
        self._due = time.monotonic() + _HOLD_SECONDS if hold else 0.0
        self._gathered = 0
        self._busy = False

    def write(self, kind: str, content: str) -> None:
        if self.muted:
            return
        self._pending.append((kind, content))
        self._pending_size += len(content) + 1
        if self._immediate:
            self._immediate -= 1
            self.flush()
            return
        self._gathered += 1
        if self._gathered == 1:
            self.page.remind(max(self._due - time.monotonic(), _GATHER_SECONDS))
        elif self._pending_size > _MAX_PENDING:
            with self._exclusively():
                self._absorb()

    def flush(self, *closing: str) -> None:
        """Send what changed. `closing` blocks, such as a traceback, come last and are never cut."""
        if self._busy:  # a reminder has interrupted this very object
            self.page.remind(_GATHER_SECONDS)
            return
        if 0 < self._gathered <= _CALM_WRITES:
            self._immediate = _CALM_WRITES
        self._gathered = 0
        with self._exclusively():
            self._absorb()
            blocks = [*self._transcript.blocks(), *closing]
            if blocks != self._shown:
                same = 0
                for old, new in zip(self._shown or [], blocks, strict=False):
                    if old != new:
                        break
                    same += 1
                self.page.show(same, blocks[same:])
                self._shown = blocks

    def _absorb(self) -> None:
        pending = self._pending[:]
        self._pending.clear()
        self._pending_size = 0
        if pending:
            self._transcript.extend(pending)
            kind, content = pending[-1]
            self.last_line = "" if kind == HTML else content[-200:].rpartition("\n")[2]

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        self._busy = True
        try:
            yield
        finally:
            self._busy = False


class Stream(io.TextIOBase):
    """Standard output or error. It outlives a run, as logging handlers keep hold of it."""

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name
        self.buffer = _Bytes(self)

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if Output.active:
            Output.active.write(self._name, text)
        return len(text)

    def fileno(self) -> int:
        return 1 if self._name == "stdout" else 2

    def reconfigure(self, **_settings: object) -> None:
        """It is always UTF-8, and never needs flushing."""

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open for the next cell."""


class _Bytes(io.RawIOBase):
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._stream.write(bytes(data).decode(errors="replace"))
        return len(data)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open for the next cell."""


class Keyboard(io.TextIOBase):
    """Standard input: each line comes from a field in the page."""

    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        output = Output.active
        if output is None or output.muted:
            raise EOFError("input() can't ask for anything while a cell runs silently")
        output.flush()
        line = output.page.ask(output.last_line) + "\n"
        output.write("stdout", line)
        return line

    def read(self, _size: int | None = -1, /) -> str:
        return self.readline()

    def close(self) -> None:
        """Stay open for the next cell."""
