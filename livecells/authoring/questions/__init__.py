"""Quiz questions, which the page marks without Python. Each kind has a file here, and one of the
same name in `web/questions`."""

from livecells.authoring.blocks import Block
from livecells.authoring.questions.choice import Choice
from livecells.authoring.questions.number import Number
from livecells.authoring.questions.question import Question

_KINDS = (Choice, Number)


def read_question(block: Block) -> Question:
    """A question's kind is told by the sections that it has."""
    kinds = [kind for kind in _KINDS if block.named(*kind.sections)]
    if len(kinds) != 1:
        raise block.error(f"a question has either {', or '.join(kind.has for kind in _KINDS)}")
    return kinds[0](block)
