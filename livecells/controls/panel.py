"""Where controls meet the run that they belong to."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from zlib import crc32

from livecells.kernel.markup import as_json, tag

MAX_CONTROLS = 100

# What each single tap on a control would set, by label. The build stores pictures for these.
Taps = Callable[["Panel"], Iterable[dict[str, Any]]]


class Panel:
    """The values that the reader has set, and the controls that one run declares."""

    active: "Panel | None" = None

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.controls: dict[str, tuple[str, str]] = {}  # by label: a fingerprint, and the HTML
        self.defaults: dict[str, Any] = {}
        self.kinds: dict[str, str] = {}
        self.tappable: list[Taps] = []
        self.wanted: dict[str, str] = {}  # labels that must exist, and what sets each
        self.fold: str | None = None  # the label of the fold that new controls go behind

    def __enter__(self) -> "Panel":
        self._outer, Panel.active = Panel.active, self
        return self

    def __exit__(self, *_: object) -> None:
        Panel.active = self._outer

    def check(self) -> None:
        for label in sorted(self.wanted.keys() - self.controls.keys()):
            raise ValueError(f"{self.wanted[label]} set {label!r}, but no control has that label")

    def rendered(self) -> list[tuple[str, str]]:
        return list(self.controls.values())

    def value(self, label: str) -> Any:
        return self.values.get(label, self.defaults[label])

    def taps(self) -> Iterator[dict[str, Any]]:
        for taps in self.tappable:
            yield from taps(self)


def declare(kind: str, label: str, default: Any, *body: str) -> Any:
    """Add a control, as HTML at its default. Gives the reader's value unchecked, or the default."""
    panel = Panel.active
    if panel is None:
        return default
    label = str(label).strip()
    if label in panel.controls:
        raise ValueError(f"two controls are labelled {label!r}; give each its own label")
    if len(panel.controls) == MAX_CONTROLS:
        raise ValueError(f"a cell can have at most {MAX_CONTROLS} controls")
    marks = {"data_control": kind, "data_label": label, "data_default": as_json(default)}
    marks |= {} if panel.fold is None else {"data_fold": panel.fold}
    fingerprint = f"{crc32(repr((marks, body)).encode()):x}"
    html = tag("div", *body, class_="lc-control", data_fingerprint=fingerprint, **marks)
    panel.controls[label] = fingerprint, html
    panel.defaults[label], panel.kinds[label] = default, kind
    return panel.value(label)


def offer(taps: Taps) -> None:
    if Panel.active:
        Panel.active.tappable.append(taps)


def offer_values(label: str, values: Iterable[Any]) -> None:
    offer(lambda _: ({str(label).strip(): value} for value in values))
