// A notebook installs from the site, whose real address the build may not have known.

export function addressNotebooks(root: URL): void {
  const onClick = async (event: MouseEvent) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-built-for]");
    const builtFor = link?.dataset.builtFor;
    if (!builtFor || builtFor === root.href || location.protocol === "file:") return;
    event.preventDefault();
    event.stopPropagation();
    const copy = Object.assign(document.createElement("a"), { download: link.download });
    const response = await fetch(link.href).catch(() => undefined);
    const text = response?.ok && (await response.text()).replaceAll(builtFor, () => root.href);
    copy.href = text ? URL.createObjectURL(new Blob([text])) : link.href;
    copy.click();
  };
  addEventListener("click", onClick, { capture: true });
}
