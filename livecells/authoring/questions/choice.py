"""A question with choices, of which one is right."""

from collections.abc import Iterator
from itertools import combinations

from livecells.authoring.blocks import Block
from livecells.authoring.questions.question import Inline, Numbers, Question, Replies
from livecells.kernel.markup import start_tag


class Choice(Question):
    has = "right and wrong choices"
    sections = ("right", "wrong")

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        if not block.named("wrong"):
            raise block.error("a question with choices needs at least one `--- wrong:` choice")
        for first, second in combinations(block.sections, 2):
            if first.heading == second.heading:
                raise block.error("this choice has the same words as another", second.offset)

    def fields(self) -> Iterator[Inline]:
        for choice in self.block.sections:
            radio = start_tag("input", type="radio", name="answer", value=choice.heading)
            label = f'<label class="lc-choice">{radio}<span>'
            yield Inline([label, choice.heading, "</span></label>"])

    def replies(self, numbers: Numbers) -> Replies:
        return [(choice, {"data_choice": choice.heading}) for choice in self.block.sections]

    def revealed(self, numbers: Numbers) -> str:
        return self.right.heading

    def on_paper(self, numbers: Numbers) -> tuple[str, str]:
        choices = list(enumerate(self.block.sections, 1))
        listed = "\n".join(f"{n}. {choice.heading}" for n, choice in choices)
        choices.sort(key=lambda pair: pair[1] is not self.right)
        verdicts = (f"**Choice {n} is {choice.name}.** {choice.text}" for n, choice in choices)
        return f"{self.block.text}\n\n{listed}", "\n\n".join(verdicts)
