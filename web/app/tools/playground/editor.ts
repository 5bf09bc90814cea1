// The editor for a controller. It outlasts the panel, and so does its history of edits.
import { javascript, javascriptLanguage, scopeCompletionSource } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, linter, lintGutter } from '@codemirror/lint';
import { Compartment, type Extension } from '@codemirror/state';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { editorLook } from '../../shell/kit/code-editor.ts';
import { t } from './chinese.ts';
import { completeController } from './completion.ts';
import { findSyntaxFault, type SyntaxFault } from './syntax.ts';

/** The code is checked when typing has paused for this long. */
const CHECK_MS = 400;

export type EditorHooks = {
  /** Is called when the user has changed the code, and not after `setCode`. */
  onEdit: (code: string) => void;
  onCheck: () => void;
};

export class Editor {
  /** This is what the latest check found. */
  fault?: SyntaxFault;
  readonly #view: EditorView;
  readonly #hooks: EditorHooks;
  /** It holds all that depends on the page's theme or language. */
  readonly #look: Compartment = new Compartment();
  readonly #pageWatcher: MutationObserver;
  #code: string;

  constructor(code: string, hooks: EditorHooks) {
    this.#hooks = hooks;
    this.#code = code;
    const onUpdate = EditorView.updateListener.of(({ docChanged, state }): void => {
      if (!docChanged || state.doc.eq(state.toText(this.#code))) return;
      this.#code = state.doc.toString();
      this.fault = undefined;
      hooks.onEdit(this.#code);
    });
    this.#view = new EditorView({
      doc: code,
      extensions: [
        basicSetup,
        javascript(),
        javascriptLanguage.data.of({ autocomplete: completeController }),
        javascriptLanguage.data.of({ autocomplete: scopeCompletionSource({ Math }) }),
        syntaxHighlighting(classHighlighter),
        lintGutter(),
        EditorView.lineWrapping,
        onUpdate,
        this.#look.of(this.#presentLook()),
      ],
    });
    this.#pageWatcher = new MutationObserver((): void =>
      this.#view.dispatch({ effects: this.#look.reconfigure(this.#presentLook()) }),
    );
    this.#pageWatcher.observe(document.documentElement, { attributeFilter: ['data-theme', 'lang'] });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  /** The linter is part of it, since a new one checks again, and so words its marks in the new language. */
  #presentLook(): Extension {
    return [editorLook(t('Your code')), linter(({ state }) => this.#check(state.doc.toString()), { delay: CHECK_MS })];
  }

  #check(code: string): Diagnostic[] {
    const fault = (this.fault = findSyntaxFault(code));
    this.#hooks.onCheck();
    return fault ? [{ from: fault.from, to: fault.to, severity: 'error', message: fault.wording() }] : [];
  }

  /** The code goes in as an edit, so that undo brings the old text back. */
  setCode(code: string): void {
    if (code === this.#code) return;
    this.#code = code;
    this.fault = undefined;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: code }, scrollIntoView: true });
  }

  /** Puts the cursor at the syntax error, if there is one. */
  showFault(): void {
    const fault = findSyntaxFault(this.#view.state.doc.toString());
    if (fault) this.#view.dispatch({ selection: { anchor: fault.from }, scrollIntoView: true });
  }

  dispose(): void {
    this.#pageWatcher.disconnect();
    this.#view.destroy();
  }
}
