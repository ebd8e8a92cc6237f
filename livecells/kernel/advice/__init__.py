"""Says in plain words what an exception means. Each rule speaks only when it is sure."""

from collections.abc import Sequence

from livecells.kernel.advice import arrays, limits, names, syntax, types
from livecells.kernel.advice.fault import Fault
from livecells.kernel.messages import Request

_RULES = (*limits.RULES, *syntax.RULES, *arrays.RULES, *names.RULES, *types.RULES)


def advise(error: BaseException, request: Request, packages: Sequence[str] = ()) -> str | None:
    try:
        fault = Fault(error, request, packages)
        return next(filter(None, (rule(fault) for rule in _RULES)), None)
    except Exception:  # the reader's own exception, or values, may break whatever reads them
        return None
