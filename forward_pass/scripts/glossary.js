// Shows a term's definition on hover, touch or focus. The build puts both in the page.
{
  const MARGIN = 8;
  let open;

  const hide = () => {
    open?.classList.remove("term-tip--open");
    open = undefined;
  };

  const show = (term) => {
    hide();
    open = document.getElementById(term.getAttribute("aria-describedby"));
    open.classList.add("term-tip--open");
    const [word] = term.getClientRects();
    const origin = open.offsetParent.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - open.offsetWidth - MARGIN;
    const fitsBelow = word.bottom + open.offsetHeight < innerHeight;
    open.style.left = `${Math.max(MARGIN, Math.min(word.left, furthest)) - origin.left}px`;
    // It touches the word, so that the pointer can move onto it.
    open.style.top = `${(fitsBelow ? word.bottom : word.top - open.offsetHeight) - origin.top}px`;
  };

  const follow = ({ target }) => {
    const term = target.closest?.(".term");
    if (term) show(term);
    else if (!open?.contains(target)) hide();
  };

  for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, follow);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}
