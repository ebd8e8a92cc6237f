"""Run, in an exercise."""

from collections.abc import Awaitable, Callable
from typing import Any

from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output


async def run_with_example(
    request: Request,
    output: Output,
    namespace: dict[str, Any],
    run: Callable[[str, dict[str, Any]], Awaitable[None]],
) -> list[str]:
    await run(request["code"], namespace)
    return []
