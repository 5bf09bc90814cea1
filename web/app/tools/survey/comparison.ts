// Compares the map that is shown with another file, and keeps the result on the map.
import { loadMap } from 'laneway';
import { type Change, compareMaps } from 'laneway/document';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { messageOf } from '../../shell/errors.ts';
import { keepFile, keptFile } from '../../shell/works/kept-files.ts';
import { drawChanges } from './change-colors.ts';
import { t } from './chinese.ts';

/** The browser keeps the file under `key`. It is the older version, unless `isNewer` says otherwise. */
type Other = { name: string; key: string; isNewer: boolean };

export class Comparison {
  other?: Other;
  /** Until one of these two is set, the comparison is under way. */
  changes?: Change[];
  failure?: string;
  readonly #viewer: LanewayViewer;
  readonly #onChange: () => void;
  #overlays: Overlay[] = [];
  #running?: AbortController;

  constructor(viewer: LanewayViewer, onChange: () => void) {
    this.#viewer = viewer;
    this.#onChange = onChange;
  }

  async choose(file: File): Promise<void> {
    this.restore({ name: file.name, key: await keepFile(file), isNewer: false });
  }

  restore({ name, key, isNewer }: Record<keyof Other, unknown>): void {
    this.other = { name: String(name), key: String(key), isNewer: Boolean(isNewer) };
    this.refresh();
  }

  clear(): void {
    this.other = undefined;
    this.refresh();
  }

  /** Works the changes out afresh, for the map that is shown now. */
  refresh(): void {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    for (const overlay of this.#overlays.splice(0)) overlay.remove();
    this.changes = this.failure = undefined;
    this.#onChange();
    if (!this.other) return;
    void this.#compare(this.other, signal)
      .catch((error: unknown): void => {
        if (!signal.aborted) this.failure = messageOf(error);
      })
      .then(() => signal.aborted || this.#onChange());
  }

  async #compare({ name, key, isNewer }: Other, signal: AbortSignal): Promise<void> {
    const { map, layer, source } = this.#viewer;
    const file = await keptFile(key);
    if (!file) throw new Error(t('This browser does not have {}. Choose that file to compare with it.', name));
    if (!map || !layer || !source) return;
    const otherMap = await loadMap(file, { signal });
    try {
      const changes = await compareMaps(isNewer ? source : file, isNewer ? file : source, { signal });
      if (signal.aborted) return;
      this.changes = changes;
      this.#overlays = drawChanges(layer, isNewer ? { old: map, new: otherMap } : { old: otherMap, new: map }, changes);
    } finally {
      otherMap.dispose();
    }
  }
}
