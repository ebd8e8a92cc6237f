// What the inline script in every page's head hands to the cells' script, which arrives later.

import type { FromWorker } from "../protocol.ts";

/** Written by `publishing/page_html.py`. Addresses are from the site's root. */
export interface Settings {
  root: string;
  script: string;
  /** The stored pictures of the demo that opens the page, if one does. */
  firstPreviews: string | null;
  worker: string;
  pages: string;
  serviceWorker: string | null;
  needs: "python" | "script" | "nothing";
  moved: Record<string, string>;
}

/** Each page's address, with the ids of its exercises and questions. */
export type PageList = Record<string, string[]>;

export interface EarlyWorker {
  worker: Worker;
  /** What it has said while nobody was listening. */
  inbox: FromWorker[];
}

export interface Context {
  settings: Settings;
  root: URL;
  pages: Promise<PageList>;
  early?: EarlyWorker | undefined;
  /** Buttons pressed before the cells' script was ready for them. */
  presses: HTMLElement[];
}

declare global {
  interface Window {
    livecells: Context;
    /** Material's stream of pages: the first, and each one that instant navigation brings. */
    document$?: { subscribe(listener: () => void): void };
  }
  interface Navigator {
    connection?: { saveData?: boolean };
    deviceMemory?: number;
  }
}

/** Instant navigation can bring a page that must not run on this one's scripts and Python. */
export function isOtherDeployment(): boolean {
  const { script, worker } = window.livecells.settings;
  const tools = document.querySelector<HTMLElement>("[data-livecells-page]");
  return Boolean(tools) && tools?.dataset.version !== `${script} ${worker}`;
}

export function onEachPage(listener: () => void): void {
  const start = () => {
    // For a page opened from disk, Material ends its stream before the first page.
    if (window.document$ && location.protocol !== "file:") window.document$.subscribe(listener);
    else listener();
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
}
