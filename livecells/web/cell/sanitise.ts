// A cell can return any markup. What reaches the page runs nothing and fetches nothing.

import DOMPurify, { type Config, type UponSanitizeAttributeHookEvent } from "dompurify";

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

function dropFetching(_node: Element, attribute: UponSanitizeAttributeHookEvent): void {
  const { attrName: name, attrValue: value } = attribute;
  const safe = ADDRESSES.has(name)
    ? name !== "srcset" && LOCAL_ADDRESS.test(value)
    : TEXT_ATTRIBUTES.test(name) || !FETCHES.test(value);
  if (!safe) attribute.keepAttr = false;
}

// The result goes in as nodes and is never parsed again, so text that looks like markup may stay.
const SHARED = { RETURN_DOM_FRAGMENT: true, SAFE_FOR_XML: false } as const satisfies Config;
const NEVER = ["style", "form", "audio", "video", "source", "track", "dialog", "template"];

/** Configured once, since a demo's every frame passes through it. */
function cleaner(config: Config): (html: string) => HTMLElement {
  const purifier = DOMPurify(window);
  purifier.setConfig({ ...config, ...SHARED });
  purifier.addHook("uponSanitizeAttribute", dropFetching);
  return (html) => {
    const [block, ...strays] = purifier.sanitize(html, SHARED)?.childNodes ?? [];
    if (!(block instanceof HTMLElement)) return document.createElement("div");
    block.append(...strays); // what follows a closing tag too many
    return block;
  };
}

const OUR_MARKS = ["handle", "handle-group", "press", "drag", "grid", "width"].map(
  (name) => `data-${name}`,
);

export const cleanOutput = cleaner({
  ALLOW_DATA_ATTR: false,
  ADD_ATTR: OUR_MARKS,
  ADD_URI_SAFE_ATTR: OUR_MARKS, // or a colon in one would be taken for an address
  // A link would have lost its address, and Material fails on a click on such a link.
  FORBID_TAGS: [...NEVER, "a", "input", "button", "select", "textarea"],
});

export const cleanControl = cleaner({ FORBID_TAGS: NEVER });
