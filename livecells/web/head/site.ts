// Inline in every page's head. It loads Python and the cells' script only for a page that has cells.

import { onWorkChange } from "../work/storage.ts";
import { type Context, onEachPage, type Settings } from "./context.ts";
import { launch, mayLoadUnasked } from "./launch.ts";
import { showProgress } from "./progress.ts";
import { localiseSitemap } from "./sitemap.ts";

const settings: Settings = JSON.parse(document.currentScript?.dataset.livecells ?? "");
const root = new URL(settings.root, location.href);
const pages = fetch(new URL(settings.pages, root))
  .then((response) => response.json())
  .catch(() => ({})); // opened from disk, or offline: every page change is then a plain one
const context: Context = { settings, root, pages, presses: [] };
window.livecells = context;

let scriptRequested = false;
function loadScript(): void {
  if (scriptRequested) return;
  scriptRequested = true;
  const script = document.createElement("script");
  script.src = new URL(settings.script, root).href;
  script.onerror = () => {
    scriptRequested = false; // the next press tries again
    for (const button of context.presses.splice(0)) {
      const cell = button.closest<HTMLElement>("[data-cell]");
      cell?.setAttribute("data-state", "stored");
      cell
        ?.querySelector(".lc-status")
        ?.replaceChildren("Not loaded. Check the connection and retry.");
    }
  };
  document.head.append(script);
}

if (settings.needs === "python" && mayLoadUnasked()) context.early = launch();
if (settings.needs !== "nothing") loadScript();
localiseSitemap(context);
document.documentElement.classList.add("lc-scripted");

// A cell that is ready stops its own clicks, so those that come this far are early ones.
addEventListener("click", ({ target }) => {
  const button = (target as Element).closest<HTMLElement>("[data-cell] button[data-action]");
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

onEachPage(() => {
  if (document.querySelector("[data-livecells-page]")) loadScript();
  showProgress();
});
onWorkChange(({ progress }) => progress && showProgress());
