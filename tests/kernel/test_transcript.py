import html
import re
import sys
from itertools import pairwise
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from livecells.execution.jobs import StoredPage
from livecells.kernel.output import transcript
from livecells.kernel.output.streams import Output
from livecells.kernel.output.transcript import (
    HTML,
    MAX_CHARACTERS,
    MAX_LINES,
    MAX_PICTURES,
    Transcript,
)

seeded = settings(derandomize=True, deadline=None, max_examples=300)
# Small limits, so that short examples reach them.
small = patch.multiple(
    transcript, MAX_LINES=12, MAX_CHARACTERS=60, _END_LINES=3, _END_CHARACTERS=10, _BLOCK_LINES=2
)
NOTE = re.compile(r"([\d,]+) characters are left out here\..*?characters\.")


def text_of(blocks):
    return html.unescape(re.sub("<[^>]*>", "", "".join(blocks)))


def written(writes):
    record = Transcript()
    for write in writes:
        record.extend([write])
    return text_of(record.blocks())


@st.composite
def splits(draw, alphabet, max_size=None, min_size=0):
    """A text, and the same text as writes to either stream."""
    text = draw(st.text(alphabet, min_size=min_size, max_size=max_size))
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=30)))
    stream = st.sampled_from(["stdout", "stderr"])
    return text, [(draw(stream), text[a:b]) for a, b in pairwise([0, *cuts, len(text)])]


@seeded
@given(splits('ab<&"σ🙂 \n\r'))
def test_any_split_of_writes_gives_what_a_terminal_shows(split):
    text, writes = split
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n")]
    with patch.object(transcript, "_BLOCK_LINES", 2):
        assert written(writes) == "\n".join(lines)


@seeded
@given(splits("abcdefgh\n", 150, 5) | splits("a\n", 40, 5) | splits("abc", 150, 50))
def test_text_is_cut_only_over_a_limit_and_keeps_both_ends(split):
    text, writes = split
    with small:
        shown = written(writes)
    if len(text) <= 60 and text.count("\n") <= 12:
        assert shown == text
        return
    start, left_out, end = NOTE.split(shown)
    assert start and text.startswith(start)
    assert end and text.endswith(end)
    assert len(start) + int(left_out) + len(end) == len(text)
    assert len(start + end) <= 60 and (start + end).count("\n") <= 12


def test_the_stated_limits_are_exact():
    for text in ("x\n" * MAX_LINES, "x" * MAX_CHARACTERS):
        assert written([("stdout", text)]) == text
        assert "10,000 lines or 250,000 characters" in written([("stdout", text + "\n")])


def test_the_work_grows_in_step_with_the_writes():
    def steps(writes):
        """Counted in lines of Python, since a clock depends on the machine."""
        count = 0

        def trace(*_):
            nonlocal count
            count += 1
            return trace

        output, before = Output(StoredPage()), sys.gettrace()
        sys.settrace(trace)
        try:
            for index in range(writes):
                output.write(("stdout", "stderr")[index % 2], "0123456789" * 10)
            output.flush()
        finally:
            sys.settrace(before)
        return count

    assert steps(8000) < 5 * steps(2000) < 5 * 2000 * 100


def test_a_block_of_countless_changes_of_stream_stays_light():
    record = Transcript()
    record.extend([("stdout", "a"), ("stderr", "b")] * 50_000)
    assert text_of(record.blocks()) == "ab" * 50_000
    assert "".join(record.blocks()).count("<span") < 10


def test_pictures_are_capped_and_outlive_the_text_around_them():
    record = Transcript()
    for index in range(MAX_PICTURES + 5):
        record.extend([("stdout", "line\n" * 500), (HTML, f"<i>{index}</i>")])
    shown = "".join(record.blocks())
    assert re.findall(r"<i>(\d+)", shown) == [str(index) for index in range(MAX_PICTURES)]
    assert "Pictures left out: 5." in shown


def test_a_flood_is_gathered_and_a_calm_cell_is_heard_at_once_again():
    page = StoredPage()
    output = Output(page)
    for _ in range(1000):
        output.write("stdout", "x")
    assert len(text_of(page.blocks)) < 100
    output.flush()
    output.write("stdout", "gathered")
    output.flush()
    output.write("stdout", "at once")
    assert text_of(page.blocks) == "x" * 1000 + "gatheredat once"
