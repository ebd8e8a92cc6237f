"""A question whose answer is a number, which the reader types."""

import math
from collections.abc import Iterator
from itertools import combinations

from livecells.authoring.blocks import Block, Section
from livecells.authoring.questions.question import Numbers, Question, Replies
from livecells.kernel.markup import start_tag, tag

_TOLERANCE = 0.005
_ROUNDING = 1e-15  # what floating point leaves of a sum that should be 0
_NO_HINT = Section("hint", "", 0, ["Work through it again, one step at a time."])


class Number(Question):
    has = "one answer"
    sections = ("answer", "mistake", "hint")

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self.computed = block.named("answer", "mistake")

    def fields(self) -> Iterator[str]:
        field = start_tag("input", type="text", name="answer", autocapitalize="off")
        yield tag("p", tag("label", "Your answer ", field, class_="lc-typed"))

    def replies(self, numbers: Numbers) -> Replies:
        spans = [(section, *self._span(numbers[section.heading])) for section in self.computed]
        for (first, low, high), (second, other_low, other_high) in combinations(spans, 2):
            if low <= other_high and other_low <= high:
                message = f"this number can't be told from `{first.heading}` within the tolerance"
                raise self.block.error(message, second.offset)
        known = [(s, {"data_low": repr(low), "data_high": repr(high)}) for s, low, high in spans]
        return [*known, ([*self.block.named("hint"), _NO_HINT][0], {"data_otherwise": "true"})]

    def revealed(self, numbers: Numbers) -> str:
        """To three decimals, or with as many more figures as it takes to be marked right."""
        number = numbers[self.right.heading]
        low, high = self._span(number)
        tries = [round(number, 3), *(float(f"{number:.{figures}e}") for figures in range(2, 17))]
        shown = next(rounded for rounded in tries if low <= rounded <= high)
        return f"{shown + 0.0:,}".removesuffix(".0").replace("-", "−")

    def _span(self, number: float) -> tuple[float, float]:
        """The least and the greatest reply that count as this number."""
        try:
            usual = min(_TOLERANCE, abs(number) / 10)
            tolerance = float(self.block.options.get("tolerance", usual))
        except ValueError:
            tolerance = math.nan
        if not 0 <= tolerance < math.inf:
            raise self.block.error("the tolerance must be a number, 0 or more")
        tolerance += _ROUNDING * (1 + abs(number))
        return number - tolerance, number + tolerance
