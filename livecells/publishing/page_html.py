"""What a page needs besides its cells: scripts in its head, and the reader's tools at its end."""

import re

from livecells.authoring.extension import LivePage
from livecells.kernel.markup import as_json, button, tag
from livecells.publishing.offline import SERVICE_WORKER
from livecells.publishing.runtime import HostedRuntime

# Each page's address, with the ids of its exercises and questions.
PAGE_LIST = "livecells-pages.json"


def head(page: LivePage, root: str, runtime: HostedRuntime, *, offline: bool) -> str:
    """`root` leads from the page to the site's folder. Inline, so as not to block painting."""
    settings = {
        "root": root,
        "script": runtime.page_script,
        "worker": runtime.worker,
        "pages": PAGE_LIST,
        "serviceWorker": SERVICE_WORKER if offline else None,
        "needs": "python" if page.has_cells else "script" if page.tasks else "nothing",
    }
    styles = runtime.script("site.css") + (runtime.script("cells.css") if page.is_live else "")
    script = tag("script", runtime.script("site.js"), data_livecells=as_json(settings))
    return script + tag("style", styles)


def with_head(document: str, html: str) -> str:
    """Right after the charset: a script that follows a stylesheet would wait for it."""
    place = re.search(r"<meta charset[^>]*>", document) or re.search(r"<head[^>]*>", document)
    return document[: place.end()] + html + document[place.end() :] if place else document


def footer(page: LivePage, url: str, site_name: str, runtime: HostedRuntime) -> str:
    if not page.is_live:
        return ""
    actions = {
        **({"Restart Python": "restart"} if page.has_cells else {}),
        "Export my work": "export",
        "Import work": "import",
        "Reset this page": "reset-page",
        "Reset everything": "reset-all",
    }
    return tag(
        "section",
        tag("p", "Your edits and answers are saved in this browser as you go."),
        tag("div", *(button(*action) for action in actions.items()), class_="lc-toolbar"),
        tag("div", class_="lc-notices"),
        class_="lc-tools",
        aria_label="Your work",
        data_livecells_page=url,
        data_site=site_name,
        data_version=f"{runtime.page_script} {runtime.worker}",
        data_search_exclude=True,
    )
