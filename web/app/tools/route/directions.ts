// Describes a route: its length, its time, and a list of manoeuvres that each fly to their spot.
import type { Manoeuvre, RoadMap, Route } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { create } from '../../shell/dom.ts';
import { distance } from '../../shell/kit/units.ts';
import { t } from './chinese.ts';
import { describeTime } from './travel-time.ts';

/** The camera looks at a manoeuvre from this many metres away. */
const CLOSE_UP_DISTANCE = 90;
const SYMBOLS = {
  turn: { left: '↰', right: '↱', back: '↶' },
  change: { left: '↖', right: '↗', back: '' },
  exit: { left: '⇖', right: '⇗', back: '' },
  roundabout: { left: '↻', right: '↺', back: '' },
};

function instruction(map: RoadMap, { type, direction, key, roundaboutExit }: Manoeuvre): string {
  const road = map.road(map.lane(key).road);
  const name = road.name || t('road {}', road.id);
  if (roundaboutExit) return t('At the roundabout, take exit {} into {}', roundaboutExit, name);
  if (direction === 'back') return t('Make a U-turn into {}', name);
  if (type === 'change') return t(`Change to the ${direction} lane`);
  return t(type === 'exit' ? `Exit on the ${direction} into {}` : `Turn ${direction} into {}`, name);
}

export function describeRoute(viewer: LanewayViewer, map: RoadMap, route: Route): HTMLElement[] {
  const items = route.manoeuvres.map((manoeuvre) => {
    const button = create(
      'button',
      create('b', SYMBOLS[manoeuvre.roundaboutExit ? 'roundabout' : manoeuvre.type][manoeuvre.direction]),
      create('span', instruction(map, manoeuvre)),
      create('small', distance(manoeuvre.distance)),
    );
    button.addEventListener('click', (): void =>
      viewer.flyTo({ ...viewer.getCamera(), target: manoeuvre.position, distance: CLOSE_UP_DISTANCE }),
    );
    return create('li', button);
  });
  return [
    create('p', create('strong', distance(route.length)), ` · ${describeTime(map, route)}`),
    Object.assign(create('ol', ...items), { className: 'manoeuvres' }),
  ];
}
