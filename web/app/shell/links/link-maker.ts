// Makes links to what is shown. Each is the text after the #.
import type { LanewayViewer } from 'laneway/element';
import type { ShownMap } from '../maps/shown-map.ts';
import { MAX_LINK_CHARACTERS, type SharedState, writeLink } from './format.ts';
import { pack } from './packing.ts';

export class LinkMaker {
  readonly #viewer: LanewayViewer;
  readonly #shown: ShownMap;
  readonly collectState: () => SharedState;
  readonly #privateFields: string[];
  /** A map's bytes are packed only once. The text is empty for a map that is too large for a link. */
  readonly #packedMaps: WeakMap<Blob, string> = new WeakMap();

  /** `privateFields` are those of the state that hold the user's files. */
  constructor(viewer: LanewayViewer, shown: ShownMap, collectState: () => SharedState, privateFields: string[]) {
    this.#viewer = viewer;
    this.#shown = shown;
    this.collectState = collectState;
    this.#privateFields = privateFields;
  }

  /** Gives undefined if there is no map, or the link would be too long. */
  async write(state: SharedState): Promise<string | undefined> {
    const { origin } = this.#shown;
    const { source } = this.#viewer;
    if (!origin || !source) return undefined;
    if (origin.isMadeByTool) return writeLink(state, undefined, MAX_LINK_CHARACTERS);
    if (origin.scenario && !origin.isEdited) {
      const scenario = { ...(state.scenario as object), files: undefined };
      return writeLink({ ...state, scenario }, { address: origin.scenario, field: 'scenario' }, MAX_LINK_CHARACTERS);
    }
    if (origin.address) return writeLink(state, { address: origin.address }, MAX_LINK_CHARACTERS);
    const packedMap = this.#packedMaps.get(source) ?? (await pack(source, MAX_LINK_CHARACTERS)) ?? '';
    this.#packedMaps.set(source, packedMap);
    return packedMap ? writeLink(state, { packedMap }, MAX_LINK_CHARACTERS) : undefined;
  }

  /** Leaves out the files that the user has not shared, and says so in the link. If it is too long, less must do. */
  async addressBarLink(): Promise<string> {
    const { address, sharedFields = [] } = this.#shown.origin ?? {};
    const state = this.collectState();
    const without = (fields: string[]): Promise<string | undefined> => {
      const leftOut = fields.filter((field) => field in state);
      const gaps = Object.fromEntries(leftOut.map((field) => [field, undefined]));
      return this.write(leftOut.length ? { ...state, ...gaps, leftOut } : state);
    };
    return (
      (await without(this.#privateFields.filter((field) => !sharedFields.includes(field)))) ??
      (await without(this.#privateFields)) ??
      (address ? `map=${encodeURIComponent(address)}` : '')
    );
  }
}
