// Follows a lane through the sections of its road.
import type { Lane, RoadMap } from 'laneway';

/** The line of a range has a point at least every this many metres, and at most this many in a section. */
const STEP = 1;
const MAX_POINTS = 2000;

/** Gives the lane and those that continue it on its road, in the order of s. */
export function courseOf(map: RoadMap, key: number): Lane[] {
  const own = map.lane(key);
  const follow = (step: 1 | -1): Lane[] => {
    const lanes: Lane[] = [];
    const after = ({ successors, predecessors, section }: Lane): Lane | undefined =>
      [...successors, ...predecessors]
        .map((each) => map.lane(each))
        .find((lane) => lane.road === own.road && lane.section === section + step);
    for (let lane = after(own); lane; lane = after(lane)) lanes.push(lane);
    return lanes;
  };
  return [...follow(-1).reverse(), own, ...follow(1)];
}

/** Gives the x, y and z of points along the middle of a course, between two values of s. */
export function lineAlong(map: RoadMap, course: Lane[], sStart: number, sEnd: number): number[] {
  return course.flatMap(({ road, section, lane, ...ends }) => {
    const from = Math.max(sStart, ends.sStart);
    const to = Math.min(sEnd, ends.sEnd);
    if (!(from < to)) return [];
    const steps = Math.min(Math.ceil((to - from) / STEP), MAX_POINTS);
    return Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps).flatMap((s) => {
      const { x, y, z } = map.lanePoint({ road, section, lane, s });
      return [x, y, z];
    });
  });
}
