// A browser never says why a script failed to load, so this asks for it again.

import { NO_CONNECTION, OLDEST_BROWSERS, refusal } from "./network.ts";

/** A sentence or two for the reader. */
export async function whyNotLoaded(url: string | URL): Promise<string> {
  const response = await fetch(url).catch(() => {});
  if (!response || !(await response.blob().catch(() => {}))) return NO_CONNECTION;
  if (!response.ok) return refusal(`${url}`, response.status);
  const type = response.headers.get("Content-Type") ?? "no type";
  return /(java|ecma)script/i.test(type)
    ? `The browser would not run a script. It may be blocked, or the browser may be older than ${OLDEST_BROWSERS}.`
    : `The site's host sends scripts as ${type}, which browsers won't run. Its owner must set the type of .js files to text/javascript.`;
}
