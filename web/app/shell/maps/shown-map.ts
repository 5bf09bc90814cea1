// Knows where the viewer's map came from, and tells a reload of that map from the opening of another.
import type { LanewayViewer } from 'laneway/element';
import type { SharedState } from '../links/format.ts';

/** Where a map came from. One such object stands for the map through all its reloads, so it can be the key of a WeakMap. */
export type Origin = {
  /** If it is empty, the name in the map's header is shown. */
  name: string;
  /** A local map has none. */
  address?: string;
  /** The map came with the scenario at this address, which links name in its place until it is edited. */
  scenario?: string;
  /** Whether the address bar may hold this local map, because it came from a link or the user has shared it. */
  isInLink?: boolean;
  /** The same for the other files that the user has opened on it. These are the fields of the state that hold them. */
  sharedFields?: string[];
  /** Whether the page finds this local map again by itself, as an exported page and `laneway view` do. */
  isSupplied?: boolean;
  /** The id under which the browser keeps the work on this map. */
  workId?: string;
  /** Whether a tool makes the map from its part of the shared state, so that a link needs nothing else. */
  isMadeByTool?: boolean;
  /** Whether the user has edited the map, so that its bytes are their work. It then has no address. */
  isEdited?: boolean;
  /** Whether those edits are in no file of the user's yet. */
  isUnsaved?: boolean;
  /** Whether the file was gzipped before it was edited. */
  wasGzipped?: boolean;
};

export type OpenOptions = {
  /** A link's state, to restore once the map is shown. */
  state?: SharedState;
  /** Is called when the map is shown and the state restored. It is never called if the load fails. */
  onShown?: () => void;
  /** The map is a further stage of the work that is shown, so the list of recent work gets no new entry. */
  continues?: boolean;
  /** These become part of the origin when the map is shown, and not before, since they describe the new bytes. */
  facts?: Partial<Origin>;
};

export type MapLoad = { origin: Origin; isReload: boolean; state?: SharedState; continues?: boolean };

export class ShownMap {
  /** It is undefined until the first map is shown. */
  origin?: Origin;
  /** The state with which the page's first map was opened. */
  firstState?: SharedState;
  /** Counts the attempts to open a map, so that slow work for an earlier one can be dropped. */
  attempt: number = 0;
  /** It is true from an edit until its picture is there. */
  isShowingEdit?: boolean;
  readonly #viewer: LanewayViewer;
  readonly #listeners: ((load: MapLoad) => void)[] = [];
  readonly #leavers: (() => void)[] = [];
  /** The map that was asked for last. It stays here if the load fails or is cancelled, of which the viewer may say nothing. */
  #opening?: OpenOptions & { origin: Origin; source: Blob | string };
  #source: Blob | null = null;

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
    viewer.addEventListener('load', (): void => this.#announce());
  }

  get name(): string {
    return this.origin?.name || this.#viewer.map?.header.name || 'Laneway';
  }

  /** A name for downloads, without an extension. */
  get fileName(): string {
    return this.name.replace(/\.\w+$/, '').replaceAll(/[^\p{L}\p{N} _-]/gu, '_');
  }

  onLoad(listener: (load: MapLoad) => void): void {
    this.#listeners.push(listener);
  }

  /** The listener is called before each attempt to open a map, while the viewer still has the old one. */
  onAttempt(listener: () => void): void {
    this.#leavers.push(listener);
  }

  /** Starts an attempt that has work to do before it can call `open`, and gives its number. */
  beginAttempt(): number {
    for (const listener of this.#leavers) listener();
    return ++this.attempt;
  }

  /** Loads a file or an address. With the origin that is shown this is a reload, which keeps the camera and the open tools. */
  open(source: Blob | string, origin: Origin, options: OpenOptions = {}): void {
    const viewer = this.#viewer;
    const camera = origin === this.origin && viewer.getCamera();
    this.beginAttempt();
    this.#opening = { ...options, origin, source };
    viewer.open(source);
    if (camera) viewer.setCamera(camera);
    // The lane layer must be known before the map is read. The rest of the state waits, so that a failure changes nothing.
    if (options.state) viewer.laneLayer = options.state.laneLayer ?? 'permanent';
  }

  #announce(): void {
    // A load that nobody here asked for is the viewer's own: it reads its map again when the lane layer changes.
    const { source } = this.#viewer;
    const isOwn = source === this.#source && source !== this.#opening?.source;
    const { origin = this.origin ?? { name: '' }, state, onShown, continues, facts } = (!isOwn && this.#opening) || {};
    const isReload = origin === this.origin;
    if (!isReload) this.#viewer.terrain = null;
    if (!isReload && this.origin) {
      this.#viewer.setEgo(null);
      this.#viewer.setActors([]);
    }
    if (!this.origin) this.firstState = state;
    this.#opening = undefined;
    this.origin = Object.assign(origin, facts);
    this.#source = source;
    for (const listener of this.#listeners) listener({ origin, isReload, state, continues });
    onShown?.();
  }
}
