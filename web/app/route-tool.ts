// Click a start and a goal to see the route.
import type { LanePosition, Manoeuvre, Point, RoadMap, Route } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { checkbox, create, distance } from './dom.ts';
import { t } from './language.ts';
import type { Tool } from './tool-card.ts';

const SNAP_METRES = 30;
const DRIVEN = 'driving bidirectional entry exit onRamp offRamp connectingRamp slipLane mwyEntry mwyExit'.split(' ');
const SYMBOLS = {
  turn: { left: '↰', right: '↱', back: '↶' },
  change: { left: '↖', right: '↗', back: '' },
  exit: { left: '⇖', right: '⇗', back: '' },
};

function instruction(map: RoadMap, { type, direction, key }: Manoeuvre): string {
  const road = map.road(map.lane(key).road);
  const name = road.name || t('road {}', road.id);
  if (direction === 'back') return t('Make a U-turn into {}', name);
  if (type === 'change') return t(`Change to the ${direction} lane`);
  return t(type === 'exit' ? `Exit on the ${direction} into {}` : `Turn ${direction} into {}`, name);
}

function describeRoute(viewer: LanewayViewer, map: RoadMap, route: Route): HTMLElement[] {
  const seconds = Math.round(route.duration);
  const time = seconds < 60 ? t('{} s', seconds) : t('{} min {} s', Math.floor(seconds / 60), seconds % 60);
  const items = route.manoeuvres.map((manoeuvre) => {
    const button = create(
      'button',
      create('b', SYMBOLS[manoeuvre.type][manoeuvre.direction]),
      create('span', instruction(map, manoeuvre)),
      create('small', distance(manoeuvre.distance)),
    );
    button.addEventListener('click', (): void =>
      viewer.flyTo({ ...viewer.getCamera(), target: manoeuvre.position, distance: 90 }),
    );
    return create('li', button);
  });
  return [
    create('p', create('strong', distance(route.length)), ` · ${t('{} at the speed limits', time)}`),
    create('ol', ...items),
  ];
}

export function routeTool(viewer: LanewayViewer): Tool {
  const result = create('div');
  const [changesLabel, changes] = checkbox('Change lanes', true);
  const [fastestLabel, fastest] = checkbox('Fastest', false);
  /** For each end, the lanes that were under the click: several, in a junction. */
  let ends: LanePosition[][] = [];
  let markers: Overlay[] = [];
  const routedMap = viewer.map;

  const refresh = (): void => {
    const { map, layer } = viewer;
    const options = { laneChanges: changes.checked, cost: fastest.checked ? ('time' as const) : ('distance' as const) };
    const found = (ends.at(0) ?? []).flatMap((from) =>
      (ends.at(1) ?? []).map((to) => ({ pair: [from, to], route: map?.route(from, to, options) ?? null })),
    );
    const measure = (route: Route | null): number =>
      (fastest.checked ? route?.duration : route?.length) ?? Number.MAX_VALUE;
    const { pair = ends.map(([first]) => first), route = null } =
      found.toSorted((a, b) => measure(a.route) - measure(b.route)).at(0) ?? {};
    for (const marker of markers) marker.remove();
    markers =
      map && layer
        ? pair.map((end, i) =>
            i
              ? layer.addMarker({ ...map.lanePoint(end), heading: undefined }, { color: '#d55e00', size: 3 })
              : layer.addMarker(map.lanePoint(end), { size: 3 }),
          )
        : [];
    viewer.setRoute(route);
    const prompt = [
      t('Click the start.'),
      t('Click the goal.'),
      t('No route leads there. Click to choose another start.'),
    ][ends.length];
    result.replaceChildren(...(map && route ? describeRoute(viewer, map, route) : [create('p', prompt)]));
  };

  const lanesAt = (point: Point): LanePosition[] => {
    const near = viewer.map?.nearestLanes(point, { count: 4, maxDistance: SNAP_METRES, types: DRIVEN }) ?? [];
    const isHere = (lane: LanePosition): boolean =>
      lane.distance === 0 && Math.abs((viewer.map?.lanePoint(lane).z ?? 0) - point.z) < 1;
    return near.filter((lane, i) => !i || isHere(lane)).map((lane) => ({ ...lane, offset: 0 }));
  };

  const settings = create('div', changesLabel, fastestLabel);
  settings.className = 'row';
  settings.addEventListener('change', (): void => {
    if (ends.length) refresh();
  });
  // A route that came with a link is shown as it is, until a click starts another.
  if (viewer.map && viewer.route) result.replaceChildren(...describeRoute(viewer, viewer.map, viewer.route));
  else refresh();
  return {
    title: t('Route'),
    body: create('div', settings, result),
    onClick({ point }): void {
      const lanes = point ? lanesAt(point) : [];
      if (!lanes.length) return result.replaceChildren(create('p', t('There is no driving lane near that spot.')));
      ends = ends.length === 1 ? [ends[0], lanes] : [lanes];
      refresh();
    },
    close(): void {
      ends = [];
      // With another map, the viewer has dropped the route, and may have a link's by now.
      if (viewer.map === routedMap) refresh();
    },
  };
}
