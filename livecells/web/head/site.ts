// Inline in every page's head. It loads Python and the cells' script only for a page that has cells.

import { keepPageOnJumps } from "../hosts/anchors.ts";
import { localiseSitemap } from "../hosts/sitemap.ts";
import { launch, mayLoadUnasked } from "../python/launch.ts";
import { onWorkChange } from "../storage/storage.ts";
import { type Context, isOtherDeployment, onEachPage, type Settings } from "./context.ts";
import { showProgress } from "./progress.ts";

const settings: Settings = JSON.parse(document.currentScript?.dataset.livecells ?? "");
const root = new URL(settings.root, location.href);
const context = { settings, root, presses: [] as HTMLElement[] } as Context;
window.livecells = context;
if (settings.needs === "python" && mayLoadUnasked()) context.early = launch();

context.pages = fetch(new URL(settings.pages, root), { cache: "no-cache" })
  .then((response) => response.json())
  .catch(() => ({})); // opened from disk, or offline: every page change is then a plain one

let scriptRequested = false;
function loadScript(): void {
  if (scriptRequested) return;
  scriptRequested = true;
  const script = document.createElement("script");
  script.src = new URL(settings.script, root).href;
  script.onerror = () => {
    scriptRequested = false; // the next press tries again
    for (const button of context.presses.splice(0)) offerRetry(button);
  };
  document.head.append(script);
}

function offerRetry(button: HTMLElement): void {
  button.closest("[data-cell]")?.setAttribute("data-state", "stored");
  const area = button.closest(".lc-cell, .lc-question, .lc-tools")?.querySelector(".lc-notices");
  if (!area) return;
  area.innerHTML = `<div class="lc-notice" role="alert"><span>This page has not fully loaded. Check your connection, or reload it.</span><button type="button">Retry</button></div>`;
  area.querySelector("button")?.addEventListener("click", () => button.click());
}

if (settings.needs !== "nothing") loadScript();
localiseSitemap(context);
keepPageOnJumps();
document.documentElement.classList.add("lc-scripted");

// Whatever is ready stops its own clicks, so those that come this far are early ones.
addEventListener("click", ({ target }) => {
  const button = (target as Element).closest<HTMLElement>(
    ":is(.lc-cell, .lc-tools) button[data-action], .lc-submit button",
  );
  if (!button) return;
  if (["run", "check"].includes(button.dataset.action ?? "")) {
    button.closest("[data-cell]")?.setAttribute("data-state", "waiting");
  }
  context.presses.push(button);
  loadScript();
});
addEventListener("submit", (event) => {
  if ((event.target as Element).matches(".lc-controls, .lc-question")) event.preventDefault();
});

let contents: Element[] = [];
onEachPage(() => {
  // Material never lets go of a page that it has replaced, so at least its content is freed.
  for (const part of contents) if (!part.isConnected) part.replaceChildren();
  contents = [...document.querySelectorAll("article, nav")];
  if (isOtherDeployment()) return location.reload();
  if (document.querySelector("[data-livecells-page]")) loadScript();
  showProgress();
});
onWorkChange(({ progress }) => progress && showProgress());
