// The panel beside the map: undo and save, the forms for what is selected, and its XML.
import type { Feature } from 'laneway/three';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { choiceButtons, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { Panel, Shell } from '../../shell/tool.ts';
import type { Bench, MapClick, Part } from './bench.ts';
import { t } from './chinese.ts';
import type { Editing } from './editing.ts';
import { ElementForm } from './element-form.ts';
import { type Focus, focusOn, refound } from './focus.ts';
import { laneForm } from './lane-form.ts';
import { mapForm } from './map-form.ts';
import { placedForm } from './placed-form.ts';
import { canChooseFile, type Saving } from './saving.ts';
import { elementOf, HEADER, placedOf } from './selection.ts';
import type { TypedXml } from './typed-xml.ts';
import { XmlPane } from './xml-pane.ts';
import './edit.css';

export type PanelParts = { shell: Shell; editing: Editing; typing: TypedXml; saving: Saving; onClose: () => void };
type Tab = 'selection' | 'attributes' | 'map';

/** Names a selection in terms that outlast an edit, as its key does not. */
function subjectOf(selected: Feature | null): string {
  if (selected?.type === 'lane')
    return JSON.stringify([selected.position.road, selected.position.lane, selected.position.s]);
  const placed = placedOf(selected);
  return placed ? JSON.stringify([selected?.type, placed.id, placed.road, placed.s]) : '';
}

function formFor(bench: Bench, selected: Feature | null): Part {
  if (selected?.type === 'lane') return laneForm(bench, selected.position);
  if (selected?.type === 'signal') return placedForm(bench, t('Signal {}', selected.signal.id));
  if (selected?.type === 'object') return placedForm(bench, t('Object {}', selected.object.id));
  return {
    element: create('p', t('Click a lane, a signal or an object on the map.')),
    draw(): void {},
    erase(): void {},
  };
}

export class EditPanel implements Panel {
  readonly body: HTMLElement;
  readonly #parts: PanelParts;
  readonly #bench: Bench;
  readonly #closing: AbortController = new AbortController();
  readonly #status: HTMLElement = statusLine();
  readonly #undo: HTMLButtonElement = textButton(t('Undo'), (): void => this.#step('undo'));
  readonly #redo: HTMLButtonElement = textButton(t('Redo'), (): void => this.#step('redo'));
  readonly #forms: HTMLElement = Object.assign(create('div'), { className: 'forms' });
  readonly #xml: XmlPane;
  readonly #elementForm: ElementForm;
  readonly #mapForm: Part;
  #selectionForm?: Part;
  #subject?: string;
  #tab: Tab = 'selection';
  /** This element's attributes and XML are shown. */
  #focus: Focus = { xpath: HEADER };
  #takeClick?: (click: MapClick) => boolean;

  constructor(parts: PanelParts) {
    const { shell, editing, typing, saving } = parts;
    this.#parts = parts;
    this.#bench = {
      shell,
      edit: (done, edits, onShown): void => void this.#edit(done, edits, onShown),
      read: (job): void => editing.document && job(editing.document),
      pick: (prompt, take): void => this.#pick(prompt, take),
      focus: (xpath): void => this.focus(xpath),
    };
    this.#xml = new XmlPane(editing, typing);
    this.#elementForm = new ElementForm(this.#bench);
    this.#mapForm = mapForm(this.#bench);
    const saveAs = canChooseFile() ? [textButton(t('Save as…'), (): void => saving.saveAs())] : [];
    const actions = row(
      this.#undo,
      this.#redo,
      ...saveAs,
      textButton(t('Save'), (): void => saving.save(), 'primary'),
    );
    const tabs = choiceButtons<Tab>(
      { selection: t('Selection'), attributes: t('Attributes'), map: t('Map') },
      (tab): void => {
        this.#tab = tab;
        this.#endPick();
        this.#showForms();
      },
    );
    const top = Object.assign(create('div', actions, tabs, this.#status), { className: 'top' });
    this.body = withAttributes(create('section', top, this.#forms, this.#xml.element), {
      id: 'editor',
      'aria-label': t('Edit the map'),
    });
    this.#listen();
    this.onReload();
  }

  #listen(): void {
    const { shell, typing } = this.#parts;
    const onClick = (event: CustomEvent<MapClick>): void => {
      const take = this.#takeClick;
      if (!take) return;
      event.preventDefault(); // The click is the tool's, so it selects nothing.
      if (take(event.detail) && this.#takeClick === take) this.#endPick();
    };
    shell.viewer.addEventListener('mapclick', onClick, this.#closing);
    // A reload lets go of the selection for a moment, so this waits until that is over.
    shell.viewer.addEventListener('select', (): void => queueMicrotask(() => this.#followSelection()), this.#closing);
    const onKey = ({ key }: KeyboardEvent): void => (key === 'Escape' ? this.#endPick() : undefined);
    addEventListener('keydown', onKey, { capture: true, signal: this.#closing.signal });
    typing.onChange = (): void => this.#xml.refresh();
  }

  #report(text: string, isFault: boolean = false): void {
    this.#status.textContent = text;
    this.#status.className = isFault ? 'fault' : '';
  }

  #pick(prompt: string, take: (click: MapClick) => boolean): void {
    this.#report(prompt);
    this.#status.className = 'prompt';
    this.#status.append(textButton(t('Cancel'), (): void => this.#endPick()));
    this.#takeClick = take;
  }

  #endPick(): void {
    this.#takeClick = undefined;
    if (this.#status.className === 'prompt') this.#report('');
  }

  async #edit(...[done, edits, onShown]: Parameters<Bench['edit']>): Promise<void> {
    const { editing } = this.#parts;
    this.#endPick();
    try {
      const { document } = editing;
      const revision = document?.revision;
      const showing = editing.change(edits);
      const report = typeof done === 'string' ? done : done();
      this.#report(document?.revision === revision ? t('Nothing had to change.') : report);
      await showing;
      if (document && editing.document === document && !this.#closing.signal.aborted) onShown?.(document);
    } catch (error) {
      this.#report(messageOf(error), true);
    }
  }

  /** Follows a change of the document's text, of which the last report then no longer speaks. */
  onEdit(): void {
    this.#report('');
    this.refresh();
  }

  #step(way: 'undo' | 'redo'): void {
    this.#report('');
    this.#parts.editing[way]().catch((error: unknown): void => this.#report(messageOf(error), true));
  }

  #followSelection(): void {
    const { shell, editing } = this.#parts;
    const { selected } = shell.viewer;
    const { document } = editing;
    if (!document || this.#closing.signal.aborted) return;
    const subject = subjectOf(selected);
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#selectionForm?.erase();
      this.#selectionForm = formFor(this.#bench, selected);
      this.#endPick();
      const element = elementOf(document, selected);
      if (element) this.focus(element.xpath);
    }
    this.#showForms();
  }

  #showForms(): void {
    const { document } = this.#parts.editing;
    const selectionForm = this.#selectionForm;
    if (!document || !selectionForm) return;
    const shown = { selection: selectionForm, attributes: this.#elementForm, map: this.#mapForm }[this.#tab];
    for (const form of [selectionForm, this.#mapForm]) {
      // A signal can be dragged whatever the tab.
      if (form === shown || (form === selectionForm && placedOf(this.#parts.shell.viewer.selected))) form.draw();
      else form.erase();
    }
    if (shown === this.#elementForm) this.#elementForm.show(document, this.#focus.xpath);
    if (this.#forms.firstChild !== shown.element) this.#forms.replaceChildren(shown.element);
  }

  /** Shows an element's XML and attributes. */
  focus(xpath: string): void {
    const { editing, typing } = this.#parts;
    const { document } = editing;
    if (!document || !xpath) return;
    if (!typing.fault) typing.apply();
    this.#focus = focusOn(document, xpath);
    this.#xml.show(xpath);
    if (this.#tab === 'attributes') this.#elementForm.show(document, xpath);
  }

  /** Call it when the document's text has changed. */
  refresh(): void {
    const { document } = this.#parts.editing;
    this.#undo.disabled = !document?.canUndo;
    this.#redo.disabled = !document?.canRedo;
    if (!document) return;
    this.#focus = refound(document, this.#focus);
    this.#xml.refresh(this.#focus.xpath);
    if (this.#tab === 'attributes') this.#elementForm.show(document, this.#focus.xpath);
  }

  onReload(): void {
    const { editing } = this.#parts;
    const isNew = !editing.document;
    if (isNew) this.#report(t('The file is still being read.'));
    const show = (): void => {
      if (this.#closing.signal.aborted) return;
      if (isNew) this.#report('');
      this.refresh();
      this.#followSelection();
    };
    editing.open().then(show, (error: unknown): void => this.#report(messageOf(error), true));
  }

  close(): void {
    const { typing, onClose } = this.#parts;
    this.#closing.abort();
    typing.onChange = undefined;
    onClose();
    this.#selectionForm?.erase();
    this.#mapForm.erase();
    this.#xml.dispose();
    if (!typing.fault) typing.apply();
  }
}
