// What a link holds of the walker's work. docs/navigation.md gives the format.
import type { PlanPoint, Point } from 'laneway';
import { NAV_DEFAULTS, type NavOptions, type NavSettings, type Obstacle } from 'laneway/nav';
import { type Area, isTooLarge, sidesOf } from './area.ts';
import { t } from './chinese.ts';

export type Settings = Partial<NavSettings> & Pick<NavOptions, 'mode' | 'partition' | 'carriageway'>;
/** A mesh is built with `settings`, unless it comes from a `file`, which the browser keeps under its key. */
export type Source = { settings: Settings; file?: { name: string; key: string } };
/** `ends` are the start and the goal, as they were clicked. `area` is the part of a large map that was built. */
export type Stored = Source & { version: 1; obstacles: Obstacle[]; ends: Point[]; area?: Area };

export const MAX_OBSTACLES = 1000;
const CHOICES = ['mode', 'partition', 'carriageway'];

const isPlace = (point: PlanPoint): boolean => Number.isFinite(point?.x) && Number.isFinite(point.y);
const isPoint = (point: Point): boolean => isPlace(point) && Number.isFinite(point.z);
const isSize = (metres: number): boolean => Number.isFinite(metres) && metres > 0;

function isObstacle(obstacle: Obstacle): boolean {
  if (!isPoint(obstacle?.center)) return false;
  if (obstacle.shape === 'cylinder') return [obstacle.radius, obstacle.height].every(isSize);
  const { shape, size, heading = 0 } = obstacle;
  return shape === 'box' && [size?.x, size?.y, size?.z].every(isSize) && Number.isFinite(heading);
}

const isArea = (area: Area): boolean =>
  isPlace(area?.min) && isPlace(area.max) && Object.values(sidesOf(area)).every(isSize) && !isTooLarge(area);

/** The build checks the values' ranges. */
const isSetting = ([name, value]: [string, unknown]): boolean =>
  CHOICES.includes(name)
    ? typeof value === 'string'
    : Object.keys(NAV_DEFAULTS).includes(name) && Number.isFinite(value);

/** Checks what a link holds. Throws a message for the user if it is damaged or too new. */
export function storedOf(saved: unknown): Stored {
  const { version, settings, file, obstacles, ends, area } = saved as Stored;
  if ((version as number) > 1) throw new Error(t('The walking path was made by a newer Laneway.'));
  const isSound =
    version === 1 &&
    settings instanceof Object &&
    Object.entries(settings).every((entry) => entry[1] === undefined || isSetting(entry)) &&
    (file === undefined || (typeof file?.name === 'string' && typeof file.key === 'string')) &&
    Array.isArray(obstacles) &&
    obstacles.every(isObstacle) &&
    Array.isArray(ends) &&
    ends.length <= 2 &&
    ends.every(isPoint) &&
    (area === undefined || isArea(area));
  if (!isSound) throw new Error(t('The walking path in the link is damaged.'));
  if (obstacles.length > MAX_OBSTACLES) throw new Error(t('There can be at most {} obstacles.', MAX_OBSTACLES));
  return { version, settings, file, obstacles, ends, area };
}
