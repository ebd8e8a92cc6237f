"""What the page, or the build, asks of the kernel. `web/protocol.ts` is the page's side."""

from typing import Any, Literal, NotRequired, TypedDict

from livecells.kernel.checking.exercise import Check as Check


class Earlier(TypedDict):
    """A cell that the running one continues."""

    id: str
    code: str
    values: dict[str, Any]


class Request(TypedDict):
    code: str
    earlier: NotRequired[list[Earlier]]
    neighbours: NotRequired[list[tuple[str, str]]]  # (title, code) of the page's other cells
    values: NotRequired[dict[str, Any]]  # by control label
    width: NotRequired[int]  # of the output's area, in CSS pixels
    hold: NotRequired[bool]  # keep the old output until the new one is whole
    check: NotRequired[Check]
    example: NotRequired[Check]  # an exercise that is run, not checked


class Result(TypedDict):
    state: Literal["done", "error"]
    controls: list[tuple[str, str]]  # (fingerprint, HTML)
    line: NotRequired[int | None]
    raised: NotRequired[list[str]]  # the exception's class, and its bases
    passed: NotRequired[bool]
    cause: NotRequired[str]
