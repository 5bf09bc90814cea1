// Opens maps and links, and keeps the address bar's hash a link to what is shown.
import type { LanewayViewer } from 'laneway/element';
import type { Demos } from './demos.ts';
import { counted, find } from './dom.ts';
import { embeddedLink } from './embedded.ts';
import { onLanguage, t } from './language.ts';
import { type LinkLimits, MAX_LINK_CHARACTERS, PAGE_LIMITS, readLink, type SharedState, writeLink } from './link.ts';
import { pack } from './packing.ts';
import type { ToolCard } from './tool-card.ts';

export type Origin = {
  name: string;
  address?: string;
  /** Is set once the user has asked for a link that holds the map. */
  packedMap?: string;
  isInLink?: boolean;
  state?: SharedState;
  /** For a map that is made from a sketch: gives that as it is now, and is told when the map is shown. */
  sketch?: { stored: () => SharedState['sketch']; onShown: () => void };
};

const SAMPLE = 'sample-town.xodr';
/** The app's own checkboxes that a link holds, by id. */
const TOGGLES = ['connectivity', 'texture'];
/** Safari refuses a page that changes its address too often. */
const HASH_DELAY_MS = 400;

export class Opener {
  readonly #viewer: LanewayViewer;
  readonly #card: ToolCard;
  readonly #demos: Demos;
  readonly #restoreSketch: (state: SharedState) => Promise<void>;
  #opening?: Origin;
  #shown?: Origin;
  #timer?: ReturnType<typeof setTimeout>;
  /** Counts what is opened, so that slow work for an earlier one is dropped. */
  #turn: number = 0;
  /** A link that failed stays in the address bar, where its user can look at it. */
  #keepsHash: boolean = true;

