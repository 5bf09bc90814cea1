// What the user has chosen as a base, how links and the browser keep it, and whether they have allowed its host.
import type { RoadMap } from 'laneway';
import { t } from './chinese.ts';

export type ServerChoice = { template: string; maxZoom: number; credit: string };
/** The browser keeps the file under `key`. One that is too large for that has none. */
export type FileChoice = { name: string; key?: string; credit: string };
export type Choice = ServerChoice | FileChoice;

const VERSION = 1;
export const USUAL_MAX_ZOOM = 19;
export const MAX_ZOOM = 24;
export const MAX_CREDIT = 300;
const ALLOWED_KEY = 'laneway-base-allowed';

export const storeChoice = (choice: Choice): object => ({ version: VERSION, ...choice });

export const isZoom = (value: unknown): value is number =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= MAX_ZOOM;

/** Gives undefined for anything but a choice of this version. */
export function choiceIn(saved: unknown): Choice | undefined {
  const { version, template, maxZoom, credit, name, key } = Object(saved) as Record<string, unknown>;
  if (version !== VERSION || typeof credit !== 'string' || credit.length > MAX_CREDIT) return undefined;
  if (typeof template === 'string' && isZoom(maxZoom)) return { template, maxZoom, credit };
  return typeof name === 'string' ? { name, key: typeof key === 'string' ? key : undefined, credit } : undefined;
}

/** Throws a message for the user. */
export function restoreChoice(saved: unknown): Choice {
  const choice = choiceIn(saved);
  if (choice) return choice;
  const { version } = Object(saved) as Record<string, unknown>;
  const isNewer = typeof version === 'number' && version > VERSION;
  throw new Error(t(isNewer ? 'This base map was saved by a newer Laneway.' : 'The saved base map is damaged.'));
}

/** Tiles tell their server where a map lies, so leave counts for one address and one place, to about a kilometre. */
function leaveFor({ template }: ServerChoice, { header, bounds }: RoadMap): string {
  const kilometres = [bounds.min.x, bounds.min.y].map((metres) => Math.round(metres / 1000));
  return JSON.stringify([template, header.geoReference, header.offset, kilometres]);
}

/** The leave lasts as long as the tab, and never enters a link. Where storage is refused, a reload asks again. */
export function noteAllowed(choice: ServerChoice | undefined, map: RoadMap): void {
  try {
    sessionStorage.setItem(ALLOWED_KEY, choice ? leaveFor(choice, map) : '');
  } catch {
    // The comment above says it.
  }
}

export function isAllowed(choice: ServerChoice, map: RoadMap): boolean {
  try {
    return sessionStorage.getItem(ALLOWED_KEY) === leaveFor(choice, map);
  } catch {
    return false;
  }
}
