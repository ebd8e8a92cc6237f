"""Slips in whole lines."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from textwrap import dedent, indent

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.edits.code import Code, Edit, Splice, called
from livecells.kernel.checking.edits.operators import SIGNS

_LOOPS = (ast.For, ast.While)
_IN_PLACE = ("append", "extend", "insert", "sort", "reverse")


def lost_results(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Expr(ast.Call(args=[*_, shown]) as call) if called(call) == "print":
            why = "Line $line prints the result. Use `return`, so that the caller gets it."
            yield code.replace(node, f"return {code.of(shown)}", why)
        case ast.Return(ast.Call(args=[*_, shown]) as call) if called(call) == "print":
            why = "Line $line returns what `print` gives, which is `None`. Return the value itself."
            yield code.replace(call, code.of(shown), why)
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            why = f"Line $line works out {quote(value)}, but doesn't `return` it."
            yield code.replace(node, f"return {code.of(value)}", why)
            for name in code.variables(node):
                why = (
                    f"Line $line works out {quote(value)}, then throws it away: `{name}` doesn't "
                    f"change. Keep the result, with `{name} = …`."
                )
                yield code.replace(node, f"{name} = {code.of(value)}", why)
        case ast.Assign([ast.Name(name)], ast.Call() as call) if called(call) in _IN_PLACE:
            why = (
                f"On line $line, `{called(call)}` changes the list in place and gives back `None`, "
                f"which then goes into `{name}`. Leave out `{name} =`."
            )
            yield code.replace(node, code.of(call), why)
        case ast.Return(ast.BinOp() | ast.Call() | ast.Constant() | ast.List() as value):
            for name in sorted(code.unread & set(code.variables(node))):
                why = f"Line $line returns $old. It should return `{name}`, which nothing uses yet."
                yield code.replace(value, name, why)
        case ast.Return(None):
            for name in reversed(code.variables(node)):
                why = f"The `return` on line $line gives nothing back. Write `return {name}`."
                yield code.replace(node, f"return {name}", why)
        case ast.FunctionDef(name=function, body=[*_, last]) if not isinstance(last, ast.Return):
            end = code.lines_of(last).end
            if (
                isinstance(last, ast.If)
                and isinstance(last.body[-1], ast.Return)
                and not last.orelse
            ):
                for fallback in ("0", *code.variables(last)):
                    why = (
                        f"When {quote(last.test)} on line $line is false, `{function}` ends with "
                        f"no `return`, and so gives `None`. It should return `{fallback}` then."
                    )
                    line = f"\n{_margin(last, code)}return {fallback}"
                    yield Edit(why, last, [Splice(end, end, line)], may_lead=False)
            for name in reversed(code.variables(last)):
                why = (
                    f"`{function}` reaches its end without returning `{name}`. Add `return {name}`."
                )
                line = f"\n{_margin(last, code)}return {name}"
                yield Edit(why, last, [Splice(end, end, line)], may_lead=False)


def indentation(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not isinstance(node, ast.For | ast.While | ast.If):
        return
    block = "loop" if isinstance(node, _LOOPS) else "`if`"
    first, last = node.body[0], node.body[-1]
    if last is not first and not node.orelse:
        effect = (
            "ends the function on the first pass"
            if isinstance(last, ast.Return)
            else "runs on every pass"
        )
        so = f", so it {effect}" if block == "loop" else ""
        why = f"Line $line is inside the {block}{so}. Indent it less, to run it afterwards."
        yield Edit(why, last, [_indented(last, _margin(node, code), code)])
    if after := _next(node, code):
        why = f"Line $line is outside the {block} above it. Indent it, so that it is inside."
        yield Edit(why, after, [_indented(after, _margin(first, code), code)])
    if block == "loop" and isinstance(first, ast.Assign) and first is not last:
        why = "Line $line is inside the loop, so $old starts afresh on every pass. Move it above."
        start = code.lines_of(node).start
        moved = _indented(first, _margin(node, code), code)
        splices = [Splice(start, start, moved.text + "\n"), replace(moved, text="")]
        yield Edit(why, first, splices, may_lead=False)


def passes(node: ast.AST, code: Code) -> Iterator[Edit]:
    """What has to happen on every pass of a loop, and what only once."""
    if not isinstance(node, ast.For):
        return
    inside, outside = _margin(node.body[0], code), _margin(node, code)
    start, end = code.lines_of(node.body[0]).start, code.lines_of(node).end
    for line in getattr(code.parents[node], "body", []):
        if isinstance(line, ast.Assign) and line.lineno < node.lineno:
            name = ast.unparse(line.targets[0])
            why = (
                f"Line $line sets `{name}` only once, so each pass of the loop on line "
                f"{node.lineno} goes on from the pass before. Move it into the loop."
            )
            moved = _indented(line, inside, code)
            splices = [replace(moved, text=""), Splice(start, start, f"{moved.text}\n")]
            yield Edit(why, line, splices, may_lead=False)
            for other in code.variables(node):
                why = (
                    f"`{name}` keeps its first value on every pass of the loop on line $line. "
                    f"Move it on at the end of each pass: `{name} = {other}`."
                )
                if not any(isinstance(n, ast.Name) and n.id == name for n in _stored(node)):
                    update = Splice(end, end, f"\n{inside}{name} = {other}")
                    yield Edit(why, node, [update], may_lead=False)
    for part in ast.walk(node):
        match part:
            case ast.AugAssign(
                total, ast.Add(), ast.BinOp(rest, ast.Add(), term) as whole
            ) | ast.Assign([total], ast.BinOp(rest, ast.Add(), term) as whole):
                why = f"Line $line adds {quote(term)} inside the loop. Add it once, afterwards."
                edit = code.replace(whole, code.of(rest), why)
                once = f"\n{outside}{ast.unparse(total)} += {code.of(term)}"
                yield replace(edit, splices=[Splice(end, end, once), *edit.splices], may_lead=False)


def _stored(node: ast.AST) -> Iterator[ast.AST]:
    return (part for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store))


def updates(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Assign([ast.Name(id=name)], value):
            why = f"Line $line replaces what `{name}` held. To add to it, use `+=`."
            yield code.replace(node, f"{name} += {code.of(value)}", why)
        case ast.AugAssign(target, op, value) if old := SIGNS.get(type(op)):
            name, new = ast.unparse(target), code.of(value)
            why = (
                f"On line $line, `{old}=` changes `{name}` in place. Make a new value instead: "
                f"`{name} = {name} {old} …`."
            )
            yield code.replace(node, f"{name} = {name} {old} {new}", why)
            for sign in ("", "+", "-", "*"):
                yield code.replace(
                    node, f"{name} {sign}= {new}", f"On line $line, `{old}=` should be `{sign}=`."
                )


def targets(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Assign([ast.Name(id=name)], value) if not isinstance(value, ast.Constant):
            for other in code.variables(node):
                why = f"Line $line puts its result in `{name}`. It has to go in `{other}`."
                yield code.replace(node, f"{other} = {code.of(value)}", why)


def loops(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.For(first, firsts, [ast.For(second, seconds) as inner]):
            why = (
                f"The two loops that start on line $line pair each item of {quote(firsts)} with "
                f"every item of {quote(seconds)}. To pair only those that match, "
                "use one loop with `zip`."
            )
            header = (
                f"for {code.of(first)}, {code.of(second)} in zip({code.of(firsts)}, "
                f"{code.of(seconds)}):"
            )
            body = "\n".join(code.lines_of(statement).text for statement in inner.body)
            edit = code.replace(node, f"{header}\n{body}", why)
            yield replace(edit, may_lead=False)
    if isinstance(node, ast.For):
        for name in code.variables(node):
            why = (
                f"Inside the loop on line $line, `{name}` is used whole. Each pass "
                f"needs only its own item: go through both together, with $new."
            )
            edit = code.replace(node.iter, f"zip({code.of(node.iter)}, {name})", why)
            edit.splices.append(Splice(*code.span(node.target), f"{code.of(node.target)}, {name}"))
            yield edit
    if isinstance(node, ast.For) and not isinstance(items := node.iter, ast.Call | ast.Tuple):
        for form, why in (
            ("{}[1:]", "The loop on line $line should skip the first item of $old."),
            ("{}[:-1]", "The loop on line $line should leave out the last item of $old."),
            (
                "{}.T",
                "The loop on line $line goes through the rows of $old. It needs the columns, $new.",
            ),
            (
                "range(len({}))",
                "The loop on line $line gets the items of $old. It needs their positions: $new.",
            ),
            ("range({})", "On line $line, $old is a count. To loop that many times, use $new."),
        ):
            yield code.replace(items, form.format(code.of(items)), why)


def needless(node: ast.AST, code: Code) -> Iterator[Edit]:
    function = code.function_of(node)
    parameters = [parameter.arg for parameter in function.args.args] if function else []
    match node:
        case ast.Assign([ast.Name(id=name)]) if name in parameters:
            why = (
                f"Line $line overwrites `{name}`, which the caller has already given. Take it out."
            )
            yield code.replace(node, "pass", why)
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Return() | ast.If() | ast.Break():
            why = "Line $line, $old, spoils the result. Take it out."
            yield replace(code.replace(node, "pass", why), may_lead=False)


def order(node: ast.AST, code: Code) -> Iterator[Edit]:
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and (after := _next(node, code)):
        ours, theirs = code.lines_of(node), code.lines_of(after)
        why = f"Line $line comes too early. Line {after.lineno} has to run first."
        splices = [replace(ours, text=theirs.text), replace(theirs, text=ours.text)]
        yield Edit(why, node, splices, may_lead=False)


def _next(statement: ast.stmt, code: Code) -> ast.stmt | None:
    body: list[ast.stmt] = getattr(code.parents[statement], "body", [])
    return body[body.index(statement) + 1] if statement in body[:-1] else None


def _margin(statement: ast.stmt, code: Code) -> str:
    line = code.lines[statement.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _indented(statement: ast.stmt, margin: str, code: Code) -> Splice:
    lines = code.lines_of(statement)
    return replace(lines, text=indent(dedent(lines.text), margin))
