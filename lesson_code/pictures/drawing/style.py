"""Colours, pens and type. A page may set each colour as a CSS variable. Fallbacks suit white."""

from functools import cache

# Sizes of type: labels, arithmetic, titles and the answer. Nothing is smaller than TEXT.
TEXT, BODY, TITLE, LARGE = 12, 13.5, 14, 20
LINE = 17

INK = "currentColor"
MUTED = "var(--picture-muted,#586174)"
PAPER = "var(--picture-paper,#fff)"
POSITIVE = "var(--picture-blue,#1a5fc4)"
NEGATIVE = "var(--picture-orange,#b04500)"
FOCUS = "var(--picture-purple,#7a3bc2)"
TOUCH = "var(--picture-touch,#0d6a68)"  # only for what can be pressed or dragged
SERIES = (POSITIVE, NEGATIVE, "var(--picture-green,#00735c)", FOCUS, MUTED)
# Colour never carries a meaning alone: each series has its own dashes too.
DASHES = ("none", "7 4", "1 4", "9 4 1 4", "3 4")
# Mid-tones of SERIES that suit light and dark paper, for tints and for PNGs, which have no CSS.
SERIES_RGB = ((56, 132, 245), (242, 128, 42), (22, 176, 138), (164, 104, 238), (130, 138, 154))

ROOT = (
    "color:var(--picture-ink,#1b2230);background:var(--picture-backdrop,#fff);"
    "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;"
    "font-variant-numeric:tabular-nums;max-width:100%;height:auto"
)


@cache
def fill(colour: str, opacity: float = 1) -> str:
    """The style of a filled shape."""
    return f"fill:{colour};fill-opacity:{opacity:g}"


@cache
def pen(colour: str, width: float = 1, opacity: float = 1, dashes: str = "none") -> str:
    """The style of a line."""
    return (
        f"fill:none;stroke:{colour};stroke-width:{width:g};"
        f"stroke-opacity:{opacity:g};stroke-dasharray:{dashes}"
    )


CARD = fill(INK, 0.04)
GRID = pen(INK, 1, 0.09)
BORDER = pen(INK, 1, 0.24)
AXIS = pen(INK, 1, 0.5)
DEAD = pen(INK, 1.3, 0.8, "3 3")
PRESSABLE = pen(TOUCH, 1.4, 0.85)
CHOSEN = pen(FOCUS, 2.6)


@cache
def spot(colour: str) -> str:
    """The style of a small mark, with a rim of paper that parts it from what is behind."""
    return f"fill:{colour};stroke:{PAPER};stroke-width:2;paint-order:stroke"


def series_colour(i: int) -> str:
    """The colour of the i-th series."""
    return SERIES[i % len(SERIES)]


def sign_colour(value: float) -> str:
    """Blue above zero, orange below it."""
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else MUTED


def strength(value: float, largest: float) -> float:
    """The size of a value beside the largest, from 0 to 1, in steps so that styles are shared."""
    share = abs(value) / largest
    return 1 if share > 1 else round(share * 10) / 10 if share > 0 else 0


def glow(value: float, largest: float, brightest: float = 0.48) -> str:
    """A fill that brightens with the size of a value. By default, ink stays legible on it."""
    if not abs(value) > 0:
        return CARD
    colour = f"rgb{SERIES_RGB[0 if value > 0 else 1]}"
    return fill(colour, 0.12 + (brightest - 0.12) * strength(value, largest))


def beads(weight: float) -> str:
    """Dots along a connection that carries a signal. A page may set them moving."""
    return (
        pen(sign_colour(weight), 6, 1, "0 22")
        + ";stroke-dashoffset:11;animation:var(--picture-flow,none)"
    )


def edge(weight: float, largest: float, opacity: float) -> str:
    """A connection: thicker for a larger weight, and dashed for a negative one."""
    width = 0.7 + 2.1 * strength(weight, largest)
    return pen(sign_colour(weight), width, opacity, "3 4.5" if weight < 0 else "none")
