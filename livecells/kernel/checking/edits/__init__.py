"""Small changes to code. One may mend an answer. Made to a solution, they test the cases."""

from collections.abc import Iterator

from livecells.kernel.checking.edits import calls, operators, statements, terms
from livecells.kernel.checking.edits.code import Code, Edit, everywhere

# The more exactly a kind of edit names a mistake, the earlier it comes.
_SLIPS = (
    statements.lost_results,
    calls.brackets,
    calls.confusions,
    calls.axes,
    operators.products,
    operators.grouping,
    terms.off_by_one,
    operators.lookalikes,
    operators.comparisons,
    statements.indentation,
    statements.passes,
    statements.updates,
    calls.needless,
    terms.positions,
)
# These fit almost anywhere, and so may help by accident.
_GUESSES = (
    operators.order,
    terms.names,
    statements.targets,
    statements.loops,
    terms.signs,
    terms.constants,
    operators.needless,
    statements.needless,
    statements.order,
)


def slips(code: Code) -> Iterator[Edit]:
    """Each edit alone, and then each that fits several places made in all of them."""
    for kind in _SLIPS + _GUESSES:
        edits = [edit for node in code.nodes for edit in kind(node, code)]
        for edit in [*edits, *everywhere(edits)]:
            edit.is_guess = kind in _GUESSES
            yield edit
