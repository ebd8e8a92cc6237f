"""The checks and the pieces of HTML that several kinds of control share."""

import math

from livecells.kernel.markup import escape, start_tag, tag

# Where the page says what came of using a control.
REMARK = tag("span", class_="lc-remark", aria_live="polite")


def check_positive(label: str, name: str, number: float) -> None:
    if not 0 < number < math.inf:
        raise ValueError(f"the {name} of {label!r} must be above 0, not {number}")


def finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"a control can hold only finite numbers, not {number}")
    return float(number)


def number_or(value: object, fallback: float) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return value
    return fallback


def name_of(option: object) -> str:
    return str(getattr(option, "__name__", option))


def caption(label: str) -> str:
    return tag("span", escape(str(label)), class_="lc-label")


def group(label: str, *children: str) -> str:
    return tag("div", caption(label), *children, role="group", aria_label=label, class_="lc-group")


def number_field(label: str, value: float, step: float, *, signed: bool = True) -> str:
    # Not type=number, which silently reads "0,5" as 5 in an English browser.
    return start_tag(
        "input",
        type="text",
        role="spinbutton",
        inputmode=None if signed else "decimal",  # a phone's number pad may have no minus
        value=f"{value:.12g}",
        aria_valuenow=value,
        aria_label=label,
        data_step=step,
        autocapitalize="off",
        spellcheck="false",
    )
