"""What an author can set in mkdocs.yml."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from livecells.packing.reporting import BuildError


@dataclass
class Options:
    package: str = ""  # arrives with Python, and the build runs its doctests
    extra_packages: list[str] = field(default_factory=list)  # each fetched when first imported
    data_files: list[str] = field(default_factory=list)
    notebook_intro: str = ""
    timeout: float = 30.0
    moved: dict[str, str] = field(default_factory=dict)


def read_options(given: Mapping[str, object]) -> Options:
    options = Options()
    for name, value in given.items():
        if name not in vars(options):
            raise BuildError(f"livecells has no option `{name}`, only {', '.join(vars(options))}")
        if value is None:
            continue
        kind = type(getattr(options, name))
        fits = isinstance(value, (int, float) if kind is float else kind)
        if not fits or (isinstance(value, list) and not all(isinstance(x, str) for x in value)):
            wanted = {str: "text", list: "a list of names", float: "a number"}.get(kind, "a table")
            raise BuildError(f"the livecells option `{name}` must be {wanted}, not {value!r}")
        setattr(options, name, value)
    return options
