"""The reader who follows a page notices when the page and the test part ways."""

import pytest

from tests.support.following import Page

PAGE = """# Drag a heading

Change `2` to `3`. A drag is no suggestion.
Then drag **n**, and
switch it off.

```python demo id=double
from livecells.controls import slider
x = 2 * slider("n", 0, 5, 1)
print(x)
```

??? note "Try a fold"

    1. Press nothing.

    ```python live id=next continues=double
    print(x + 1)
    ```
"""


def test_edits_and_controls_last_and_reach_a_continuing_cell():
    page = Page(PAGE)
    assert page.told("Change `2` to `3`", "double").edit("2 *", "3 *").text == "3\n"
    assert page.told("drag **n**", "double").set({"n": 4}).value("x") == 12
    assert page.cells["next"].text == "13\n"
    assert [words.split()[0] for words in page.untried()] == ["switch", "Press"]


@pytest.mark.parametrize(
    ("act", "complaint"),
    [
        (lambda page: page.told("Change `2` to `4`"), "no longer says"),
        (lambda page: (page.told("drag **n**"), page.told("Change")), "no longer says"),
        (lambda page: page.cells["double"].edit("7", "8"), "to edit"),
        (lambda page: page.cells["double"].edit("print(x)", "print(y)"), "NameError"),
        (lambda page: page.cells["double"].set({"m": 1}), "no control"),
        (lambda page: page.cells["double"].set({"n": 6}), "n at 6"),
    ],
)
def test_what_a_reader_could_not_do_fails(act, complaint):
    with pytest.raises(AssertionError, match=complaint):
        act(Page(PAGE))
