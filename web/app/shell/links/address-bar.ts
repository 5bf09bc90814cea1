// Keeps the hash in the address bar a link to what is shown.
import type { Changes } from '../changes.ts';
import type { Origin, ShownMap } from '../maps/shown-map.ts';
import { embeddedLink } from './embedded.ts';
import type { LinkMaker } from './link-maker.ts';

/** The hash is written when nothing has changed for this long, since Safari refuses a page that changes its address often. */
const QUIET_MS = 400;

/** Browsers may copy their history to a server, so a local map stays out of it until the user shares it. */
const mayBeInHistory = ({ address, isInLink, isMadeByTool }: Origin): boolean =>
  !!(address || isInLink || isMadeByTool);

/** The history's entry also names the work that the browser keeps, by which a reload finds all that the hash does not hold. */
export function writeEntry({ workId }: Origin, text: string = location.hash.slice(1)): void {
  const address = location.pathname + location.search + (text && `#${text}`);
  if (!embeddedLink) history.replaceState(workId ? { workId } : null, '', address);
}

export const workIdInHistory = (): string | undefined => (history.state as Pick<Origin, 'workId'> | null)?.workId;

export function followInAddressBar(shown: ShownMap, links: LinkMaker, changes: Changes): void {
  /** A link that is loading, or has failed, stays where its user can look at it, until they go on with the old map. */
  let isHeld = false;
  addEventListener('hashchange', (): void => void (isHeld = true));
  for (const name of ['pointerdown', 'wheel', 'keydown'])
    addEventListener(name, (): void => void (isHeld = false), { capture: true, passive: true });

  const update = async (): Promise<void> => {
    const { origin } = shown;
    if (isHeld || !origin) return;
    const text = mayBeInHistory(origin) ? await links.addressBarLink().catch(() => '') : '';
    if (!isHeld && origin === shown.origin) writeEntry(origin, text);
  };
  changes.whenQuiet(QUIET_MS, (): void => void update());
  shown.onLoad(({ origin }): void => {
    isHeld = false;
    writeEntry(origin, mayBeInHistory(origin) ? undefined : '');
  });
}
