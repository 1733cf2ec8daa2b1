import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export interface EditorOptions {
  code: string;
  label: string;
  onChange(code: string): void;
  onSubmit(): void;
}

export class Editor {
  readonly #view: EditorView;

  // Tab is left alone, so that the keyboard can leave the editor.
  constructor({ code, label, onChange, onSubmit }: EditorOptions) {
    const submit = (): boolean => {
      onSubmit();
      return true;
    };
    this.#view = new EditorView({
      doc: code,
      extensions: [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        javascriptLanguage,
        syntaxHighlighting(classHighlighter),
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(this.code);
        }),
      ],
    });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** It can be undone like any other edit. */
  replaceCode(code: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: code } });
    this.#view.focus();
  }

  /** A browser's message for a syntax error names no line, but the editor's parser can. */
  firstUnreadableLine(): number | undefined {
    const cursor = javascriptLanguage.parser.parse(this.code).cursor();
    while (cursor.next()) {
      if (cursor.type.isError) return this.#view.state.doc.lineAt(cursor.from).number;
    }
    return undefined;
  }
}
