"""What a page needs besides its cells: scripts in its head, and the reader's tools at its end."""

from livecells.authoring.page import LivePage
from livecells.kernel.markup import as_json, button, tag
from livecells.publishing.built import BuiltPage, BuiltSite
from livecells.publishing.offline import SERVICE_WORKER
from livecells.publishing.runtime import HostedRuntime

# Each page's address, with the ids of its exercises and questions.
PAGE_LIST = "livecells-pages.json"


def head(
    page: LivePage | None,
    built: BuiltPage,
    site: BuiltSite,
    runtime: HostedRuntime,
    moves: dict[str, str],
    previews: dict[str, str],
) -> str:
    """Inline, so as not to block painting."""
    needs = "python" if page and page.has_cells else "script" if page and page.tasks else "nothing"
    settings = {
        "root": built.root,
        "script": runtime.page_script,
        "firstPreviews": page and previews.get(page.first_cell),
        "worker": runtime.worker,
        "pages": PAGE_LIST,
        "serviceWorker": None if site.serving else SERVICE_WORKER,
        "needs": needs,
        "moved": moves,
    }
    styles = runtime.script("site.css") + runtime.script("cells.css") * (needs != "nothing")
    script = tag("script", runtime.script("site.js"), data_livecells=as_json(settings))
    return tag("script", runtime.script("too-old.js")) + script + tag("style", styles)


def footer(
    page: LivePage,
    built: BuiltPage,
    site: BuiltSite,
    runtime: HostedRuntime,
    previews: dict[str, str],
) -> str:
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
        data_livecells_page=site.address(built),
        data_site=site.name,
        data_version=f"{runtime.page_script} {runtime.worker}",
        data_previews=as_json(previews),
        data_search_exclude=True,
    )
