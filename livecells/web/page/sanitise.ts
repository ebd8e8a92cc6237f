// A cell can return any markup. What reaches the page runs nothing and fetches nothing.

import DOMPurify, { type Config } from "dompurify";

const ADDRESSES = new Set([
  "href",
  "xlink:href",
  "src",
  "srcset",
  "poster",
  "background",
  "action",
]);
const LOCAL_ADDRESS = /^(#|data:image\/)/;
// A backslash can spell any of the others in CSS.
const FETCHES = /url\(\s*(?!["']?#)|image-set\(|image\(|src\(|\\/i;
const TEXT_ATTRIBUTES = /^(aria-|data-|alt$|title$|value$|name$)/;

DOMPurify.addHook("uponSanitizeAttribute", (_node, attribute) => {
  const { attrName: name, attrValue: value } = attribute;
  const safe = ADDRESSES.has(name)
    ? name !== "srcset" && LOCAL_ADDRESS.test(value)
    : TEXT_ATTRIBUTES.test(name) || !FETCHES.test(value);
  if (!safe) attribute.keepAttr = false;
});

// The result goes in as nodes and is never parsed again, so text that looks like markup may stay.
const SHARED = { RETURN_DOM_FRAGMENT: true, SAFE_FOR_XML: false } as const satisfies Config;
const NEVER = ["style", "form", "audio", "video", "source", "track", "dialog", "template"];

function clean(html: string, config: Config): Element {
  const fragment = DOMPurify.sanitize(html, { ...config, ...SHARED });
  const [block, ...strays] = fragment?.childNodes ?? [];
  if (!(block instanceof Element)) return document.createElement("div");
  block.append(...strays); // what follows a closing tag too many
  return block;
}

export const cleanOutput = (html: string): Element =>
  clean(html, {
    ALLOW_DATA_ATTR: false,
    // A link would have lost its address, and Material fails on a click on such a link.
    FORBID_TAGS: [...NEVER, "a", "input", "button", "select", "textarea"],
  });

export const cleanControl = (html: string): HTMLElement =>
  clean(html, { FORBID_TAGS: NEVER }) as HTMLElement;
