"""Runs an answer once more, and notes the values that each of its lines makes."""

import ast
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from livecells.kernel.checking.bench import Bench, TooLong, load, quietly, step_limit
from livecells.kernel.checking.cases import Outcome, Printout, read_steps
from livecells.kernel.checking.values import frozen, is_finite, same

_KEPT = 3  # of a line that runs many times: the first passes, and the last
_SEE, _BEGIN = "_livecells_see", "_livecells_begin"


@dataclass(eq=False)
class Watch:
    line: int
    label: str
    role: str  # "parameter", "variable", "part" of an expression, its whole "value", or "return"
    is_repeated: bool = False


@dataclass
class Sightings:
    count: int = 0
    values: list[Any] = field(default_factory=list)


@dataclass
class Trace:
    seen: dict[Watch, Sightings] = field(default_factory=dict)  # in order of first sight
    first_not_finite: tuple[Watch, Any] | None = None

    def note(self, watch: Watch, value: Any) -> None:
        sightings = self.seen.setdefault(watch, Sightings())
        sightings.count += 1
        if watch.role != "part" or sightings.count == 1:
            sightings.values[_KEPT - 1 :] = [frozen(value)]
        if not self.first_not_finite and sightings.count < 100 and not is_finite(frozen(value)):
            self.first_not_finite = watch, frozen(value)


async def trace(bench: Bench, code: str, outcome: Outcome, wanted: list[Outcome]) -> Trace:
    """Of the case itself or, if it only looks at a value, of all that ran before it."""
    tree = (instrument := _Instrument()).visit(ast.parse(code))
    traces = [Trace()]

    def see(number: int, value: Any) -> Any:
        traces[-1].note(instrument.watches[number], value)
        return value

    cases = bench.check["cases"]
    steps = read_steps(cases)
    earlier = steps[: steps.index(outcome.step)]
    script = "\n".join(
        [*(ast.unparse(s.node) for s in earlier), f"_ = {_BEGIN}()", ast.unparse(outcome.step.node)]
    )
    try:
        with quietly(), step_limit(), bench.panel(), redirect_stdout(printout := Printout()):
            names = await bench.fresh_names()
            names.update({_SEE: see, _BEGIN: lambda: traces.append(Trace())})
            await load(ast.fix_missing_locations(tree), names)
            again = (await bench.run_cases(names, printout.getvalue(), wanted, cases=script))[-1]
    except (Exception, SystemExit, TooLong):
        return Trace()
    if type(again.error) is not type(outcome.error) or not same(again.value, outcome.value):
        return Trace()  # chance had a part in it, so these are not the values that failed
    return traces[-1] if traces[-1].seen or outcome.step.call else traces[0]


class _Instrument(ast.NodeTransformer):
    def __init__(self) -> None:
        self.watches: list[Watch] = []
        self._repeats = 0
        self._line = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern | ast.arguments | ast.JoinedStr):
            return node
        if isinstance(node, ast.stmt):
            self._line = node.lineno
        if isinstance(node, ast.BinOp | ast.Call | ast.Compare):
            return self._seen(node, "part")
        repeats = isinstance(
            node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda
        )
        self._repeats += repeats
        visited = super().visit(node)
        self._repeats -= repeats
        return visited

    def _seen(self, node: ast.expr, role: str, label: str = "") -> ast.expr:
        self.watches.append(Watch(self._line, label or ast.unparse(node), role, self._repeats > 0))
        number = ast.Constant(len(self.watches) - 1)
        call = ast.Call(ast.Name(_SEE, ast.Load()), [number, self._inside(node)], [])
        return ast.copy_location(call, node)

    def _inside(self, node: ast.expr) -> Any:
        is_part = isinstance(node, ast.BinOp | ast.Call | ast.Compare)
        return self.generic_visit(node) if is_part else self.visit(node)

    def _noted(self, target: ast.expr, role: str = "variable") -> list[ast.stmt]:
        while isinstance(target, ast.Subscript | ast.Starred):
            target = target.value
        if isinstance(target, ast.Tuple | ast.List):
            return [note for part in target.elts for note in self._noted(part, role)]
        if not isinstance(getattr(target, "value", target), ast.Name):
            return []
        name = ast.parse(ast.unparse(target), mode="eval").body
        return [ast.Expr(self._seen(name, role))]

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = self.generic_visit(ast.Module(statements, [])).body  # type: ignore[attr-defined]
        return block

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        names = (ast.Name(parameter.arg) for parameter in node.args.args if parameter.arg != "self")
        notes = [note for name in names for note in self._noted(name, "parameter")]
        node.body = notes + self._block(node.body)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        node.value = self._inside(node.value)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return [node, *(note for target in targets for note in self._noted(target))]

    visit_AugAssign = visit_AnnAssign = visit_Assign

    def visit_For(self, node: ast.For) -> ast.AST:
        self._repeats += 1
        node.body = self._noted(node.target) + self._block(node.body)
        self._repeats -= 1
        node.orelse = self._block(node.orelse)
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        self._repeats += isinstance(node, ast.While)
        node.test = self._seen(node.test, "value")
        node.body, node.orelse = self._block(node.body), self._block(node.orelse)
        self._repeats -= isinstance(node, ast.While)
        return node

    visit_While = visit_If

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = self._seen(node.value or ast.Constant(None), "return")
        return node

    def visit_Expr(self, node: ast.Expr) -> list[ast.stmt]:
        match node.value:
            case ast.Constant() | ast.Call(ast.Name("print")):
                return [node]
            case ast.Call(ast.Attribute(owner, "append" | "extend" | "insert" | "add" | "sort")):
                return [node, *self._noted(owner)]
        node.value = self._seen(node.value, "value")
        return [node]
