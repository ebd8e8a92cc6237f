"""An exercise, as the build hands it to the page and the page to the kernel."""

from typing import NotRequired, TypedDict


class Remark(TypedDict):
    """A piece of the author's code, and what to tell the reader about it."""

    code: str
    message: str


class Check(TypedDict):
    cases: str
    solution: str
    wrong: list[Remark]
    starter: NotRequired[str]
    properties: NotRequired[list[Remark]]
    assume: NotRequired[str]  # what every input meets
    given: NotRequired[str]  # the solutions of the exercises that this one uses
    awaits: NotRequired[bool]  # some of the author's code needs an event loop
