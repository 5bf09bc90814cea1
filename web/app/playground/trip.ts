// Where a new demo starts and ends.
import type { LaneAddress, RoadMap, Route, RouteStep } from 'laneway';
import type { Feature } from 'laneway/three';

const CANDIDATES = 12;
/** Metres. The goal whose route comes nearest to this is taken. */
const USUAL_LENGTH = 900;

const addressOf = ({ road, section, lane }: Pick<RouteStep, 'road' | 'section' | 'lane'>, s: number): LaneAddress => ({
  road,
  section,
  lane,
  s,
});

/** The route that is shown; else from the selected lane; else between long lanes. Undefined without a driving lane. */
export function chooseTrip(
  map: RoadMap,
  route: Route | null,
  selected: Feature | null,
): { start: LaneAddress; goal?: LaneAddress } | undefined {
  const [first, last] = [route?.steps.at(0), route?.steps.at(-1)];
  if (first && last) return { start: addressOf(first, first.sStart), goal: addressOf(last, last.sEnd) };
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .toSorted((a, b) => b.sEnd - b.sStart - (a.sEnd - a.sStart))
    .slice(0, CANDIDATES)
    .map((lane) =>
      addressOf(lane, lane.direction < 0 ? 0.2 * lane.sStart + 0.8 * lane.sEnd : 0.8 * lane.sStart + 0.2 * lane.sEnd),
    );
  const starts = selected?.type === 'lane' ? [addressOf(selected.position, selected.position.s)] : places.slice(0, 3);
  const trips = starts.flatMap((start) =>
    places.map((goal) => ({ start, goal, length: map.route(start, goal)?.length ?? 0 })),
  );
  const best = trips
    .filter(({ length }) => length > 30)
    .toSorted((a, b) => Math.abs(a.length - USUAL_LENGTH) - Math.abs(b.length - USUAL_LENGTH))
    .at(0);
  if (best) return { start: best.start, goal: best.goal };
  return starts.length ? { start: starts[0] } : undefined;
}
