// Completion, and the signature of the call being typed. Python supplies both.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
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

const acceptFirst = (view: EditorView) =>
  moveCompletionSelection(true)(view) && acceptCompletion(view);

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
    const wanted = context.explicit || context.matchBefore(/[A-Za-z_]\w*\.?$/);
    const inText = /String|Comment|Number/.test(
      syntaxTree(context.state).resolveInner(context.pos, -1).name,
    );
    if (!word || !wanted || inText || !assistant.isFree()) return null;
    const found = await ask("suggest", context.state, context.pos);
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
      override: [fromPython, ...meanwhile],
      icons: false,
      interactionDelay: 0,
      selectOnOpen: false, // so Enter still starts a new line
      positionInfo: () => ({ class: "lc-summary" }), // on a phone it would cover the list
    }),
    keymap.of([{ key: "Tab", run: (view) => acceptCompletion(view) || acceptFirst(view) }]),
    signatureField,
    signatures,
  ];
}
