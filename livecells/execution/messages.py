"""What the build and the host of its jobs say to each other, as lines of JSON."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from livecells.kernel.messages import Result


class Setup(TypedDict):
    """The build's first line. Each later one is a job's name in `jobs.py`, and its task."""

    code: str  # the folder of the bundled packages
    data: str
    packages: list[str]
    modules: list[str]
    seconds: float


class Expressions(TypedDict):
    setup: list[str]
    prose: list[str]
    answers: list[str]


class Computed(TypedDict):
    prose: list[str]
    answers: list[float]


class CellReply(Result):
    blocks: list[str]


class Place(TypedDict, total=False):
    """How far a job has got."""

    index: int  # among its task's pieces of code
    file: str
    line: int | None
    missing: str | None  # the module that it couldn't import


class Reached(TypedDict):
    kind: Literal["reached"]
    place: Place


class Failed(TypedDict):
    kind: Literal["failed"]
    reason: str
    place: Place


class Done(TypedDict):
    kind: Literal["done"]
    reply: Any
    opened: list[str]  # the files that the reply may depend on


@dataclass
class JobFailed(Exception):
    """Raised by a job, and again in the build, with the last `Place` that the job reached."""

    reason: str
    index: int = 0
    file: str = ""
    line: int | None = None
    missing: str | None = None
