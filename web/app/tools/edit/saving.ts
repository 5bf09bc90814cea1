// Saves the map: into its own file where the browser allows that, and otherwise as a download.
import { create } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import { diskFiles, type FilePickers } from '../../shell/maps/disk-files.ts';
import { haveSameBytes } from '../../shell/maps/same-bytes.ts';
import { showNotice } from '../../shell/notice.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Editing } from './editing.ts';

export const canChooseFile = (): boolean => !!(window as FilePickers).showSaveFilePicker;

export class Saving {
  readonly #shell: Shell;
  readonly #editing: Editing;
  /** Applies what has been typed, and says whether some of it could not be. */
  readonly #leavesTypedXml: () => boolean;
  /** One job runs at a time, so that a second press does not take the first one's write for someone else's. */
  #queue: Promise<void> = Promise.resolve();

  constructor(shell: Shell, editing: Editing, leavesTypedXml: () => boolean) {
    this.#shell = shell;
    this.#editing = editing;
    this.#leavesTypedXml = leavesTypedXml;
  }

  get #name(): string {
    const { origin, fileName } = this.#shell.shown;
    return origin && /\.(xodrz?|xml|gz)$/i.test(origin.name) ? origin.name.replace(/.*\//, '') : `${fileName}.xodr`;
  }

  #run(job: () => Promise<void>): void {
    const { shown, showError } = this.#shell;
    const { origin } = shown;
    this.#queue = this.#queue
      .then(() => (origin === shown.origin ? job() : undefined))
      .catch((error: unknown): void => {
        const isCancelled = error instanceof DOMException && error.name === 'AbortError';
        if (isCancelled) showNotice(t('The map was not saved.'));
        else showError(t('The map was not saved.'), error);
      });
  }

  /** Hands the file to `deliver`, which gives the name under which the user has it. */
  async #deliver(deliver: (content: Blob) => string | Promise<string>): Promise<void> {
    // A click on the map makes its edit once the GPU has said what was hit. The GPU answers in order, so this waits for that.
    const { viewer } = this.#shell;
    const { left, top, width, height } = viewer.getBoundingClientRect();
    await viewer.pointAt(left + width / 2, top + height / 2).catch((): void => {});
    await new Promise((resolve): void => void setTimeout(resolve));
    const isPartial = this.#leavesTypedXml();
    const { content, markSaved } = await this.#editing.file();
    const name = await deliver(content);
    markSaved();
    showNotice(t(isPartial ? 'Saved {}, without the typed XML that is not applied.' : 'Saved {}.', name));
  }

  #download(): Promise<void> {
    return this.#deliver((content): string => {
      download(content, this.#name);
      return this.#name;
    });
  }

  /** With `expected`, the user is asked first unless the file still has that content. */
  async #write(handle: FileSystemFileHandle, expected?: Blob): Promise<void> {
    const { shown } = this.#shell;
    const { origin } = shown;
    // Opening may wait for the user's permission, so the file is compared afterwards. It changes only when the stream closes.
    // Optional: only a browser with a file picker gives handles.
    const [name, stream, found] = [handle.name, await handle.createWritable(), expected && (await handle.getFile())];
    const hasChanged = found && expected && !(await haveSameBytes(found, expected));
    if (hasChanged || !origin || origin !== shown.origin) {
      await stream.abort();
      if (origin === shown.origin) this.#ask(handle, name);
      return;
    }
    await this.#deliver(async (content): Promise<string> => {
      // Optional: only a browser with a file picker gives handles.
      await stream.write(content);
      await stream.close();
      diskFiles.set(origin, { handle, content });
      return name;
    });
  }

  #ask(handle: FileSystemFileHandle, name: string): void {
    const { showCard, closeCard } = this.#shell;
    const answer = (text: string, job: () => Promise<void>, className?: string): HTMLElement =>
      textButton(
        text,
        (): void => {
          closeCard();
          this.#run(job);
        },
        className,
      );
    const body = create(
      'div',
      create('p', t('{} has changed on disk since it was opened or saved here.', name)),
      row(
        answer(t('Download a copy'), () => this.#download(), 'primary'),
        answer(t('Overwrite it'), () => this.#write(handle)),
      ),
    );
    showCard(() => ({ title: t('The map was not saved.'), body, onReload(): void {}, close(): void {} }));
  }

  save(): void {
    this.#run(() => {
      const { origin } = this.#shell.shown;
      const file = origin && diskFiles.get(origin);
      return file ? this.#write(file.handle, file.content) : this.#download();
    });
  }

  /** The browser's own dialog asks before it replaces a file. Later saves go to the chosen one. */
  saveAs(): void {
    this.#run(async (): Promise<void> => {
      const { origin } = this.#shell.shown;
      const handle = await (window as FilePickers).showSaveFilePicker?.({ suggestedName: this.#name });
      if (handle && origin === this.#shell.shown.origin) await this.#write(handle);
    });
  }
}
