"""Questions, and progress through them and the exercises."""

import pytest
from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    Question,
    expect_code,
    follow,
    link,
    progress,
    slider,
    use_tool,
    visit,
)
from tests.browser.keeping.small_site import SIZES, SOLUTION
from tests.support.sites import fence, mkdocs_build, write_project

RIGHT, WRONG, UNREAD = "Correct.", "Not quite.", "Type one number"
TYPED = {
    "chance": {
        RIGHT: ["0.62", ".62", "0,62", ",62", " +0.62 ", "0,620", "0.625", "6.2e-1", "０．６２"],
        "By softmax.": ["62%", "62 %", "62 per cent", "61,8%", "31/50"],
        "Correct": ["p = 0.62", "[0.62]", "h = max(0, 0.62) = 0.62.", "array([[0.62]])", "≈ 62%"],
        "That is the other class.": ["0.38", "38%"],
        "Use softmax.": ["0.63", "62", "0.62%", "−0.62"],
        UNREAD: ["", "six", "0.6.2", "0.6 2", "0,6,2", "0x1", "1/0", "1/2/3", "10²", "Infinity"],
        "Type one": ["a = 1, b = 0.62", "[0,62]", "[0.62 1]", "p >= 0.62", "p =", "[0.62"],
        "could mean 1234 or 1.234": ["1,234", "1,234%", "1,234/3"],
    },
    "share": {RIGHT: ["74", "74%"], "A fraction.": ["0.74"]},
    "count": {
        RIGHT: ["-1234567.5", "−1,234,567.5", "–1.234.567,5", "- 1 234\u202f567,5", "-1'234'567.5"],
        WRONG: ["1234567.5", "-1,234,567", "-1.234.567"],
        UNREAD: ["-12,34,567.5", "--1234567.5"],
    },
}


@pytest.fixture
def quiz(page, host):
    page.goto(host.url + "quiz/")
    return page


def test_each_choice_gets_its_own_explanation(quiz):
    question = Question(quiz, "choice")
    reveal = question.root.get_by_text("Show the answer")
    expect(question.check()).to_have_text("Choose an answer first.")
    expect(reveal).to_be_hidden()
    expect(question.choose('"-2" & stays')).to_have_text("Not quite. Negative numbers are cut off.")
    expect(reveal).to_be_visible()
    question.choice("Zero").check()
    expect(question.reply).to_have_count(0)
    expect(question.check()).to_have_text("Correct. That is all it does.")


def test_two_choices_with_the_same_words_fail_the_build(tmp_path):
    page = fence("question id=twins", "Which?\n--- right: A\nYes.\n--- wrong: A\nNo.")
    done = mkdocs_build(write_project(tmp_path, {"docs/index.md": page}), tmp_path / "site")
    assert done.returncode
    assert "index.md:5: this choice has the same words" in done.stdout


def test_numbers_are_read_as_people_type_them(quiz):
    for question_id, replies in TYPED.items():
        for reply, forms in replies.items():
            for typed in forms:
                shown = Question(quiz, question_id).type(typed)
                assert reply in shown.text_content(), typed


def test_an_answer_of_any_size_is_told_from_others_and_reveals_what_passes(page, host):
    page.goto(host.url + "sizes/")
    for number, (revealed, *wrong) in enumerate(SIZES.values()):
        question = Question(page, f"size-{number}")
        for typed in wrong:
            assert WRONG in question.type(typed).text_content(), typed
        assert question.root.locator(".lc-reveal p").first.text_content() == revealed
        assert RIGHT in question.type(revealed).text_content(), revealed


def test_answers_are_kept_checked_or_not(quiz):
    choice, chance = Question(quiz, "choice"), Question(quiz, "chance")
    expect(choice.choose("Two")).to_contain_text(WRONG)
    chance.field.fill("0,6")
    quiz.reload()
    expect(choice.reply).to_contain_text("That would be the size.")
    expect(chance.field).to_have_value("0,6")
    expect(chance.reply).to_have_count(0)


