// Shows the XML of one road, junction or other child of the root, for the user to edit.
import { xml } from '@codemirror/lang-xml';
import { syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, type Extension, Transaction } from '@codemirror/state';
import { lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { editorLook } from '../../shell/kit/code-editor.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import type { Editing } from './editing.ts';
import { topOf } from './selection.ts';
import { type TypedXml, xmlAt } from './typed-xml.ts';

/** Gives the one replacement that makes `after` of `before`, so that the cursor and the scroll position can stay. */
function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let from = 0;
  let tail = 0;
  while (from < most && before[from] === after[from]) from++;
  while (tail < most - from && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** Going to an element scrolls only the editor. On a phone, the sheet round it would otherwise scroll too. */
const scrollInside: Extension = EditorView.scrollHandler.of((view, { head }, { y }): boolean => {
  if (y === 'start') view.scrollDOM.scrollTop = view.lineBlockAt(head).top;
  return y === 'start';
});

export class XmlPane {
  readonly element: HTMLElement;
  readonly #editing: Editing;
  readonly #typing: TypedXml;
  readonly #view: EditorView = new EditorView();
  readonly #fault: HTMLElement = withAttributes(create('div'), { class: 'fault', role: 'alert' });
  /** It holds what depends on the theme, and on the element's place in the file. */
  readonly #look: Compartment = new Compartment();
  readonly #themeWatcher: MutationObserver = new MutationObserver((): void => this.refresh());
  /** This is the path of the element that the user wants to see. */
  #focus: string = '';
  /** This is the path of the element whose XML is shown. */
  #top?: string;
  /** The look is renewed only when this changes, since that makes the editor measure its lines again, and jump. */
  #lookKey: string = '';

  constructor(editing: Editing, typing: TypedXml) {
    this.#editing = editing;
    this.#typing = typing;
    this.element = Object.assign(create('div', this.#fault, this.#view.dom), { className: 'xml' });
    this.#themeWatcher.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  }

  #stateFor(text: string): EditorState {
    const onUpdate = EditorView.updateListener.of(({ docChanged, transactions, state }): void => {
      const isTyped = docChanged && !transactions.some((each) => each.annotation(Transaction.remote));
      if (isTyped && this.#top) this.#typing.type(this.#top, state.doc.toString());
    });
    const extensions = [basicSetup, xml(), syntaxHighlighting(classHighlighter), lintGutter(), EditorView.lineWrapping];
    return EditorState.create({ doc: text, extensions: [extensions, scrollInside, onUpdate, this.#look.of([])] });
  }

  #lineAt(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  #showFault(): void {
    const typing = this.#typing;
    const { fault } = typing;
    const message = fault && messageOf(fault.error);
    const place = fault?.line === undefined ? undefined : this.#lineAt(fault.line);
    const marks: Diagnostic[] =
      message && place ? [{ from: place.from, to: place.to, severity: 'error', message }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
    if (!message) return this.#fault.replaceChildren();
    const force = fault.isConflict ? [textButton(t('Apply anyway'), (): void => typing.apply(true))] : [];
    const discard = textButton(t('Discard'), (): void => typing.set());
    this.#fault.replaceChildren(row(create('p', t('Not applied: {}', message)), ...force, discard));
  }

  /** Shows the document as it is now. Text that is not applied stays instead, whatever is selected. */
  refresh(focus: string = this.#focus): void {
    this.#focus = focus;
    const { document } = this.#editing;
    const { typed } = this.#typing;
    const view = this.#view;
    const top = typed?.xpath ?? topOf(this.#focus);
    const text = typed?.text ?? (document && xmlAt(document, top));
    const shown = view.state.doc.toString();
    if (top !== this.#top) view.setState(this.#stateFor(text ?? ''));
    // The space that the user has typed round the element is no part of it, but must not vanish under their cursor.
    else if (text?.trim() !== shown.trim()) {
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      view.dispatch({ changes: changeBetween(shown, text ?? ''), annotations });
    }
    const firstLine = (typed ? this.#typing.firstLine : document?.element(top)?.line) ?? 1;
    const look: Extension = [
      editorLook('XML'),
      lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
      EditorState.readOnly.of(text === undefined),
    ];
    const lookKey = JSON.stringify([
      top,
      firstLine,
      text === undefined,
      globalThis.document.documentElement.dataset.theme,
    ]);
    if (lookKey !== this.#lookKey) view.dispatch({ effects: this.#look.reconfigure(look) });
    this.#top = top;
    this.#lookKey = lookKey;
    this.#showFault();
  }

  /** Shows the XML round an element, with the cursor at its start. */
  show(xpath: string): void {
    const { document } = this.#editing;
    this.refresh(xpath);
    const top = document?.element(topOf(xpath));
    const element = document?.element(xpath);
    if (this.#typing.typed || !document || !top || !element || xpath.length < top.xpath.length) return;
    // A file may have many elements on one line.
    const { from } = this.#lineAt(element.line - top.line + 1);
    const found = this.#view.state.doc.toString().indexOf(xmlAt(document, xpath) ?? '', from);
    const anchor = Math.max(found, from);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'start' }) });
  }

  dispose(): void {
    this.#themeWatcher.disconnect();
    this.#view.destroy();
  }
}
