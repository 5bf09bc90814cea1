// Answers queries on the map that is shown, and keeps a marker on what the user has gone to.
import type { Overlay } from 'laneway/three';
import type { Shell } from '../../shell/tool.ts';
import { type Entry, type Listed, listOf, type Place } from './entries.ts';
import { matching } from './matching.ts';
import { type Answer, spotsFor } from './spots.ts';
import { plainText } from './typed-text.ts';

/** The user went to the entry of this kind and id, which this query gave. */
export type Found = { query: string; kind: string; id: string };

/** A query has at most this many characters. */
export const MAX_QUERY = 200;
const MARKER = { color: '#d55e00', size: 1 };

export class Finder {
  query: string = '';
  found?: Found;
  /** The open card listens here. It is called when the same query may have another answer. */
  onChange?: () => void;
  readonly #shell: Shell;
  #list?: Listed[];
  #marker?: Overlay;
  /** It is set while the georeference loads. */
  #loading?: Promise<void>;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.places.onChange((): void => this.refresh());
  }

  /** Loads the georeference, if the map has one and that is still to be done. */
  prepare(): void {
    const { viewer, places } = this.#shell;
    if (places.georeference || !viewer.map?.header.geoReference) return;
    const finish = (): void => {
      if (this.#loading === loading) this.#loading = undefined;
      this.refresh();
    };
    const loading: Promise<void> = (this.#loading = places.load().then(finish, finish));
  }

  whenReady(job: () => void): void {
    if (this.#loading) void this.#loading.then(job);
    else job();
  }

  answer(query: string): Answer {
    const { viewer, places } = this.#shell;
    const { map } = viewer;
    const plain = plainText(query);
    if (!map || !plain) return { entries: [], hints: [] };
    const { entries, hints } = spotsFor(map, places.georeference, plain);
    this.#list ??= listOf(map);
    return { entries: [...entries, ...matching(map, this.#list, plain)], hints: this.#loading ? [] : hints };
  }

  /** The list holds one map's things, with notes in one language. */
  forgetList(): void {
    this.#list = undefined;
  }

  goTo({ kind, id, locate }: Entry): void {
    const { viewer } = this.#shell;
    const place = locate();
    if (!place) return;
    this.found = { query: this.query, kind, id };
    this.#mark(place);
    viewer.selected = place.feature ?? null;
    viewer.dispatchEvent(new CustomEvent('select', { detail: viewer.selected }));
    viewer.flyTo({ ...viewer.getCamera(), target: place.target, distance: place.distance });
  }

  clear(): void {
    this.query = '';
    this.found = undefined;
    this.#mark(undefined);
  }

  /** Finds the same thing again, since the map or its georeference has changed. The camera stays. */
  refresh(): void {
    const { found } = this;
    const entries = found ? this.answer(found.query).entries : [];
    this.#mark(entries.find(({ kind, id }) => kind === found?.kind && id === found.id)?.locate());
    if (this.onChange) this.onChange();
    else this.forgetList();
  }

  /** What is selected has its outline, and a marker would hide it. */
  #mark(place: Place | undefined): void {
    this.#marker?.remove();
    this.#marker = place && !place.feature ? this.#shell.viewer.layer?.addMarker(place.target, MARKER) : undefined;
    this.#shell.showResult(!!this.found);
  }
}
