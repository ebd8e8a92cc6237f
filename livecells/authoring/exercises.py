"""Reads an exercise's sections into what the kernel needs to check an answer."""

import ast
from collections.abc import Iterator, Mapping

from livecells.authoring.blocks import Block, Section
from livecells.kernel.checking.exercise import Check, Remark
from livecells.kernel.program import awaits


def read_exercise(exercise: Block, seen: Mapping[str, Block]) -> Check:
    """`seen` holds the page's earlier cells, by id."""
    cases = exercise.only("check")
    if not any(isinstance(statement, ast.Expr) for statement in _parse(exercise, cases)):
        raise exercise.error("this has no case: add a line such as `f(2)`", cases.offset)
    for section in exercise.named("property", "assume"):
        if [type(statement) for statement in _parse(exercise, section)] != [ast.Expr]:
            raise exercise.error(f"`--- {section.name}` holds one expression", section.offset)

    check = Check(
        starter=exercise.text,
        cases=cases.text,
        solution=exercise.only("solution").text,
        wrong=_remarks(exercise, "wrong"),
    )
    if properties := _remarks(exercise, "property"):
        check["properties"] = properties
    if exercise.named("assume"):
        check["assume"] = exercise.only("assume").text
    if given := "\n".join(dict.fromkeys(_solutions_used(exercise, seen))):
        check["given"] = given
    code = (section.text for section in exercise.named("check", "solution", "wrong"))
    if any(map(awaits, [given, *code])):
        check["awaits"] = True
    return check


def _parse(exercise: Block, section: Section) -> list[ast.stmt]:
    try:
        return ast.parse(section.text).body
    except SyntaxError as error:
        line = section.offset + (error.lineno or 0)
        raise exercise.error(f"SyntaxError: {error.msg}", line) from None


def _remarks(exercise: Block, name: str) -> list[Remark]:
    return [Remark(code=section.text, message=section.heading) for section in exercise.named(name)]


def _solutions_used(exercise: Block, seen: Mapping[str, Block]) -> Iterator[str]:
    for name in filter(None, map(str.strip, exercise.options.get("uses", "").split(","))):
        if name == exercise.id or name not in seen or seen[name].kind != "exercise":
            raise exercise.error(f"it uses `{name}`, which is no earlier exercise on this page")
        yield from _solutions_used(seen[name], seen)
        yield seen[name].only("solution").text
