"""The HTML of each control, at its default. The page then puts the reader's values in."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from livecells.controls.panel import Control
from livecells.kernel.markup import as_json, button, escape, start_tag, tag

_MAX_RADIOS = 4


def render_control(control: Control) -> tuple[str, str]:
    """A fingerprint and the HTML. The page keeps an element while its fingerprint holds."""
    body = _BODIES[control.kind](control.label, control.default, **control.settings)
    default = as_json(control.default)
    fingerprint = f"{crc32((body + default).encode(errors='replace')):x}"
    return fingerprint, tag(
        "div",
        body,
        class_="lc-control",
        data_control=control.kind,
        data_label=control.label,
        data_default=default,
        data_fingerprint=fingerprint,
    )


def _caption(label: str) -> str:
    return tag("span", escape(label), class_="lc-label")


def _group(label: str, *children: str) -> str:
    return tag("div", _caption(label), *children, role="group", aria_label=label, class_="lc-group")


def _number(label: str, value: float, step: float, *, signed: bool = True) -> str:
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


def _slider(label: str, value: float, low: float, high: float, step: float) -> str:
    track = start_tag("input", type="range", min=low, max=high, step=step, value=value)
    field = _number(f"Value of {label}", value, step, signed=low < 0)
    return tag("label", _caption(label), track) + field


def _stepper(label: str, value: int, low: int, high: int, seconds: float) -> str:
    buttons = (
        button("", "back", aria_label=f"Back: {label}"),
        button("", "play", aria_label=f"Play: {label}", data_seconds=seconds),
        button("", "forward", aria_label=f"Forward: {label}"),
    )
    return _slider(label, value, low, high, 1) + tag("span", *buttons, class_="lc-transport")


def _choice(label: str, value: str, options: list[str]) -> str:
    if len(options) > _MAX_RADIOS:
        items = (tag("option", escape(o), value=o, selected=o == value) for o in options)
        return tag("label", _caption(label), tag("select", *items, aria_label=label))
    radios = (
        tag(
            "label",
            start_tag("input", type="radio", name=f"choice {label}", value=o, checked=o == value),
            escape(o),
            class_="lc-chip",
        )
        for o in options
    )
    return _group(label, *radios)


def _toggle(label: str, value: bool) -> str:
    return tag("label", start_tag("input", type="checkbox", checked=value), _caption(label))


def _matrix(label: str, value: list[float], width: int, step: float) -> str:
    fields = (
        _number(f"{label}, row {i // width + 1}, column {i % width + 1}", number, step)
        for i, number in enumerate(value)
    )
    return _group(label, tag("div", *fields, class_="lc-grid", style=f"--columns:{width}"))


def _presets(label: str, _value: None, settings: dict[str, Any]) -> str:
    buttons = (
        button(name, "preset", class_="lc-chip", data_values=as_json(values))
        for name, values in settings.items()
    )
    return _group(label, *buttons)


def _pad(label: str, value: list[list[tuple[float, float]]]) -> str:
    keys = "Arrow keys move the pen. Space lowers and lifts it. Delete clears."
    path = "".join(f"M{' '.join(f'{x} {y}' for x, y in stroke)}h0" for stroke in value if stroke)
    sheet = tag("svg", tag("path", d=path), tag("circle"), viewBox="0 0 1 1", aria_hidden="true")
    surface = tag(
        "div", sheet, class_="lc-pad", role="application", tabindex=0, aria_label=f"{label}. {keys}"
    )
    return _group(label, surface, button("Clear", "clear"), tag("span", keys, class_="lc-keys"))


def _download(label: str, _value: None, filename: str, text: str) -> str:
    return button(label, "download", data_filename=filename, data_text=as_json(text))


_BODIES: dict[str, Callable[..., str]] = {
    "slider": _slider,
    "stepper": _stepper,
    "choice": _choice,
    "toggle": _toggle,
    "matrix": _matrix,
    "presets": _presets,
    "pad": _pad,
    "download": _download,
}
