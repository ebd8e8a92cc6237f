"""A small site in two editions: the second is the first after its author has revised it."""

from tests.support.sites import fence

FIRST = 'print("first")'
REVISED_FIRST = 'print("first, revised")'
SECOND = 'print("second")'
DEMO = """\
from livecells.controls import slider, stepper
print("size", slider("size", 0, 10, 2), "step", stepper("step", 0, 5))"""
SOLUTION = "def double(x):\n    return 2 * x"


def _cells(revised):
    pair = [
        fence("python live id=first", REVISED_FIRST if revised else FIRST),
        fence("python live id=second", SECOND),
    ]
    return (
        "# Cells\n\n[Jump](#further)\n\n"
        + "".join(reversed(pair) if revised else pair)
        + fence("python demo id=demo", DEMO)
        + "## Further\n\n"
        + fence("python live id=base", 'name = "author"')
        + fence(
            "python demo id=greeting continues=base",
            'from livecells.controls import slider\nprint("hello", name, slider("n", 0, 9, 1))',
        )
    )


def _quiz(revised):
    choices = [
        '--- wrong: It is `"-2"` & stays\nNegative numbers are cut off.',
        f"--- right: {'It becomes zero' if revised else 'Zero'}\nThat is *all* it does.",
        f"--- wrong: {'It becomes two' if revised else 'Two'}\nThat would be the size.",
    ]
    questions = {
        "choice": "What does ReLU make of −2?\n" + "\n".join(choices[:: -1 if revised else 1]),
        "chance": "One is 90% sure. What is the other's chance?\n--- answer: 0.62\nBy softmax.\n"
        "--- mistake: 0.38\nThat is the other class.\n--- hint\nUse softmax.",
        "share": "How many per cent?\n--- answer: 74\nOf 100.\n--- mistake: 0.74\nA fraction.",
        "count": f"How many?\n--- answer: {7 if revised else -1234567.5}\nCounted.",
    }
    return "# Quiz\n\n" + "".join(fence(f"question id={n}", q) for n, q in questions.items())


def files(edition):
    revised = edition == 2
    exercise = (
        f"def double(x):\n    ...\n--- check\ndouble(3)\n--- hint\nMultiply.\n"
        f"--- solution\n{SOLUTION}"
    )
    return {
        "course/__init__.py": f"EDITION = {edition}\n",
        "course/notes.txt": f"notes {edition}",
        "docs/index.md": _cells(revised),
        "docs/more.md": f"# More\n\nEdition {edition}.\n\n"
        + fence("python live id=first", 'import course\nprint("edition", course.EDITION)')
        + fence("python exercise id=double", exercise),
        "docs/quiz.md": _quiz(revised),
        "docs/plain.md": f"# Plain\n\nOnly words, in edition {edition}.\n",
        "docs/σ+sums.md": "# Odd name\n\nAn address that is spelt in more than one way.\n",
    }
