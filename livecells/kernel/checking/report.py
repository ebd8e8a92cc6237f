"""Shows one case: what was tried, what came of it, and each line's values."""

import ast
from collections.abc import Iterator
from difflib import ndiff

import numpy as np

from livecells.kernel.checking.cases import Outcome, lines_of, read_steps
from livecells.kernel.checking.tracing import Sightings, Trace, Watch
from livecells.kernel.checking.values import is_plain, parts_of, same
from livecells.kernel.checking.writing import digits_to_tell, write
from livecells.kernel.errors import line_of
from livecells.kernel.markup import escape, shorten, tag, terminal_text

_MAX_LINES = 40
_MAX_PARTS = 4


def table(rows: dict[str, str]) -> str:
    return tag("dl", *(tag("dt", k) + tag("dd", v) for k, v in rows.items() if v), class_="lc-case")


def tried(wanted: Outcome, cases: str) -> str:
    """The case in the function's own terms: `f(x)`, and then what `x` is."""
    call, inputs, source = wanted.step.call, wanted.variables, wanted.step.source
    shown = dict(zip(wanted.parameters, wanted.arguments, strict=False))
    if call and shown and is_plain(shown) and not call.keywords and (inputs or len(source) > 30):
        source, inputs = f"{ast.unparse(call.func)}({', '.join(shown)})", shown
    lines = [*_history(wanted, cases), source]
    return _pre(escape("\n".join(lines))) + "".join(_value(v, name=k) for k, v in inputs.items())


def _history(wanted: Outcome, cases: str) -> list[str]:
    """The earlier steps that made, or may have changed, the objects that this case uses."""
    steps = read_steps(cases)
    earlier = steps[: steps.index(wanted.step)]
    made = {name for step in earlier for name in step.assigned}
    objects = made.intersection(wanted.step.names)
    if wanted.step.call:
        objects -= wanted.variables.keys()
    return [step.source for step in earlier if objects.intersection(step.names)][-8:]


def result(found: Outcome, wanted: Outcome | None = None) -> str:
    if found.error:
        line = line_of(found.error)
        text = f"{type(found.error).__name__}{f', on line {line}' if line else ''}: {found.error}"
        return tag("pre", escape(shorten(text, 300)), class_="lc-wrapped")
    if wanted is None or wanted.error:
        return _value(found.value)
    return _value(found.value, wanted.value, digits_to_tell(found.value, wanted.value))


def printout(text: str) -> str:
    lines = lines_of(text)
    kept = lines if len(lines) <= 12 else [*lines[:8], "…", *lines[-3:]]
    return (
        tag("pre", terminal_text(shorten("\n".join(kept), 1000)), class_="lc-wrapped")
        if text
        else ""
    )


def comparison(found: Outcome, wanted: Outcome, cases: str) -> str:
    rows = {"Tried": tried(wanted, cases), "Found": result(found, wanted)}
    fault = found.fault(wanted)
    if wanted.step.raises:
        rows["Wanted"] = _pre(f"raises {wanted.step.raises}")
    elif fault == "printed":
        rows["Found"], rows["Wanted"] = (
            printout(found.printed or "(nothing)"),
            printout(wanted.printed),
        )
        return table(rows)
    elif fault == "argument":
        names = wanted.parameters or [""] * len(wanted.arguments)
        changes = zip(names, found.afterwards, wanted.afterwards, strict=False)
        name, ours, theirs = next(c for c in changes if not same(c[1], c[2]))
        digits = digits_to_tell(ours, theirs)
        rows["Found"], rows["Wanted"] = (
            _value(ours, theirs, digits, name=name),
            _value(theirs, ..., digits, name=name),
        )
    elif fault != "property":
        rows["Wanted"] = _value(wanted.value, ..., digits_to_tell(found.value, wanted.value))
    return table(rows | {"Printed": printout(found.printed)})


def change(old: str, new: str) -> str:
    """Both are laid out afresh, so that only what matters differs."""
    before, after = (ast.unparse(ast.parse(code)).split("\n") for code in (old, new))
    changed = [
        line
        for line in ndiff(before, after)
        if line[0] in "+-" and line[2:].strip() not in ("", "pass")
    ]
    margin = min((len(line[2:]) - len(line[2:].lstrip()) for line in changed), default=0)
    rows = (tag("ins" if line[0] == "+" else "del", escape(line[2 + margin :])) for line in changed)
    return _fold("Show a change that passes", tag("div", *rows, class_="lc-change"))


def inside(code: str, trace: Trace, outcome: Outcome, marked: int | None, *, is_open: bool) -> str:
    """The lines that ran, each with its values."""
    notes: dict[int, list[str]] = {}
    parts: dict[int, int] = {}
    known = outcome.inputs
    for watch, sightings in trace.seen.items():
        lines = notes.setdefault(watch.line, [])
        if watch.role == "part":
            parts[watch.line] = parts.get(watch.line, 0) + 1
            if watch.is_repeated or sightings.count > 1 or parts[watch.line] > _MAX_PARTS:
                continue
        is_given = watch.role == "parameter" and sightings.count == 1 and watch.label in known
        if not (is_given and same(sightings.values[0], known[watch.label])):
            lines += _note(watch, sightings)
    if not any(notes.values()):
        return ""
    source = code.split("\n")
    rows = [
        tag(
            "li",
            tag("span", str(number), class_="lc-line-number"),
            tag("pre", escape(source[number - 1]), class_="lc-source"),
            tag("div", *notes.get(number, ()), class_="lc-values"),
            class_="lc-marked" if number == marked else None,
        )
        for number in _lines_to_show(code, {*notes, *filter(None, [marked])})[:_MAX_LINES]
        if source[number - 1].strip()
    ]
    return _fold("Inside your code", tag("ol", *rows, class_="lc-trace"), open=is_open)


def _lines_to_show(code: str, active: set[int]) -> list[int]:
    shown = set(active)
    for statement in ast.parse(code).body:
        for part in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
            span = range(part.lineno, (part.end_lineno or part.lineno) + 1)
            shown.update(span if active.intersection(span) else ())
    return sorted(shown)


def _note(watch: Watch, sightings: Sightings) -> Iterator[str]:
    values, count = sightings.values, sightings.count
    label = shorten(watch.label, 60)
    opening = {"return": "returns", "variable": f"{label} =", "parameter": f"{label} ="}
    head = tag("span", escape(opening.get(watch.role, f"{label} is")), class_="lc-label")
    kind = "lc-part" if watch.role == "part" else None
    skipped = count > len(values)
    if all(parts_of(value) is None for value in values):
        texts = [write(value) for value in values]
        texts[-1:-1] = ["…"] * skipped
        times = tag("span", f"{count:,} times", class_="lc-shape") if skipped else ""
        yield tag("div", head, _pre(" → ".join(texts)), times, class_=kind)
        return
    for number, value in zip([*range(1, len(values)), count], values, strict=True):
        when = tag("span", f"pass {number:,}", class_="lc-shape") if count > 1 else ""
        yield tag("div", head, _pre(write(value)), _shape(value), when, class_=kind)


def _value(value: object, wanted: object = ..., digits: int = 4, *, name: str = "") -> str:
    text = write(value, wanted, digits, name)
    return tag("div", _pre(text), _shape(value))


def _shape(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return tag("span", f"shape {value.shape}", class_="lc-shape")
    return ""


def _pre(html: str) -> str:
    return tag("pre", html)


def _fold(summary: str, body: str, **attributes: object) -> str:
    return tag("details", tag("summary", summary), body, class_="lc-more", **attributes)
