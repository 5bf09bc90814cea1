// Opens the map that a link or a file holds.
import type { Card } from '../card.ts';
import { t } from '../language.ts';
import { linkInPage } from '../links/embedded.ts';
import { type LinkLimits, PAGE_LIMITS, readLink } from '../links/format.ts';
import type { Toolbox } from '../toolbox.ts';
import type { Origin, ShownMap } from './shown-map.ts';

/** A link that names no map opens this one. */
const SAMPLE = 'sample-town.xodr';

/** Gives the last part of an address's path. The sample goes by the name in its header. */
function nameOf(address: string): string {
  return address === SAMPLE ? '' : (address.split(/[?#]/)[0].split('/').pop() ?? '');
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
  async openLink(text: string, pageLimits?: LinkLimits): Promise<void> {
    const shown = this.#shown;
    const attempt = shown.beginAttempt();
    try {
      const link = await readLink(text, (state) => !!this.#toolbox.mapMakerFor(state), pageLimits);
      if (attempt !== shown.attempt) return;
      const { map = SAMPLE, state } = link;
      const makeMap = state && this.#toolbox.mapMakerFor(state);
      const name = typeof state?.name === 'string' ? state.name : '';
      if (makeMap) await makeMap();
      else if (typeof map === 'string') shown.open(map, { name: nameOf(map), address: map }, { state });
      else shown.open(map, { name, isInLink: !pageLimits }, { state });
    } catch (error) {
      this.#card.showError(t('The link cannot be opened'), error);
    }
  }

  /** Opens a map or an exported page. Any other HTML goes to the engine, whose error says what it is. */
  async openFile(file: File, origin: Origin = { name: file.name }): Promise<void> {
    const link = /\.html?$/i.test(file.name) && linkInPage(await file.text().catch(() => ''));
    if (link) await this.openLink(link, PAGE_LIMITS);
    else this.#shown.open(file, origin);
  }
}
