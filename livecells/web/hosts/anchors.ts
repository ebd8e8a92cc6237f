// Until its first page change, Material takes a jump within the page for a new page, and swaps in a
// fresh copy. That would end runs and drop outputs, so those jumps are left to the browser.

export function keepPageOnJumps(): void {
  let firstPage: string | undefined = location.pathname;
  const onClick = ({ target, ctrlKey, metaKey }: MouseEvent) => {
    const link = (target as Element).closest("a");
    if (!link || link.target || ctrlKey || metaKey) return;
    if (link.hasAttribute("download") || link.origin !== location.origin) return;
    if (link.pathname === firstPage && link.hash) link.target = "_self";
    else firstPage = undefined;
  };
  window.addEventListener("click", onClick, { capture: true });
  window.addEventListener("popstate", (event) => {
    if (location.pathname === firstPage) event.stopImmediatePropagation();
    else firstPage = undefined;
  });
}
