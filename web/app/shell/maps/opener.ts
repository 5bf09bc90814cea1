// Opens the map that a link or a file holds.
import type { Card } from '../card.ts';
import { t } from '../language.ts';
import { embeddedLink, linkInPage } from '../links/embedded.ts';
import { type Link, type LinkLimits, PAGE_LIMITS, plainAddress, type SharedState } from '../links/format.ts';
import type { Toolbox } from '../toolbox.ts';
import { diskFiles, handles } from './disk-files.ts';
import type { OpenOptions, Origin, ShownMap } from './shown-map.ts';

/** A link that names no map opens this one. */
export const SAMPLE = 'sample-town.xodr';

/** A file up to this size is copied when it is opened, since a browser cannot read it again once it has changed on disk. */
const MAX_COPIED_BYTES = 512 << 20;

/** Gives the last part of an address's path. The sample goes by the name in its header. */
function nameOf(address: string): string {
  const name = address === SAMPLE ? '' : (address.split(/[?#]/)[0].split('/').pop() ?? '');
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // The percent sign is part of the name.
  }
}

export class Opener {
  readonly #shown: ShownMap;
  readonly #toolbox: Toolbox;
  readonly #card: Card;

  constructor(shown: ShownMap, toolbox: Toolbox, card: Card) {
    this.#shown = shown;
    this.#toolbox = toolbox;
    this.#card = card;
  }

  /** Takes the text after a link's #. For the link inside an exported page, give `pageLimits`. */
  async openLink(text: string, pageLimits?: LinkLimits, onShown?: () => void): Promise<void> {
    const attempt = this.#shown.beginAttempt();
    try {
      const makesMap = (state: SharedState): boolean => !!this.#toolbox.mapMakerFor(state);
      const link: Link = await (/^v=|scenario=|\.xosc/i.test(text)
        ? import('../links/reading.ts').then(({ readLink }) => readLink(text, makesMap, pageLimits))
        : { map: plainAddress(text) });
      // What came in a link may go back into the address bar. An exported page is a file like any other.
      const privacy = pageLimits ? {} : { isInLink: true, sharedFields: Object.keys(link.state ?? {}) };
      if (attempt === this.#shown.attempt)
        await this.open(link, { ...privacy, isSupplied: text === embeddedLink }, onShown);
    } catch (error) {
      this.#card.showError(t('The link cannot be opened'), error);
    }
  }

  /** Opens a map with its state. `facts` become part of its origin. */
  async open({ map = SAMPLE, scenario, state }: Link, facts: Partial<Origin>, onShown?: () => void): Promise<void> {
    if (scenario) return this.#toolbox.use('scenario', (tool) => tool.openAddress?.(scenario, state));
    const makeMap = state && this.#toolbox.mapMakerFor(state);
    const name = typeof state?.name === 'string' ? state.name : '';
    const origin = typeof map === 'string' ? { name: nameOf(map), address: map } : { name };
    if (makeMap) await makeMap();
    else this.#shown.open(map, { ...origin, ...facts }, { state, onShown });
  }

  /** Opens a map or an exported page. Any other HTML goes to the engine, whose error says what it is. */
  async openFile(file: File, origin: Origin = { name: file.name }, options: OpenOptions = {}): Promise<void> {
    const attempt = this.#shown.beginAttempt();
    // If the file cannot be read, the engine says why.
    const copy = file.size > MAX_COPIED_BYTES ? file : await new Response(file.stream()).blob().catch(() => file);
    const link = /\.html?$/i.test(file.name) && linkInPage(await copy.text().catch(() => ''));
    if (attempt !== this.#shown.attempt) return;
    const handle = handles.get(file);
    if (handle) diskFiles.set(origin, { handle, content: copy });
    if (link) await this.openLink(link, PAGE_LIMITS, options.onShown);
    else this.#shown.open(copy, origin, options);
  }
}
