from collections.abc import Iterator
from contextlib import contextmanager

from livecells.controls.panel import Panel, declare
from livecells.kernel.markup import button


@contextmanager
def folded(label: str = "More") -> Iterator[None]:
    """Puts the controls that are made inside it behind a button, which starts closed.

    >>> from livecells.controls import slider
    >>> with folded("More"):
    ...     seed = slider("random start", 0, 9)
    """
    declare("folded", label, None, button(str(label), "unfold", aria_expanded="false"))
    panel = Panel.active or Panel({})
    outer, panel.fold = panel.fold, str(label).strip()
    try:
        yield
    finally:
        panel.fold = outer
