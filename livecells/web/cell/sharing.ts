// Copying a cell's code, or a link to it.

import { element } from "../page/dom.ts";
import { messageOf, type Notices } from "../page/notices.ts";
import { MARK, type Shared, toFragment } from "../storage/share.ts";

/** Safari takes a write only during the press itself, so text that isn't ready goes as a promise. */
async function toClipboard(text: string | Promise<string>): Promise<boolean> {
  try {
    if (typeof text === "string" || !("ClipboardItem" in globalThis)) {
      await navigator.clipboard.writeText(typeof text === "string" ? text : await text);
    } else {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      blob.catch(() => {}); // the caller reports it
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    return false; // refused, or a page over plain HTTP, as on a classroom's own server
  }
}

export function selectable(text: string, label: string): HTMLElement {
  const field = element("textarea", { value: text, readOnly: true, rows: 2, ariaLabel: label });
  field.translate = false;
  field.onfocus = () => field.select();
  return field;
}

export async function copyCode(code: string, notices: Notices): Promise<void> {
  const close = () => notices.hide("copy");
  if (await toClipboard(code)) {
    notices.show("copy", "Code copied.", { Close: close });
  } else {
    notices.show(
      "copy",
      "Copy the code from here.",
      { Close: close },
      selectable(code, "Code to copy"),
    );
  }
}

export async function share(shared: Shared, notices: Notices): Promise<void> {
  const actions = { Close: () => notices.hide("share") };
  try {
    const coming = toFragment(shared).then((end) => location.origin + location.pathname + end);
    const [link, copied] = await Promise.all([coming, toClipboard(coming)]);
    const text = copied ? "Link copied." : "Copy this link.";
    const more = shared.earlier ? ", and those of the cells that it continues" : "";
    notices.show(
      "share",
      `${text} It holds this cell's code and controls${more}.`,
      actions,
      selectable(link, "Link"),
    );
  } catch (error) {
    notices.show("share", messageOf(error), actions);
  }
}

/** Once the reader has acted on a link's code, a reload must not bring the link's version back. */
export function forgetLink(): void {
  if (location.hash.startsWith(MARK))
    history.replaceState(history.state, "", location.pathname + location.search);
}
