// What Material leaves out for readers who use a keyboard.
{
  const drawer = document.getElementById("__drawer");
  const menu = document.querySelector(".menu-button");
  const sidebar = () => document.querySelector(".md-sidebar--primary");

  drawer.addEventListener("change", () => menu.setAttribute("aria-expanded", drawer.checked));

  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    drawer.click();
    if (drawer.checked)
      (sidebar().querySelector("[aria-current]") ?? sidebar().querySelector("a")).focus();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !drawer.checked) return;
    drawer.click();
    menu.focus();
  });

  // The open drawer would hide whatever has the focus behind it.
  document.addEventListener("focusin", ({ target }) => {
    if (drawer.checked && target !== menu && !sidebar().contains(target)) drawer.click();
  });

  // Something that scrolls needs the focus, for the arrow keys. Something that fits doesn't.
  const scrollers = new ResizeObserver((entries) => {
    const measured = entries.map(({ target }) => [target, target.scrollWidth > target.clientWidth]);
    for (const [element, scrolls] of measured) {
      if (scrolls) element.tabIndex = 0;
      else element.removeAttribute("tabindex");
    }
  });

  document$.subscribe(() => {
    scrollers.disconnect();
    // Material wraps the tables in its own subscription, which may come after this one.
    requestAnimationFrame(() => {
      const selector = ".formula, .md-typeset__scrollwrap, .highlight > pre > code";
      for (const element of document.querySelectorAll(selector)) scrollers.observe(element);
    });
  });
}
