// What the panel's pages have in common.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';

/** `close` removes what the page has put on the map. */
export type Page = { body: HTMLElement; close: () => void };

/** The camera looks at a place from this many metres away, and this many radians from straight down. */
const CLOSE_UP = { distance: 90, tilt: 0.5 };
const MARKER = { color: '#1670cc', size: 1, minPixels: 16 };

/** Flies to a place, and marks it. */
export function pointOut(viewer: LanewayViewer, { x, y, z }: Point): Overlay | undefined {
  viewer.flyTo({ ...CLOSE_UP, target: { x, y, z }, heading: viewer.getCamera()?.heading });
  return viewer.layer?.addMarker({ x, y, z }, MARKER);
}
