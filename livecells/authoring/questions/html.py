"""A quiz question. The page marks it without Python, from what the build writes here."""

import math
from collections.abc import Iterator
from itertools import combinations

from livecells.authoring.blocks import Block, Section
from livecells.authoring.cell_html import Fragment
from livecells.authoring.numbers import in_prose
from livecells.kernel.markup import start_tag, tag

_TOLERANCE = "0.005"


class Inline(list[str]):
    """HTML, a line of Markdown and HTML again, which stay together as one paragraph."""


def render_question(question: Block, numbers: dict[str, float]) -> Iterator[Fragment]:
    choices = question.named("right", "wrong")
    if bool(choices) == bool(question.named("answer", "mistake", "hint")):
        raise question.error("a question has either right and wrong choices, or one answer")
    for section in question.sections:
        if not section.text or not (section.heading or section.name == "hint"):
            raise question.error(
                "write the answer after the colon, and its explanation below", section.offset
            )
    name = f"question-{question.id}"
    yield start_tag(
        "form",
        class_="lc-question",
        id=name,
        data_question=question.id,
        data_search_exclude=True,
        autocomplete="off",
    ) + start_tag("div", id=f"{name}-prompt", class_="lc-prompt")
    yield question.text.split("\n")
    yield "</div>" + start_tag("div", role="group", aria_labelledby=f"{name}-prompt")
    if choices:
        right = question.only("right")
        for first, second in combinations(choices, 2):
            if first.heading == second.heading:
                raise question.error("this choice has the same words as another", second.offset)
        for choice in choices:
            radio = start_tag("input", type="radio", name="answer", value=choice.heading)
            yield Inline(
                [f'<label class="lc-choice">{radio}<span>', choice.heading, "</span></label>"]
            )
        replies = [(choice, {"data_choice": choice.heading}) for choice in choices]
        shown = right.heading
    else:
        right = question.only("answer")
        field = start_tag("input", type="text", name="answer", autocapitalize="off")
        yield tag("p", tag("label", "Your answer ", field, class_="lc-typed"))
        replies = list(_typed_replies(question, numbers))
        shown = in_prose(numbers[right.heading])
    yield "</div>" + tag("p", tag("button", "Check answer", type="submit"), class_="lc-submit")
    yield tag("div", class_="lc-notices")
    for section, attributes in replies:
        kind = "lc-right" if section is right else "lc-wrong"
        yield start_tag("div", class_=f"lc-verdict {kind}", hidden=True, **attributes)
        yield [f"**{'Correct' if section is right else 'Not quite'}.** {section.text.lstrip()}"]
        yield "</div>"
    yield '<details class="lc-hint lc-reveal"><summary>Show the answer</summary>'
    yield [shown, "", *right.lines]
    yield "</details></form>"


def _typed_replies(
    question: Block, numbers: dict[str, float]
) -> Iterator[tuple[Section, dict[str, str]]]:
    try:
        tolerance = float(question.options.get("tolerance", _TOLERANCE))
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        raise question.error("the tolerance must be a number, 0 or more")
    known = question.named("answer", "mistake")
    for first, second in combinations(known, 2):
        if not abs(numbers[first.heading] - numbers[second.heading]) > 2 * tolerance:
            message = f"this number can't be told from `{first.heading}` within the tolerance"
            raise question.error(message, second.offset)
    for section in known:
        yield (
            section,
            {"data_number": repr(numbers[section.heading]), "data_tolerance": f"{tolerance}"},
        )
    fallback = Section("hint", "", 0, ["Work through it again, one step at a time."])
    yield next(iter(question.named("hint")), fallback), {"data_otherwise": "true"}