@pytest.mark.parametrize(
    ("chosen", "now", "done"),
    [("stays", "stays", "0/4"), ("Zero", "It becomes zero", "1/4"), ("Two", None, "0/4")],
)
def test_answers_outlive_reordering_and_rewording(quiz, host, second_edition, chosen, now, done):
    choice, count = Question(quiz, "choice"), Question(quiz, "count")
    explanation = choice.choose(chosen).text_content()
    expect(count.type("-1234567.5")).to_contain_text(RIGHT)
    host.folder = second_edition
    quiz.reload()
    expect(count.reply).to_contain_text(WRONG)  # the author has changed the answer itself
    expect(progress(quiz, "Quiz")).to_have_text(done)
    if now:
        expect(choice.choice(now)).to_be_checked()
        expect(choice.reply).to_have_text(explanation)
    else:
        expect(choice.root.locator(":checked")).to_have_count(0)


def test_progress_shows_on_every_page_and_outlasts_curiosity(quiz, host):
    other = quiz.context.new_page()
    other.goto(host.url + "plain/")
    expect(progress(other, "Quiz")).to_have_text("0/4")
    choice = Question(quiz, "choice")
    choice.choose("Zero")
    expect(progress(other, "Quiz")).to_have_accessible_name("1 of 4 done")
    expect(choice.choose("Two")).to_contain_text(WRONG)
    expect(choice.root).not_to_have_attribute("data-done", "")
    quiz.reload()
    expect(choice.choice("Zero")).to_be_checked()
    expect(choice.root).to_have_attribute("data-done", "")
    expect(progress(quiz, "Quiz")).to_have_text("1/4")
    use_tool(quiz, "Reset this page")
    expect(progress(other, "Quiz")).to_have_text("0/4")
    expect(choice.root.locator(":checked")).to_have_count(0)


def test_an_exercise_counts_once_the_readers_own_code_passes(page, host):
    exercise = visit(page, host.url + "more/" + link("double", SOLUTION), "double")
    expect(exercise.root).to_contain_text("someone else's")
    exercise.run(button="Check")
    exercise.press("Back to the original").run(button="Check")
    expect(progress(page, "More")).to_have_text("0/1")
    exercise.run(SOLUTION, button="Check")
    expect(progress(page, "More")).to_have_text("1/1")
    exercise.type(SOLUTION + " + 1")
    follow(page, "Plain")
    expect(progress(page, "More")).to_have_text("1/1")
    page.reload()
    expect(progress(page, "More")).to_have_text("1/1")


def test_an_exercise_solved_in_a_linked_cell_is_the_readers(page, host):
    exercise = visit(page, host.url + "more/" + link("double", "def double(x): ..."), "double")
    expect(exercise.root).to_contain_text("someone else's")
    exercise.run(SOLUTION, button="Check")
    expect(exercise.root).to_have_attribute("data-done", "")
    page.reload()
    expect_code(exercise, SOLUTION)
    expect(exercise.root.locator(".lc-notice")).to_have_count(0)
    expect(progress(page, "More")).to_have_text("1/1")


def test_a_verdict_is_announced(quiz):
    Question(quiz, "chance").type("0.38")
    expect(quiz.get_by_role("status")).to_have_text("Not quite. That is the other class.")


def test_a_drag_is_announced_once_and_a_long_output_briefly(page, host):
    page.clock.install()
    demo = visit(page, host.url, "demo")
    status = page.get_by_role("status")
    demo.run('print("word " * 1000)')
    expect(status).to_contain_text("word word")
    assert len(status.text_content()) < 400
    demo.press("Reset")
    expect(status).to_contain_text("was reset")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    for size in "34567":
        slider(demo, "size").fill(size)
        expect(demo.wait("done").output).to_contain_text(f"size {size}")
        page.clock.run_for(100)
        assert "was reset" in status.text_content()
    page.clock.resume()
    expect(status).to_have_text("demo: size 7 step 0")
