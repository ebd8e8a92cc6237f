"""What every kind of question shares: its prompt, its replies and its folded answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar

from livecells.authoring.blocks import Block, Section
from livecells.authoring.cell_html import Fragment
from livecells.kernel.markup import start_tag, tag

Numbers = Mapping[str, float]  # the value of each `computed` section, by its heading
Replies = list[tuple[Section, dict[str, str]]]  # each with the attributes that the page knows it by


class Inline(list[str]):
    """HTML, a line of Markdown and HTML again, which stay together as one paragraph."""


class Question(ABC):
    has: ClassVar[str]
    sections: ClassVar[tuple[str, ...]]  # the first holds the right answer

    def __init__(self, block: Block) -> None:
        if not block.text:
            raise block.error("write the question itself before its first `---` line")
        for section in block.sections:
            if not section.text:
                message = "write the answer after the colon, and its explanation below"
                raise block.error(message, section.offset)
        self.block = block
        self.right = block.only(self.sections[0])
        self.computed: list[Section] = []  # those whose heading is Python

    @abstractmethod
    def fields(self) -> Iterator[Fragment]: ...

    @abstractmethod
    def replies(self, numbers: Numbers) -> Replies: ...

    @abstractmethod
    def revealed(self, numbers: Numbers) -> str: ...

    def on_paper(self, numbers: Numbers) -> tuple[str, str]:
        """The question and its answer as Markdown, for a notebook."""
        return self.block.text, f"**{self.revealed(numbers)}.** {self.right.text}"

    def render(self, numbers: Numbers) -> Iterator[Fragment]:
        name = f"question-{self.block.id}"
        yield start_tag(
            "form",
            class_="lc-question",
            id=name,
            data_question=self.block.id,
            data_asks=type(self).__name__.lower(),
            data_search_exclude=True,
            autocomplete="off",
        ) + start_tag("div", id=f"{name}-prompt", class_="lc-prompt")
        yield self.block.text.split("\n")
        yield "</div>" + start_tag("div", role="group", aria_labelledby=f"{name}-prompt")
        yield from self.fields()
        yield "</div>" + tag("p", tag("button", "Check answer", type="submit"), class_="lc-submit")
        yield tag("div", class_="lc-notices")
        for section, attributes in self.replies(numbers):
            tone, word = ("right", "Correct") if section is self.right else ("wrong", "Not quite")
            yield start_tag("div", class_=f"lc-verdict lc-{tone}", hidden=True, **attributes)
            yield [f"**{word}.** {section.text.lstrip()}"]
            yield "</div>"
        yield '<details class="lc-hint lc-reveal"><summary>Show the answer</summary>'
        yield [self.revealed(numbers), "", *self.right.lines]
        yield "</details></form>"
