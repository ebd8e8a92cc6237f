// Inline in every page's head. It loads Python and the cells' script only for a page that has cells.

import { patchMaterial } from "../hosts/material.ts";
import { launch, mayLoadUnasked } from "../python/launch.ts";
import { type Context, isOtherDeployment, onEachPage, type Settings } from "./context.ts";
import { startKeeping } from "./keeping.ts";
import { firstTapArrival, keepEarlyPresses, loadScript } from "./loading.ts";
import { addressNotebooks } from "./notebooks.ts";

const settings: Settings = JSON.parse(document.currentScript?.dataset.livecells ?? "");
const root = new URL(settings.root, location.href);
const context = { settings, root, presses: [] as HTMLElement[] } as Context;
window.livecells = context;
if (settings.needs === "python" && mayLoadUnasked())
  context.early = launch(undefined, firstTapArrival);

context.pages = fetch(new URL(settings.pages, root), { cache: "no-cache" })
  .then((response) => response.json())
  .catch(() => ({})); // opened from disk, or offline: every page change is then a plain one

if (settings.needs !== "nothing") loadScript();
patchMaterial(context);
keepEarlyPresses();
addressNotebooks(root);
document.documentElement.classList.add("lc-scripted");

onEachPage(() => {
  if (isOtherDeployment()) return location.reload();
  if (document.querySelector("[data-livecells-page]")) loadScript();
});
startKeeping(loadScript);
