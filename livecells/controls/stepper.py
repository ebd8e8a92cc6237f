from livecells.controls.panel import declare, offer_values
from livecells.controls.parts import check_positive, number_or
from livecells.controls.slider import start_of, track
from livecells.kernel.markup import button, tag


def stepper(
    label: str, low: int, high: int, value: int | None = None, *, seconds: float = 0.8
) -> int:
    """A whole number with back, play and forward buttons. Playing takes a step every `seconds`.

    >>> stepper("step", 0, 7)
    0
    """
    value = int(start_of(label, low, high, value))
    check_positive(label, "seconds", seconds)
    buttons = (
        button("", "back", aria_label=f"Back: {label}"),
        button("", "play", aria_label=f"Play: {label}", data_seconds=seconds),
        button("", "forward", aria_label=f"Forward: {label}"),
    )
    transport = tag("span", *buttons, class_="lc-transport")
    rail = track(str(label), int(low), int(high), value, 1)
    moved = declare("stepper", label, value, transport, rail)
    step = round(min(max(number_or(moved, value), low), high))
    offer_values(label, [near for near in (step + 1, step - 1) if low <= near <= high])
    return step
