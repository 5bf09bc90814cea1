// Checks, edits and saves the map's file. The problems panel and the editor work on the same document.
import { isTyping } from '../../shell/dom.ts';
import { onLanguage } from '../../shell/language.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Editing } from './editing.ts';
import { FindingsPanel } from './findings-panel.ts';
import type { EditPanel } from './panel.ts';
import { Saving } from './saving.ts';
import { checkedTyped, type Typed, TypedXml } from './typed-xml.ts';

const VERSION = 1;

/** The edits themselves are in the map's bytes. */
type Stored = { version: number; typed?: Typed };

class EditTool implements Tool {
  readonly #shell: Shell;
  readonly #editing: Editing;
  readonly #typing: TypedXml;
  readonly #saving: Saving;
  #panel?: EditPanel;
  #findings?: FindingsPanel;
  /** It is true for the moment after the panel has closed. */
  #wasOpen: boolean = false;

  constructor(shell: Shell) {
    const editing = new Editing(shell);
    const typing = new TypedXml(editing);
    this.#shell = shell;
    this.#editing = editing;
    this.#typing = typing;
    this.#saving = new Saving(shell, editing, (): boolean => {
      typing.apply();
      return !!typing.typed;
    });
    editing.onChange((): void => this.#panel?.onEdit());
    // Applying typed XML would cancel the opening of another map.
    shell.shown.onAttempt((): void => (shell.shown.isShowingEdit ? undefined : typing.hold()));
    shell.onChange((): void => shell.showResult(!!this.save()));
    onLanguage((): void => this.#panel && this.#reopen());
    addEventListener('keydown', (event): void => this.#onKey(event));
  }

  #reopen(): void {
    this.open().catch((error: unknown): void => this.#shell.showError(t('Edit the map'), error));
  }

  #onKey(event: KeyboardEvent): void {
    const { shown, showError } = this.#shell;
    const isInUse = this.#panel ?? this.#findings?.isVisible;
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    const key = event.key.toLowerCase();
    if (key === 's' && (isInUse || shown.origin?.isEdited)) {
      event.preventDefault();
      // An attribute's field hands over its value when it loses the focus.
      if (event.target instanceof HTMLInputElement) event.target.blur();
      this.#saving.save();
    } else if ((key === 'z' || key === 'y') && isInUse && !isTyping(event)) {
      event.preventDefault();
      const way = key === 'y' || event.shiftKey ? 'redo' : 'undo';
      this.#editing[way]().catch((error: unknown): void => showError(t('Edit the map'), error));
    }
  }

  async open(): Promise<void> {
    const shell = this.#shell;
    shell.requireMap();
    // The problems panel does not need the XML editor.
    const { EditPanel } = await import('./panel.ts');
    const onClose = (): void => {
      this.#panel = undefined;
      this.#wasOpen = true;
      queueMicrotask((): void => void (this.#wasOpen = false));
    };
    const parts = { shell, editing: this.#editing, typing: this.#typing, saving: this.#saving, onClose };
    shell.showBeside(() => (this.#panel = new EditPanel(parts)));
  }

  async #showElement(xpath: string): Promise<void> {
    if (!this.#panel) await this.open();
    await this.#editing.open();
    this.#panel?.focus(xpath);
  }

  showProblems(host: HTMLElement): void {
    const parts = { shell: this.#shell, editing: this.#editing, saving: this.#saving };
    this.#findings = new FindingsPanel(host, {
      ...parts,
      showElement: (xpath): Promise<void> => this.#showElement(xpath),
    });
  }

  onMap(isReload: boolean): void {
    const isSameDocument = this.#editing.followMap();
    if (!isReload && !isSameDocument) this.#typing.set();
    // The first edit of a sketch opens a new map, for which the shell has closed the panel.
    if (!isReload && isSameDocument && this.#wasOpen) this.#reopen();
    this.#findings?.followMap(isSameDocument, isReload);
  }

  save(): Stored | undefined {
    const { typed } = this.#typing;
    return typed || this.#shell.shown.origin?.isEdited ? { version: VERSION, typed } : undefined;
  }

  restore(saved: unknown): void {
    const { version, typed } = Object(saved) as Stored;
    if (version > VERSION) throw new Error(t('These edits were saved by a newer Laneway, as version {}.', version));
    if (version !== VERSION) throw new Error(t('The saved XML is damaged.'));
    const checked = checkedTyped(typed);
    // Text from a link is shown, but only the user applies it.
    this.#typing.set(checked, checked && { error: t('This XML was typed earlier.'), isConflict: true });
  }
}

export function createTool(shell: Shell): Tool {
  return new EditTool(shell);
}
