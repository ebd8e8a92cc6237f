"""Kepler's third law, for bodies that go round the Sun."""


def year_length(distance: float) -> float:
    """The Earth years that one orbit takes, at `distance` times the Earth's from the Sun.

    >>> year_length(4)
    8.0
    """
    if distance <= 0:
        raise ValueError(f"a distance must be above 0, not {distance}")
    return float(distance**1.5)
