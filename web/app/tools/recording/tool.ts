// Opens a recording of many objects, and keeps it on the map and the timeline until it is cleared.
import { LanewayError, type Progress } from 'laneway';
import { detectRecording, readRecording, type Recording } from 'laneway/recording';
import { create } from '../../shell/dom.ts';
import { type TimelineState, timelineStateOf } from '../../shell/timeline/source.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { faultPanel, readingPanel, recordingPanel } from './panel.ts';
import { type Loaded, ShownRecording } from './shown-recording.ts';
import { flyToWhole, shareOnLanes } from './source.ts';
import { dropFiles, type Given, restoreFiles, type Settings, storeFiles } from './stored.ts';

/** Other settings may mend the faults with these codes. */
const MENDABLE = ['ambiguous-recording', 'invalid-argument'];

class RecordingTool implements Tool {
  readonly #shell: Shell;
  #shown?: ShownRecording;
  /** This gives up the file that is being read, so that a slow one cannot land on a later map or recording. */
  #reading?: AbortController;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.shown.onLoad(({ isReload, state }): void => this.#followMap(isReload, !!state));
  }

  /** A recording goes along to a map that the user opens next, if it lies better on that one. */
  #followMap(isReload: boolean, hasOwnWork: boolean): void {
    if (isReload) return;
    const shown = this.#shown;
    this.#reading?.abort();
    this.#put(undefined);
    if (shown && !hasOwnWork && this.#shareOnLanes(shown.loaded.recording) > shown.onLanes)
      this.#present(shown.loaded, shown.timeline.state);
  }

  #shareOnLanes(recording: Recording): number {
    return shareOnLanes(recording, this.#shell.requireMap().map);
  }

  #put(next: ShownRecording | undefined): void {
    this.#shown?.timeline.close();
    this.#shown = next;
    this.#shell.showResult(!!next);
    if (next) next.onLanes = this.#shareOnLanes(next.loaded.recording);
  }

  #present(loaded: Loaded, state: TimelineState): void {
    const before = this.#shown?.loaded.stored;
    if (before && before !== loaded.stored) dropFiles(before);
    this.#put(new ShownRecording(this.#shell, loaded, state));
    this.open();
    flyToWhole(loaded.recording, this.#shell.viewer);
    this.#shell.noteChange();
  }

  #read({ file, meta, settings }: Given, onProgress?: (progress: Progress) => void): [Promise<Recording>, AbortSignal] {
    this.#reading?.abort();
    const { signal } = (this.#reading = new AbortController());
    return [readRecording(file, { ...settings, meta, signal, onProgress }), signal];
  }

  /** A file that cannot be read leaves the present recording as it is. */
  async #open(given: Given, usesOwnMap: boolean): Promise<void> {
    const shell = this.#shell;
    const bar = create('progress');
    const earlier = this.#shown?.loaded.given.file === given.file ? this.#shown : undefined;
    shell.closeCard();
    const [reading, signal] = this.#read(given, ({ loaded, total }): void => void (bar.value = loaded / (total || 1)));
    const own = this.#reading;
    let isReading = true;
    shell.showCard(() => readingPanel(given, bar, (): void => (isReading ? own?.abort() : undefined)));
    try {
      const recording = await reading;
      const isStored = earlier && earlier.loaded.given.meta === given.meta;
      const stored = isStored ? earlier.loaded.stored : await storeFiles([given.file, ...given.meta]);
      if (signal.aborted) return isStored ? undefined : dropFiles(stored);
      isReading = false;
      const onShown = (): void =>
        this.#present({ given, recording, stored }, earlier?.timeline.state ?? timelineStateOf());
      const { text, name } = recording.map;
      if (!text || !usesOwnMap) return onShown();
      shell.closeCard();
      this.#put(undefined);
      shell.shown.open(new Blob([text]), { name: name?.replace(/.*[\\/]/, '') || given.file.name }, { onShown });
    } catch (error) {
      if (!signal.aborted) await this.#showFault(given, error, usesOwnMap);
    }
  }

  async #showFault(given: Given, error: unknown, usesOwnMap: boolean): Promise<void> {
    const hasSettings = Object.values(given.settings).some(Boolean);
    if (!(error instanceof LanewayError && (hasSettings || MENDABLE.includes(error.code))))
      return this.#shell.showError(given.file.name, error);
    const format = (await detectRecording(given.file).catch((): null => null)) ?? 'csv';
    const readAgain = (settings: Settings): void => void this.#open({ ...given, settings }, usesOwnMap);
    this.#shell.showCard(() => faultPanel(given, format, error, readAgain));
  }

  open(): void {
    const shown = this.#shown;
    if (!shown) return;
    const { given, recording, stored } = shown.loaded;
    const clear = (): void => {
      this.#shell.closeCard();
      this.#put(undefined);
      dropFiles(stored);
    };
    const showAll = (): void => flyToWhole(recording, this.#shell.viewer);
    const readAgain = (settings: Settings): void => void this.#open({ ...given, settings }, false);
    const openAsTrace = (): void => {
      clear();
      this.#shell.openFile(given.file);
    };
    // A panel beside the map that has an ego is running something of its own there.
    if (this.#shell.viewer.egoStatus) this.#shell.closeBeside();
    shown.timeline.open();
    this.#shell.showCard(() => recordingPanel(shown, { clear, showAll, readAgain, openAsTrace }));
  }

  /** Meta files that come alone are for the recording that is shown. */
  async openRecording(file: File | undefined, meta: File[], hasMap: boolean): Promise<void> {
    const before = this.#shown?.loaded.given;
    if (file) return this.#open({ file, meta, settings: {} }, !hasMap);
    if (!before) throw new Error(t('These files only describe a recording. Open them together with it.'));
    const kept = before.meta.filter(({ name }) => !meta.some((each) => each.name === name));
    return this.#open({ ...before, meta: [...kept, ...meta] }, false);
  }

  onMap(isReload: boolean): void {
    if (!isReload || !this.#shown) return;
    this.#shown.onLanes = this.#shareOnLanes(this.#shown.loaded.recording);
    this.#shown.timeline.refresh();
  }

  save(): unknown {
    return this.#shown?.save();
  }

  async restore(saved: unknown): Promise<void> {
    const { attempt } = this.#shell.shown;
    const { given, stored } = await restoreFiles(saved);
    if (attempt !== this.#shell.shown.attempt) return;
    const [reading, signal] = this.#read(given);
    const recording = await reading.catch((error: unknown): undefined => {
      if (!signal.aborted) throw error;
    });
    if (!recording || signal.aborted) return;
    const shown = new ShownRecording(this.#shell, { given, recording, stored }, timelineStateOf(saved));
    this.#put(shown);
    if (!(saved as { isSetAside?: unknown }).isSetAside) shown.timeline.open();
  }
}

export const createTool = (shell: Shell): Tool => new RecordingTool(shell);
