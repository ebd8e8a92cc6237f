// Completion, and the signature of the call being typed. Python supplies both.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionSource,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip, tooltips } from "@codemirror/view";
import { element } from "../page/dom.ts";
import type { Assist, Suggestion } from "../protocol.ts";

export interface Assistant {
  isFree(): boolean;
  assist(assist: Assist): Promise<Suggestion[]>;
  /** The code that runs before this cell's, whose names it may use. */
  earlierCode(): string;
}

const describe = ({ name, signature, summary }: Suggestion) =>
  element(
    "div",
    { className: "lc-signature" },
    element("code", {}, name + signature),
    element("span", {}, summary),
  );

const setSignature = StateEffect.define<Tooltip | null>();
const signatureField = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    const effect = effects.find((candidate) => candidate.is(setSignature));
    if (effect) return effect.value;
    return tooltip && !changes.empty ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

/** After other text Tab only completes: to indent there would break the line. */
function complete(view: EditorView): boolean {
  if (acceptCompletion(view)) return true;
  if (moveCompletionSelection(true)(view)) return acceptCompletion(view);
  const { head, empty } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
  if (!empty || !before.trim()) return false;
  if (/[\w.]$/.test(before)) startCompletion(view);
  return true;
}

/** The screen on the editor's side of the cell's buttons, so that no tap for one hits a name. */
function clearOfButtons({ dom }: EditorView) {
  const { clientWidth: right, clientHeight: bottom } = document.documentElement;
  const space = { left: 0, top: 0, right, bottom };
  const buttons = dom.closest("[data-cell]")?.querySelector(".lc-toolbar")?.getBoundingClientRect();
  if (!buttons) return space;
  return buttons.top < dom.getBoundingClientRect().top
    ? { ...space, top: Math.max(buttons.bottom, 0) }
    : { ...space, bottom: Math.min(buttons.top, bottom) };
}

/** One letter is too often a whole name for a list to open unasked. */
const whenWanted =
  (source: CompletionSource): CompletionSource =>
  (context) =>
    context.explicit || context.matchBefore(/([A-Za-z_]\w+|[\w)\]]\.\w*)$/)
      ? source(context)
      : null;

/** Where the bracket of the call around the cursor opens. */
function openBracket(state: EditorState): number | undefined {
  const { head } = state.selection.main;
  const inner = syntaxTree(state).resolveInner(head, -1);
  for (let node: typeof inner | null = inner; node; node = node.parent) {
    if (node.name === "ArgList" && (head < node.to || node.lastChild?.name !== ")"))
      return node.from;
  }
  return undefined;
}

export function assistance(assistant: Assistant): Extension {
  function ask(kind: Assist["kind"], { doc }: EditorState, position: number) {
    const before = `${assistant.earlierCode()}\n${doc.sliceString(0, position)}`;
    const code = before + doc.sliceString(position);
    // Python counts an emoji as one character, and JavaScript as two.
    return assistant.assist({ kind, code, position: [...before].length });
  }

  async function fromPython(context: CompletionContext) {
    const word = context.matchBefore(/\w*/);
    const inText = /String|Comment|Number/.test(
      syntaxTree(context.state).resolveInner(context.pos, -1).name,
    );
    if (!word || inText || !assistant.isFree()) return null;
    const found = await ask("suggest", context.state, context.pos);
    if (found.length === 1 && found[0]?.name === word.text) return null;
    const options = found.map(
      (suggestion, rank): Completion => ({
        label: suggestion.name,
        boost: -rank,
        detail: suggestion.signature,
        ...(suggestion.summary ? { info: suggestion.summary } : {}),
      }),
    );
    return { from: word.from, options };
  }

  // Until Python is free, the editor offers the names that it can see for itself.
  const meanwhile = [localCompletionSource, globalCompletion].map(
    (source) => (context: CompletionContext) => (assistant.isFree() ? null : source(context)),
  );

  const signatures = EditorView.updateListener.of(
    async ({ view, state, docChanged, selectionSet, focusChanged }) => {
      if (!docChanged && !selectionSet && !focusChanged) return;
      const pos = view.hasFocus ? openBracket(state) : undefined;
      const shown = state.field(signatureField);
      if (pos === shown?.pos) return;
      const asking = pos !== undefined && docChanged;
      const [found] = await (asking ? ask("signature", state, pos) : []);
      const current = found && pos !== undefined && pos === openBracket(view.state);
      const tooltip = current
        ? { pos, above: true, create: () => ({ dom: describe(found) }) }
        : null;
      if (tooltip || shown) view.dispatch({ effects: setSignature.of(tooltip) });
    },
  );

  return [
    autocompletion({
      override: [fromPython, ...meanwhile].map(whenWanted),
      icons: false,
      interactionDelay: 0,
      selectOnOpen: false, // so Enter still starts a new line
      positionInfo: () => ({ class: "lc-summary" }), // on a phone it would cover the list
    }),
    keymap.of([{ key: "Tab", run: complete }]),
    tooltips({ tooltipSpace: clearOfButtons }),
    signatureField,
    signatures,
  ];
}
