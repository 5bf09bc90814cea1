// Makes links to what is shown. Each is the text after the #.
import type { LanewayViewer } from 'laneway/element';
import type { ShownMap } from '../maps/shown-map.ts';
import { MAX_LINK_CHARACTERS, type SharedState, writeLink } from './format.ts';
import { pack } from './packing.ts';

export class LinkMaker {
  readonly #viewer: LanewayViewer;
  readonly #shown: ShownMap;
  readonly #collectState: () => SharedState;
  /** A map's bytes are packed only once. The text is empty for a map that is too large for a link. */
  readonly #packedMaps: WeakMap<Blob, string> = new WeakMap();

  constructor(viewer: LanewayViewer, shown: ShownMap, collectState: () => SharedState) {
    this.#viewer = viewer;
    this.#shown = shown;
    this.#collectState = collectState;
  }

  /** Gives undefined if there is no map, or the link would be too long. Once a local map is in a link, the address bar holds it too. */
  async link(): Promise<string | undefined> {
    const { origin } = this.#shown;
    const { source } = this.#viewer;
    if (!origin || !source) return undefined;
    const state = this.#collectState();
    if (origin.isMadeByTool) return writeLink(state, undefined, MAX_LINK_CHARACTERS);
    if (origin.address) return writeLink(state, { address: origin.address }, MAX_LINK_CHARACTERS);
    const packedMap = this.#packedMaps.get(source) ?? (await pack(source, MAX_LINK_CHARACTERS)) ?? '';
    this.#packedMaps.set(source, packedMap);
    origin.isInLink = !!packedMap;
    return packedMap ? writeLink(state, { packedMap }, MAX_LINK_CHARACTERS) : undefined;
  }

  /** Gives the link for an exported page, which holds the map itself, however large that is. */
  async wholeLink(): Promise<string> {
    const { source } = this.#viewer;
    if (!source) return '';
    const state = { ...this.#collectState(), name: this.#shown.name };
    return (await writeLink(state, { packedMap: (await pack(source)) ?? '' }, Infinity)) ?? '';
  }
}
