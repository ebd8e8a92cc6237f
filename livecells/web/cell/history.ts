// A cell's kept versions, to look through and restore. Undo is a short cut to the newest.

import { element, find, findAll, pressed } from "../page/dom.ts";
import type { Notices } from "../page/notices.ts";
import { isBlank, type Kept } from "../storage/format.ts";
import type { CellWork } from "./work.ts";

const SOURCES = { link: "From a shared link", file: "From an imported file" };
const LONGEST_VALUE = 40;

export class History {
  private readonly button = element("button", { type: "button", ariaExpanded: "false" });
  private readonly list = element("ol", { className: "lc-versions", hidden: true });
  private undo: (() => void) | undefined;

  constructor(
    root: HTMLElement,
    private readonly work: CellWork,
    private readonly notices: Notices,
    private readonly replaced: () => void,
  ) {
    find(root, "[data-action=share]").after(this.button);
    find(root, ".lc-toolbar").after(this.list);
    this.list.ariaLabel = "Kept versions";
    this.button.onclick = () => this.show(Boolean(this.list.hidden));
    // After a press on Reset the focus is on that button, out of reach of the editor's own undo.
    root.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || !pressed(event)) return;
      event.preventDefault(); // or the browser also undoes in the editor that was last used
      this.undo?.();
    });
  }

  reset(): void {
    const { work } = this;
    const hadWork = work.isEdited || !isBlank({ values: work.values });
    work.reset();
    this.replaced();
    if (!hadWork) return;
    this.undo = () => this.restore(work.kept[0] ?? {});
    this.notices.show("undo", "The cell was reset.", { Undo: this.undo });
  }

  restore(version: Kept): void {
    this.work.restore(version);
    this.withdrawUndo();
    this.replaced();
  }

  withdrawUndo(): void {
    this.undo = undefined;
    this.notices.hide("undo");
  }

  show(open = !this.list.hidden): void {
    const { button, list } = this;
    const { kept } = this.work;
    const hadFocus = list.contains(document.activeElement);
    button.textContent = `Versions (${kept.length})`;
    button.hidden = !kept.length;
    list.hidden = !open || !kept.length;
    button.ariaExpanded = `${!list.hidden}`;
    list.replaceChildren(...(list.hidden ? [] : kept.map((version) => this.entry(version))));
    for (const code of findAll(list, "pre")) {
      code.scrollTop = (code.querySelector("mark")?.offsetTop ?? 0) - code.clientHeight / 3;
    }
    const heir = button.hidden ? button.previousElementSibling : button;
    if (hadFocus) (heir as HTMLElement).focus({ preventScroll: true });
  }

  private entry(version: Kept): HTMLElement {
    const { code, values = {}, from, at } = version;
    const whose = from ? SOURCES[from] : code === undefined ? "Your settings" : "Your edit";
    const time = at && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = () => {
      if (!confirm("Delete this version for good?")) return;
      this.work.delete(version);
      this.withdrawUndo();
      this.show();
    };
    const set = Object.entries(values).filter(([label]) => label !== " defaults");
    const settings = set.map(([label, value]) => {
      const text = JSON.stringify(value);
      return `${label} = ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
    });
    return element(
      "li",
      {},
      element("span", {}, element("b", {}, whose), time ? `, kept ${time}` : ""),
      element("button", { type: "button", onclick: () => this.restore(version) }, "Restore"),
      element("button", { type: "button", onclick: remove }, "Delete"),
      ...(code === undefined ? [] : [listing(code, this.work.original)]),
      ...(settings.length ? [element("p", { translate: false }, settings.join(", "))] : []),
    );
  }
}

/** Code to read, with the lines marked that the original doesn't have. */
export function listing(code: string, original: string): HTMLElement {
  const known = new Set(original.split("\n"));
  const shown = element("pre", { translate: false, tabIndex: 0 });
  for (const line of code.split("\n")) {
    shown.append(known.has(line) ? line : element("mark", {}, line), "\n");
  }
  return shown;
}
