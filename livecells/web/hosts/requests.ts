// Two of the requests that Material makes as it starts are held back.

import type { Context } from "../head/context.ts";

/**
 * Material changes page without a reload only for addresses in the sitemap, which holds `site_url`.
 * Python must outlive a page change wherever the site is hosted, so this is a sitemap for here.
 */
async function localSitemap({ root, pages }: Context): Promise<string> {
  const entries = Object.keys(await pages).map(
    (page) => `<url><loc>${new URL(page, root).href.replaceAll("&", "&amp;")}</loc></url>`,
  );
  return URL.createObjectURL(new Blob([`<urlset>${entries.join("")}</urlset>`]));
}

/** The search index would be fetched and built just when Python wants the processor. */
function onceSearching(address: string): Promise<string> {
  return new Promise((resolve) => {
    const check = () => document.activeElement?.closest(".md-search") && resolve(address);
    addEventListener("focusin", check);
    if (/[?&][qh]=/.test(location.search)) resolve(address);
    else check();
  });
}

export function holdRequests(context: Context): void {
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...request: unknown[]) {
    Reflect.apply(open, this, request);
    const address = String(request[1]);
    const hold = (ready: Promise<string>) => {
      this.send = async () => {
        Reflect.apply(open, this, ["GET", await ready]);
        send.call(this);
      };
    };
    if (address === `${context.root}sitemap.xml`) hold(localSitemap(context));
    if (address === `${context.root}search/search_index.json`) hold(onceSearching(address));
  };
}
