// Every patch to Material's script, which Zensical's shares. `publishing/hosts.py` checks they fit.

import { type Context, onEachPage } from "../head/context.ts";
import { keepPageOnJumps } from "./anchors.ts";
import { holdRequests } from "./requests.ts";

export function patchMaterial(context: Context): void {
  holdRequests(context);
  keepPageOnJumps();
  // Material never lets go of a page that it has replaced, so at least its content is freed.
  let contents: Element[] = [];
  onEachPage(() => {
    for (const part of contents) if (!part.isConnected) part.replaceChildren();
    contents = [...document.querySelectorAll("article, nav")];
  });
}
