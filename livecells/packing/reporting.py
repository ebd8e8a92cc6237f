"""How the build speaks to its author."""

import logging

log = logging.getLogger("mkdocs.plugins.livecells")  # under this name, MkDocs prints it


class BuildError(Exception):
    """The build can't go on. The message says why, so it is shown with no traceback."""


class PackingError(BuildError):
    """The runtime can't be packed."""
