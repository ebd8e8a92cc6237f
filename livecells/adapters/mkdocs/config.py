"""The plugin's options in mkdocs.yml."""

from mkdocs.config import config_options as options
from mkdocs.config.base import Config


class LiveCellsConfig(Config):  # type: ignore[no-untyped-call]
    package = options.Optional(options.Type(str))
    """The author's own package. It arrives with Python, and the build runs its doctests."""

    extra_packages = options.ListOfItems(options.Type(str), default=[])
    """Other pure-Python packages, by import name. Each is fetched when it is first imported."""

    data_files = options.ListOfItems(options.Type(str), default=[])
    """Files, folders or globs beside mkdocs.yml, which cells open by the same paths."""

    notebook_intro = options.Type(str, default="")
    """Markdown that opens each page's downloadable notebook, such as what to install first."""

    timeout = options.Type((int, float), default=30)
    """The seconds that one cell may take in the build."""
