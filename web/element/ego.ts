// The ego on one map: its lane and speed from the poses, and its glide between them.
import { MathUtils } from 'three';
import { engineOf } from '../core/engine.ts';
import type { Fix, LanePosition, Match, Matcher, RoadMap } from '../core/index.ts';
import { standOnRoad } from '../core/locate.ts';
import { Pace } from '../three/pace.ts';
import { type Subject, turnBetween } from './follow.ts';
import type { EgoStatus } from './types.ts';

/** `time` is the pose's own, or else that of its arrival. */
export type MapPose = Fix & { time: number; speed?: number; accuracy?: number };

const MATCH_METRES = 5;
/** A pose further than this from the one before is a new start. */
const MAX_GLIDE_METRES = 120;
// Speed and direction are measured over at least this long and this far, to average the noise out.
const SPEED_SECONDS = 0.5;
const COURSE_METRES = 3;
const MAX_SECTIONS = 32;
const MIXED = ['x', 'y', 'z', 'grade'] as const;

/** The keys that continue a lane on its own road, in one direction. */
function continuation(map: RoadMap, key: number, way: 'successors' | 'predecessors', most: number): number[] {
  const keys: number[] = [];
  for (let lanes = [map.lane(key)]; lanes.length && keys.length < most;) {
    lanes = lanes.flatMap((lane) =>
      lane[way]
        .map((other) => map.lane(other))
        .filter(
          (next) =>
            next.road === lane.road &&
            Math.abs(next.section - lane.section) === 1 &&
            next.key !== key &&
            !keys.includes(next.key),
        ),
    );
    keys.push(...lanes.map((lane) => lane.key));
  }
  return keys;
}

/** A lane stays the same across a section's border, even where its number changes there. */
function isSameLane(map: RoadMap, before: LanePosition, now: LanePosition): boolean {
  if (before.road !== now.road || before.section === now.section) return before.key === now.key;
  const linked = (['successors', 'predecessors'] as const).flatMap((way) =>
    continuation(map, before.key, way, MAX_SECTIONS),
  );
  const reaches = linked.some((key) => map.lane(key).section === now.section);
  return reaches ? linked.includes(now.key) : before.lane === now.lane;
}

export class Ego {
  /** The lanes to highlight: its own, and what continues that on the same road. */
  driven: number[] = [];
  /** Whether the last pose entered another lane, or left the lanes. */
  hasChangedLane: boolean = false;
  readonly #map: RoadMap;
  readonly #matcher: Matcher;
  readonly #pace: Pace = new Pace();
  readonly #shown: Subject = { x: 0, y: 0, z: 0, heading: 0, grade: 0, speed: 0, isVehicle: true };
  #from?: Subject;
  #to?: Subject;
  #lane: Match | null = null;
  #speedFrom?: MapPose;
  #speed: number = 0;
  #courseFrom?: MapPose;
  #course?: number;

  constructor(map: RoadMap) {
    this.#map = map;
    this.#matcher = map.createMatcher({ maxDistance: MATCH_METRES });
  }

  #measure(pose: MapPose, isFresh: boolean): void {
    const [timed = pose, placed = pose] = isFresh ? [] : [this.#speedFrom, this.#courseFrom];
    const seconds = pose.time - timed.time;
    const isDue = seconds >= SPEED_SECONDS;
    if (isDue || (seconds > 0.02 && !this.#speed))
      this.#speed = Math.hypot(pose.x - timed.x, pose.y - timed.y) / seconds;
    this.#speedFrom = isDue || seconds < 0 ? pose : timed;
    const hasMoved = Math.hypot(pose.x - placed.x, pose.y - placed.y) >= COURSE_METRES;
    if (hasMoved || isFresh) this.#course = hasMoved ? Math.atan2(pose.y - placed.y, pose.x - placed.x) : undefined;
    this.#courseFrom = hasMoved ? pose : placed;
  }

  /** Along its lane, whichever way it moves on that; beside the lanes, the way it moves. */
  #headingOn(lane: LanePosition | null): number | undefined {
    if (!lane) return this.#course ?? this.#to?.heading;
    const { heading } = this.#map.lanePoint(lane);
    return Math.abs(turnBetween(heading, this.#course ?? heading)) > 2 ? turnBetween(0, heading + Math.PI) : heading;
  }

  update(pose: MapPose): Pick<EgoStatus, 'pose' | 'lane' | 'speed' | 'speedLimit'> {
    const map = this.#map;
    const before = this.#lane;
    const lane = this.#matcher.update(pose);
    const isFresh = !this.#to || Math.hypot(pose.x - this.#to.x, pose.y - this.#to.y) > MAX_GLIDE_METRES;
    this.#measure(pose, isFresh);
    this.#lane = lane;
    this.hasChangedLane = before && lane ? !isSameLane(map, before, lane) : before !== lane;
    if (before?.key !== lane?.key)
      this.driven = lane
        ? [
            lane.key,
            ...continuation(map, lane.key, 'predecessors', 1).slice(0, 1),
            ...continuation(map, lane.key, 'successors', 2),
          ]
        : [];
    const fix = { x: pose.x, y: pose.y, z: lane?.z ?? pose.z, heading: pose.heading ?? this.#headingOn(lane) };
    const [{ position, heading, slope }] = standOnRoad(engineOf(map).instance, [fix]);
    const { x, y, z } = position;
    const speed = pose.speed ?? this.#speed;
    const from = this.#to && { ...this.at(performance.now()) };
    this.#to = {
      x,
      y,
      z,
      heading,
      grade: slope.x * Math.cos(heading) + slope.y * Math.sin(heading),
      speed,
      isVehicle: true,
    };
    this.#from = this.#pace.beat() && !isFresh ? from : undefined;
    return { pose: { x, y, z, heading }, lane, speed, speedLimit: lane && map.laneProperties(lane).speedLimit };
  }

  /** Where it is drawn. It trails the poses by about one interval, and so is never where the vehicle has not been. */
  at(now: number): Subject {
    const shown = this.#shown;
    const to = this.#to ?? shown;
    const [from, share] = this.#from ? [this.#from, this.#pace.share(now)] : [to, 1];
    for (const name of MIXED) shown[name] = MathUtils.lerp(from[name], to[name], share);
    shown.heading = from.heading + share * turnBetween(from.heading, to.heading);
    shown.speed = to.speed;
    shown.isGliding = share < 1;
    return shown;
  }
}
