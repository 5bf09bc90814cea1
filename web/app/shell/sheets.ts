// On a phone, cards and panels are sheets below the map, which shrinks to make room. layout.css decides when that is so.
import type { LanewayViewer } from 'laneway/element';
import { find } from './dom.ts';
import type { ShownMap } from './maps/shown-map.ts';

const hasSheets = (): boolean => getComputedStyle(find('nav', HTMLElement)).position !== 'fixed';

/** Closes the open panel, if it lies over the card or takes its place. */
export function uncoverCard(): void {
  document.querySelector<HTMLElement>(`${hasSheets() ? ':is(nav, header)' : 'header'} [aria-expanded=true]`)?.click();
}

/** A new map is fitted to the room above a sheet that then closes, so it is fitted again once the viewer has grown. */
export function refitNewMaps(viewer: LanewayViewer, shown: ShownMap): void {
  let height = 0;
  shown.onAttempt((): void => void (height = viewer.clientHeight));
  shown.onLoad(({ origin, isReload, state }): void => {
    // A scenario has put its own actor in view.
    const hasView = state || origin.isMadeByTool || document.getElementById('timeline');
    if (!isReload && !hasView && hasSheets() && viewer.clientHeight !== height)
      requestAnimationFrame(() => requestAnimationFrame((): void => viewer.fit()));
  });
}