  constructor(
    viewer: LanewayViewer,
    card: ToolCard,
    demos: Demos,
    restoreSketch: (state: SharedState) => Promise<void>,
  ) {
    this.#restoreSketch = restoreSketch;
    this.#demos = demos;
    this.#viewer = viewer;
    this.#card = card;
    viewer.addEventListener('load', (): void => this.#onLoad());
    for (const name of ['camerachange', 'select', 'mapclick']) viewer.addEventListener(name, this.noteChange);
    for (const name of ['change', 'click', 'keyup']) addEventListener(name, this.noteChange);
    addEventListener('hashchange', (): void => void this.openLink(location.hash.slice(1)));
    onLanguage((): void => this.#describe());
  }

  start(): void {
    void (embeddedLink ? this.openLink(embeddedLink, PAGE_LIMITS) : this.openLink(location.hash.slice(1)));
  }

  open(source: Blob | string, origin: Origin): void {
    this.#turn++;
    this.#keepsHash = true;
    this.#opening = origin;
    this.#viewer.open(source);
    // The lane layer must be known before the map is read. The rest waits, so that a failure changes nothing.
    if (origin.state) this.#viewer.laneLayer = origin.state.laneLayer ?? 'permanent';
  }

  async openLink(text: string, limits?: LinkLimits): Promise<void> {
    const turn = ++this.#turn;
    this.#keepsHash = true;
    try {
      const { map = SAMPLE, state } = await readLink(text, limits);
      if (turn !== this.#turn) return;
      if (state?.sketch && !embeddedLink) return await this.#restoreSketch(state);
      const name = typeof state?.name === 'string' ? state.name : '';
      if (typeof map !== 'string') return this.open(map, { name, state, isInLink: !limits });
      this.open(map, {
        name: map === SAMPLE ? '' : (map.split(/[?#]/)[0].split('/').at(-1) ?? ''),
        address: map,
        state,
      });
    } catch (error) {
      this.#card.showError(t('The link cannot be opened'), error);
    }
  }

  /** A map, or a page that was exported. Any other HTML goes to the engine, which names what it is. */
  async openFile(file: File): Promise<void> {
    const page = /\.html?$/i.test(file.name) ? await file.text().catch(() => '') : '';
    const link = /<script type="text\/plain" id="laneway-link">([^<]+)</.exec(page)?.[1];
    if (link) await this.openLink(link, PAGE_LIMITS);
    else this.open(file, { name: file.name });
  }

  #onLoad(): void {
    const [viewer, origin] = [this.#viewer, this.#opening];
    this.#opening = undefined;
    this.#keepsHash = false;
    if (origin && this.#shown && !origin.state) {
      viewer.setEgo(null);
      viewer.setActors([]);
    }
    this.#shown = origin ?? this.#shown;
    this.#describe();
    if (origin && !origin.sketch) viewer.terrain = null;
    if (origin?.state) this.#restore(origin.state);
    origin?.sketch?.onShown();
    if (origin?.sketch) this.noteChange();
    else if (origin && !origin.address && !origin.isInLink) this.#writeHash('');
  }

  #restore(state: SharedState): void {
    const boxes = TOGGLES.map((id) => find(`#${id}`, HTMLInputElement));
    for (const box of boxes.filter(
      ({ id, checked }) => checked !== (Array.isArray(state.toggles) && state.toggles.includes(id)),
    ))
      box.click();
    try {
      this.#viewer.setState(state);
      if (this.#viewer.route) find('#route', HTMLElement).click();
    } catch (error) {
      this.#card.showError(t('Link'), error);
    }
    if (state.demo) void this.#demos.open(state.demo);
  }

  get name(): string {
    return this.#shown?.name || this.#viewer.map?.header.name || 'Laneway';
  }

  /** For downloads, without an extension. */
  get fileName(): string {
    return this.name.replace(/\.\w+$/, '').replaceAll(/[^\p{L}\p{N} _-]/gu, '_');
  }

  #describe(): void {
    const { map } = this.#viewer;
    if (!map) return;
    document.title = `${this.name} · Laneway`;
    find('#map-name', HTMLElement).textContent = this.name;
    const facts = [
      `OpenDRIVE ${map.header.version}`,
      counted(map.roadIds.length, 'road'),
      counted(map.junctionIds.length, 'junction'),
    ];
    find('#map-facts', HTMLElement).textContent = facts.join(' · ');
  }

  #state(): SharedState {
    const toggles = TOGGLES.filter((id) => find(`#${id}`, HTMLInputElement).checked);
    const demo = this.#demos.stored;
    // A demo makes its own scene and route, from its start.
    const fresh = demo && { demo, scene: undefined, route: undefined, selection: undefined };
    return {
      ...this.#viewer.getState(),
      name: this.#shown?.name,
      toggles,
      sketch: this.#shown?.sketch?.stored(),
      ...fresh,
    };
  }

  get isLocal(): boolean {
    return !this.#shown?.address;
  }

  /** The text after the #; undefined if it is too long. From now on the address bar holds a local map too. */
  async link(): Promise<string | undefined> {
    const [shown, state, { source }] = [this.#shown, this.#state(), this.#viewer];
    if (!shown || !source) return undefined;
    if (shown.sketch) return writeLink(state, undefined, MAX_LINK_CHARACTERS);
    if (shown.address) return writeLink(state, { address: shown.address }, MAX_LINK_CHARACTERS);
    const packedMap = (shown.packedMap ??= (await pack(source, MAX_LINK_CHARACTERS)) ?? '');
    shown.isInLink = !!packedMap;
    return packedMap ? writeLink(state, { packedMap }, MAX_LINK_CHARACTERS) : undefined;
  }

  /** The same with the map in it, however large. */
  async wholeLink(): Promise<string> {
    const [state, { source }] = [{ ...this.#state(), name: this.name }, this.#viewer];
    return (source && (await writeLink(state, { packedMap: (await pack(source)) ?? '' }, Infinity))) ?? '';
  }

  #writeHash(text: string): void {
    if (!embeddedLink) history.replaceState(null, '', location.pathname + location.search + (text && `#${text}`));
  }

  /** Browsers may copy their history to a server, so a local map stays out of it until the user shares it. */
  readonly noteChange = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async (): Promise<void> => {
      const [turn, shown] = [this.#turn, this.#shown];
      if (this.#keepsHash || !(shown?.address || shown?.isInLink || shown?.sketch)) return;
      const text = await this.link();
      if (turn === this.#turn)
        this.#writeHash(text ?? (shown.address ? `map=${encodeURIComponent(shown.address)}` : ''));
    }, HASH_DELAY_MS);
  };
}
