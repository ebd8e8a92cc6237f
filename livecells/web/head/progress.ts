// Shows, beside each page in the navigation, how many of its exercises and questions are done.

import { load } from "../storage/storage.ts";

export async function showProgress(): Promise<void> {
  const { root, pages } = window.livecells;
  const byAddress = new Map(
    Object.entries(await pages).map((entry) => [new URL(entry[0], root).href, entry]),
  );
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a.md-nav__link")) {
    const [page, tasks] = byAddress.get(link.href) ?? ["", []];
    if (!tasks.length) continue;
    const done = tasks.filter((id) => load(`${page}#${id}`).work.done).length;
    // The current page is also listed as a label that opens its contents.
    for (const entry of link.parentElement?.querySelectorAll(":scope > .md-nav__link") ?? []) {
      const badge = entry.querySelector(".lc-progress") ?? document.createElement("span");
      badge.className = `lc-progress${done === tasks.length ? " lc-complete" : ""}`;
      badge.textContent = `${done}/${tasks.length}`;
      badge.setAttribute("role", "img");
      badge.setAttribute("aria-label", `${done} of ${tasks.length} done`);
      entry.append(badge);
    }
  }
}
