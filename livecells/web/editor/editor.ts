// The code editor: CodeMirror, set up for Python and for beginners.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  redoDepth,
  undoDepth,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Assistant, assistance } from "./assistance.ts";

export interface EditorOwner extends Assistant {
  title: string;
  edited(code: string): void;
  run(): void;
}

// Material's own code colours, so the editor looks like the listing that it replaces.
const colours = HighlightStyle.define(
  Object.entries({
    keyword: [tags.keyword, tags.bool, tags.null],
    string: [tags.string, tags.special(tags.string)],
    number: [tags.number],
    comment: [tags.comment],
    operator: [tags.operator],
    punctuation: [tags.punctuation],
    function: [tags.definition(tags.function(tags.variableName)), tags.definition(tags.className)],
  }).map(([name, tag]) => ({ tag, color: `var(--md-code-hl-${name}-color)` })),
);

const undoHistory = new Compartment();
const notTyped = Annotation.define<true>();
const markLine = StateEffect.define<number | null>();
const errorLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state }) {
    const effect = effects.find((candidate) => candidate.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value) return Decoration.none;
    const line = state.doc.line(Math.min(effect.value, state.doc.lines));
    return Decoration.set(Decoration.line({ class: "lc-error-line" }).range(line.from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private marked: number | null = null;

  constructor(
    private readonly listing: HTMLElement,
    code: string,
    owner: EditorOwner,
  ) {
    const run = () => {
      owner.run();
      return true;
    };
    this.view = new EditorView({
      doc: code,
      extensions: [
        Prec.highest(
          keymap.of(["Mod-Enter", "Ctrl-Enter", "Shift-Enter"].map((key) => ({ key, run }))),
        ),
        assistance(owner),
        keymap.of([
          { key: "Tab", run: indentMore, shift: indentLess },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        // Esc may also close a list or a selection. Either way, the next Tab leaves the editor.
        Prec.highest(
          EditorView.domEventHandlers({
            keydown: ({ key }, view) => void (key === "Escape" && view.setTabFocusMode(10_000)),
          }),
        ),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        lineNumbers(),
        undoHistory.of(history()),
        syntaxHighlighting(colours),
        errorLine,
        EditorView.contentAttributes.of({
          "aria-label": `Python code: ${owner.title}`,
          "aria-description": "Shift+Enter runs it. Escape and then Tab leaves.",
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const typed = docChanged && !transactions.some((change) => change.annotation(notTyped));
          if (typed) owner.edited(state.doc.toString());
        }),
      ],
    });
    listing.replaceWith(this.view.dom);
  }

  /** If it is not undoable, neither is anything before it. */
  replace(code: string, { undoable }: { undoable: boolean }): void {
    const { doc } = this.view.state;
    if (code === doc.toString()) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: code },
      annotations: [notTyped.of(true), isolateHistory.of("full")],
    });
    if (undoable) return;
    this.view.dispatch({ effects: undoHistory.reconfigure([]) });
    this.view.dispatch({ effects: undoHistory.reconfigure(history()) });
  }

  markError(line: number | null): void {
    if (line || this.marked) this.view.dispatch({ effects: markLine.of(line) });
    this.marked = line;
  }

  focus(): void {
    this.view.focus();
  }

  /** Whether it holds nothing that its listing doesn't: no focus, mark or history. */
  get isUnused(): boolean {
    const { state, hasFocus } = this.view;
    return !(hasFocus || this.marked || undoDepth(state) || redoDepth(state));
  }

  backToListing(): void {
    this.view.dom.replaceWith(this.listing);
    this.destroy();
  }

  destroy(): void {
    this.view.destroy();
  }
}
