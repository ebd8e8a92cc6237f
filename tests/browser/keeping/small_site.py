"""A small site in two editions: the second is the first after its author has revised it."""

from tests.support.sites import fence

FIRST = 'print("first")'
REVISED_FIRST = 'print("first, revised")'
SECOND = 'print("second")'
DEMO = """\
from livecells.controls import slider, stepper
print("size", slider("size", 0, 10, 2), "step", stepper("step", 0, 5))"""
SOLUTION = "def double(x):\n    return 2 * x"

# Each answer, with what its question reveals and then some replies that it must refuse.
SIZES = {
    "0.003": ["0.003", "0", "−0.001", "0.004"],
    "2410": ["2,410", "2.41", "2409"],
    "-0.0014": ["−0.0014", "-0.001", "0"],
    "1e-13": ["1e−13", "0"],
    "0.1 + 0.2 - 0.3": ["0", "0.003"],
}
MOVES = {
    "topics/#sum": "parts/adding/#total",
    "topics/#twice": "parts/adding/",
    "topics/#why": "σ+old/",
    "topics/#sums": "parts/adding/#adding",
    "σ+old/": "newer/",
    "σ+old/#stray": "parts/adding/",
}


def _moving(revised):
    def sums(name):
        first = fence(f"python live id={name}", "total = 1 + 2")
        return first + fence(f"python live id=twice continues={name}", "2 * total")

    why = fence("question id=why", "How many?\n--- answer: 3\nCounted.")
    stays, stray = (fence(f"python live id={name}", "0") for name in ("stays", "stray"))
    if not revised:
        topics = f"# Topics\n\n## Sums\n\n{sums('sum')}{why}"
        return {"docs/topics.md": topics, "docs/σ+old.md": f"# Old\n\n{stays}{stray}"}
    folded = f"<details><summary>Optional</summary>\n\n{sums('total')}</details>\n\n"
    return {
        "docs/topics.md": "# Topics\n\nOnly words are left.\n",
        "docs/parts/adding.md": f"# Adding\n\n{folded}{stray}",
        "docs/newer.md": f"# Newer\n\n{stays}{why}",
    }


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
        "docs/sizes.md": "# Sizes\n\n"
        + "".join(
            fence(f"question id=size-{number}", f"What?\n--- answer: {answer}\nThat.")
            for number, answer in enumerate(SIZES)
        ),
        "docs/handout.pdf": "Kept only when everything is.",
        **_moving(revised),
    }
