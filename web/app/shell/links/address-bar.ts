// Keeps the hash in the address bar a link to what is shown.
import type { LanewayViewer } from 'laneway/element';
import type { Origin, ShownMap } from '../maps/shown-map.ts';
import { embeddedLink } from './embedded.ts';
import type { LinkMaker } from './link-maker.ts';

/** The hash is written when nothing has changed for this long, since Safari refuses a page that changes its address often. */
const QUIET_MS = 400;

/** Browsers may copy their history to a server, so a local map stays out of it until the user shares it. */
const mayBeInHistory = ({ address, isInLink, isMadeByTool }: Origin): boolean =>
  !!(address || isInLink || isMadeByTool);

function writeHash(text: string): void {
  if (!embeddedLink) history.replaceState(null, '', location.pathname + location.search + (text && `#${text}`));
}

export class AddressBar {
  readonly #shown: ShownMap;
  readonly #links: LinkMaker;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(viewer: LanewayViewer, shown: ShownMap, links: LinkMaker) {
    this.#shown = shown;
    this.#links = links;
    for (const name of ['camerachange', 'select', 'mapclick']) viewer.addEventListener(name, this.noteChange);
    for (const name of ['change', 'click', 'keyup']) addEventListener(name, this.noteChange);
    shown.onLoad(({ origin }): void => (mayBeInHistory(origin) ? this.noteChange() : writeHash('')));
  }

  readonly noteChange = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout((): void => void this.#update(), QUIET_MS);
  };

  async #update(): Promise<void> {
    const { origin, attempt, isSettled } = this.#shown;
    // A link that failed to open stays in the address bar, where its user can look at it.
    if (!isSettled || !origin || !mayBeInHistory(origin)) return;
    const text = await this.#links.link();
    if (attempt !== this.#shown.attempt) return;
    // If the state is too long for a link, the map's address is still worth keeping.
    writeHash(text ?? (origin.address ? `map=${encodeURIComponent(origin.address)}` : ''));
  }
}
