"""A question's HTML."""

from collections.abc import Iterator

from livecells.authoring.blocks import Block
from livecells.authoring.cell_html import Fragment
from livecells.authoring.questions import read_question
from livecells.authoring.questions.question import Inline, Numbers

__all__ = ["Inline", "render_question"]


def render_question(block: Block, numbers: Numbers) -> Iterator[Fragment]:
    return read_question(block).render(numbers)
