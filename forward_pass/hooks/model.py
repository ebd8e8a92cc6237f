"""Provides the language model's weights. Without them, its page keeps what needs none."""

import logging
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority

from forward_pass.model.fetching import provide_model

log = logging.getLogger("mkdocs.hooks.model")

_NEEDS_MODEL = re.compile(r"^<!-- model -->$.*?^<!-- /model -->$", re.MULTILINE | re.DOTALL)
_NOTICE = """
!!! warning "This copy of the lesson has no model"
    The model's files could not be had when this site was built, so its demos are left out. The
    exercises and questions below still work. Whoever hosts the site can
    [add the model](manual/hosting.md#the-language-model).
"""

_has_model = False


@event_priority(100)  # before livecells reads the package's files
def on_config(config: MkDocsConfig) -> None:
    global _has_model
    _has_model = provide_model(Path(config.config_file_path).parent, log.info)


def on_page_markdown(markdown: str, **_: object) -> str:
    if _has_model:
        return markdown
    return _NEEDS_MODEL.sub("", _NEEDS_MODEL.sub(_NOTICE, markdown, count=1))
