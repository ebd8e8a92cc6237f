"""Pages, cells and questions that their author has moved. `web/storage/moves.ts` follows them.

A place is a page's address, as in `sums/`, or that and an id, as in `sums/#first`.
"""

import posixpath
from collections.abc import Mapping
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote

from livecells.kernel.markup import as_json, escape, start_tag, tag
from livecells.packing.reporting import BuildError

_SIGNPOST = '<!doctype html><html lang="en" data-livecells-moved><meta charset="utf-8">'


class MoveError(BuildError):
    """A move that would strand readers' work."""


def read_moves(moved: Mapping[str, str]) -> dict[str, str]:
    """The `moved` option, with each place spelt as readers' records spell it."""
    moves = {}
    for old, new in moved.items():
        (old_page, old_id), (new_page, new_id) = _parts(str(old)), _parts(str(new))
        if new_id and not old_id:
            raise MoveError(f"moved: `{old}` is a whole page, so it can't move to `{new}`")
        moves[_place(old_page, old_id)] = _place(new_page, new_id or old_id)
    return moves


def publish_moves(site: Path, moves: Mapping[str, str]) -> None:
    """Check the moves against the built site, and leave a signpost where a page has gone."""
    signposts: dict[str, str] = {}
    for old in moves:
        new = destination(old, moves)
        if not _exists(site, new):
            raise MoveError(f"moved: `{old}` leads to `{new}`, which this site doesn't have")
        if _exists(site, old):
            raise MoveError(f"moved: `{old}` is still there; give it a new name, or drop the move")
        page = old.partition("#")[0]
        if not _exists(site, page):
            # A page that was split, and has no move of its own, leads to its first part.
            signposts.setdefault(page, destination(page, moves) if page in moves else new)
    for page, new in signposts.items():
        path = _file(site, page)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_signpost(page, new.partition("#")[0]), "utf-8")


def destination(place: str, moves: Mapping[str, str]) -> str:
    """Where a place is now, after every move of it or of its page."""
    seen = set()
    while place not in seen:
        seen.add(place)
        page, _, name = place.partition("#")
        if place not in moves and page not in moves:
            return place
        place = moves[place] if place in moves else _place(moves[page], name)
    raise MoveError(f"moved: `{place}` leads back to itself")


def _parts(place: str) -> tuple[str, str]:
    page, _, name = place.strip().partition("#")
    page = posixpath.normpath("/" + unquote(page)).lstrip("/")
    if page.endswith(".md"):
        raise MoveError(f"moved: write `{place}` as an address, such as `sums/` or `sums/#first`")
    return quote(page + "/" if page and not page.endswith(".html") else page), name


def _place(page: str, name: str) -> str:
    return f"{page}#{name}" if name else page


def _file(site: Path, page: str) -> Path:
    return site / unquote(page if page.endswith(".html") else page + "index.html")


def _exists(site: Path, place: str) -> bool:
    page, _, name = place.partition("#")
    path = _file(site, page)
    if not path.is_file() or (html := path.read_text("utf-8")).startswith(_SIGNPOST):
        return False
    return not name or name in _names_in(html).found


class _Names(HTMLParser):
    """The ids of a page's cells, questions and headings."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: set[str | None] = set()
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.update(v for k, v in attrs if k in ("id", "data-cell", "data-question"))


_names_in = lru_cache(maxsize=16)(_Names)  # many moves lead to one page


def _signpost(old: str, new: str) -> str:
    """The new page is told where the reader came from, since a link's cell may be elsewhere."""
    address = ("../" * old.count("/") or "./") + new
    told = as_json(f"{address}?moved-from={quote(old, safe='')}")
    plain = as_json(address)
    return (
        _SIGNPOST
        + tag("title", "This page has moved")
        + start_tag("meta", name="robots", content="noindex")
        + tag("script", f"location.replace(location.hash?{told}+location.hash:{plain})")
        + tag("noscript", start_tag("meta", http_equiv="refresh", content=f"0; url={address}"))
        + tag("p", "This page has moved to ", tag("a", escape(new or "the start"), href=address))
        + "</html>"
    )
