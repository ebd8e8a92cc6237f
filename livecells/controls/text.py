from livecells.controls.panel import declare
from livecells.controls.parts import REMARK, caption, check_positive
from livecells.kernel.markup import escape, tag


def text(label: str, value: str = "", limit: int = 1000) -> str:
    """A field to type in. Only its first `limit` characters are returned, and it then says so.

    >>> text("name", "Ada")
    'Ada'
    """
    check_positive(label, "limit", limit)
    value = str(value)
    field = tag(
        "textarea",
        "\n" + escape(value),  # HTML drops a first line break
        rows=2,
        aria_label=label,
        data_limit=int(limit),
        autocapitalize="off",
        spellcheck="false",
        translate="no",
    )
    moved = declare("text", label, value, tag("label", caption(label), field), REMARK)
    return (moved if isinstance(moved, str) else value)[: int(limit)]
