"""Writes Check's reply to each of a list of answers, so that someone can judge the replies.

python scripts/check_answers.py answers.json

The file holds a list of {"page": "layer", "exercise": "relu-layer", "code": "..."}.
"""

import json
import sys
from pathlib import Path

from livecells.authoring.blocks import Block, split_page
from livecells.authoring.cells import as_text
from livecells.authoring.mutation import exercises_in
from livecells.execution.jobs import Job, run_cell

DOCS = Path(__file__).parents[1] / "docs"


def reply_to(answer: dict[str, str]) -> str:
    page = DOCS / f"{answer['page']}.md"
    request = next(r for block, r in exercises_in(page) if block.id == answer["exercise"])
    request["code"] = answer["code"]
    request["neighbours"] = [
        (block.options.get("title", block.id), block.text)
        for block in split_page(page.read_text("utf-8").split("\n"))
        if isinstance(block, Block) and block.options.get("id") not in (None, answer["exercise"])
    ]
    reply = run_cell(request, Job(["numpy", "lesson_code"], DOCS, reach=print))
    return as_text("".join(reply["blocks"]))


if __name__ == "__main__":
    for number, answer in enumerate(json.loads(Path(sys.argv[1]).read_bytes()), 1):
        listing = (f"{n:2} {line}" for n, line in enumerate(answer["code"].split("\n"), 1))
        print(f"===== {number}. {answer['page']}: {answer['exercise']}", *listing, sep="\n")
        print("----- reply", reply_to(answer), "", sep="\n")
