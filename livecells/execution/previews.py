"""Runs a demo for what a few taps can set, so that the page can answer before Python arrives."""

import base64
import html
import json
import re
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from livecells.controls.panel import Panel
from livecells.execution.messages import CellReply
from livecells.kernel.markup import as_json

# The budget for one demo.
MAX_PREVIEWS = 40
MAX_KILOBYTES = 60
MAX_SECONDS = 3

_PRESS = re.compile(r"""\sdata-press=(?:"([^"]*)"|'([^']*)')""")

Values = dict[str, Any]


class Preview(TypedDict):
    """As `web/cell/previews.ts` reads it."""

    defaults: Values  # of every control that the run declared
    values: Values  # where they differ from those
    controls: list[tuple[str, str]]
    blocks: list[str]


def packed_previews(run: Callable[[Panel], CellReply]) -> str:
    """Gzipped lines of JSON, as base64. Empty if a tap can change nothing."""
    packer, head, packed = zlib.compressobj(9, wbits=31), b"", b""
    count, deadline = 0, time.monotonic() + MAX_SECONDS
    for count, preview in enumerate(_nearest_first(run), 1):
        head += packer.compress(f"{as_json(preview)}\n".encode())
        longer = head + packer.copy().flush()
        if len(longer) > MAX_KILOBYTES * 1000:
            break
        packed = longer
        if count == MAX_PREVIEWS or time.monotonic() > deadline:
            break
    return base64.b64encode(packed).decode() if count > 1 else ""


def _nearest_first(run: Callable[[Panel], CellReply]) -> Iterator[Preview]:
    waiting: deque[Values] = deque([{}])
    seen = {"{}"}
    while waiting:
        panel = Panel(waiting.popleft())
        reply = run(panel)
        if reply["state"] != "done":
            continue
        yield Preview(
            defaults=panel.defaults,
            values=panel.values,
            controls=reply["controls"],
            blocks=reply["blocks"],
        )
        for tap in [*panel.taps(), *_presses(reply["blocks"])]:
            values = {
                label: value
                for label, value in (panel.values | tap).items()
                if value != panel.defaults.get(label, value)
            }
            if (key := json.dumps(values, sort_keys=True)) not in seen:
                seen.add(key)
                waiting.append(values)


def _presses(blocks: list[str]) -> Iterator[Values]:
    for double, single in _PRESS.findall("".join(blocks)):
        with suppress(TypeError, ValueError):  # the page ignores these too
            yield dict(json.loads(html.unescape(double or single)))
