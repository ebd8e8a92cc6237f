// Material changes page without a reload only for addresses in the sitemap, which holds `site_url`.
// Python must outlive a page change wherever the site is hosted, so Material gets a sitemap for here.

import type { Context } from "../head/context.ts";

export function localiseSitemap({ root, pages }: Context): void {
  const sitemap = new URL("sitemap.xml", root).href;
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...request: unknown[]) {
    Reflect.apply(open, this, request);
    if (String(request[1]) !== sitemap) return;
    XMLHttpRequest.prototype.open = open;
    this.send = async () => {
      const entries = Object.keys(await pages).map(
        (page) => `<url><loc>${new URL(page, root).href.replaceAll("&", "&amp;")}</loc></url>`,
      );
      const address = URL.createObjectURL(new Blob([`<urlset>${entries.join("")}</urlset>`]));
      Reflect.apply(open, this, ["GET", address]);
      send.call(this);
    };
  };
}
