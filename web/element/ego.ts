// The ego on one map: its lane and speed from the poses, and its glide between them.
import { MathUtils } from 'three';
import type { Motion } from '../core/boundary.generated.ts';
import { engineOf } from '../core/engine.ts';
import type { Fix, LanePosition, Match, Matcher, RoadMap } from '../core/index.ts';
import { standOnRoad } from '../core/locate.ts';
import { createTracker, type Tracker } from '../core/motion.ts';
import { Pace } from '../three/pace.ts';
import { type Subject, turnBetween } from './follow.ts';
import type { EgoStatus } from './types.ts';

/** `time` is the pose's own, or else that of its arrival. */
export type MapPose = Fix & { time: number; speed?: number; accuracy?: number };

const MATCH_METRES = 5;
/** A pose further than this from the one before is a new start. */
const MAX_GLIDE_METRES = 120;
// A parked vehicle keeps its lane within this many metres, and this many of its stated accuracies more.
const PARKED_METRES = 2.5;
const PARKED_ACCURACIES = 2;
// It gives up a lane of the lower confidence for one of the higher.
const UNSURE = 0.5;
const SURE = 0.95;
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
  readonly #track: Tracker;
  readonly #pace: Pace = new Pace();
  readonly #shown: Subject = { x: 0, y: 0, z: 0, heading: 0, grade: 0, speed: 0, isVehicle: true };
  #from?: Subject;
  #to?: Subject;
  #lane: Match | null = null;

  constructor(map: RoadMap) {
    this.#map = map;
    this.#matcher = map.createMatcher({ maxDistance: MATCH_METRES });
    this.#track = createTracker(engineOf(map));
  }

  /** Finds the pose's lane and the motion. A parked vehicle keeps its lane, however the noise falls. */
  #follow(pose: MapPose): { lane: Match | null; motion: Motion } {
    const before = this.#lane;
    const matched = this.#matcher.update(pose);
    // A lane that runs both ways does not tell which way the vehicle faces.
    const isOneWay = matched && this.#map.lane(matched.key).direction !== 0;
    const motion = this.#track(pose, isOneWay ? this.#map.lanePoint(matched).heading : undefined);
    const reach = PARKED_METRES + PARKED_ACCURACIES * (pose.accuracy ?? 0);
    const staysParked =
      before && motion.isParked && (motion.isStray || Math.hypot(pose.x - before.x, pose.y - before.y) < reach);
    const isCorrected = before && matched && matched.confidence > SURE && before.confidence < UNSURE;
    return { lane: staysParked && matched?.key !== before.key && !isCorrected ? before : matched, motion };
  }

  update(pose: MapPose): Pick<EgoStatus, 'pose' | 'lane' | 'speed' | 'speedLimit'> {
    const map = this.#map;
    const before = this.#lane;
    const isFresh = !this.#to || Math.hypot(pose.x - this.#to.x, pose.y - this.#to.y) > MAX_GLIDE_METRES;
    const { lane, motion } = this.#follow(pose);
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
    const fix = { x: pose.x, y: pose.y, z: lane?.z ?? pose.z, heading: motion.heading };
    const [{ position, heading, slope }] = standOnRoad(engineOf(map).instance, [fix], [this.#to]);
    const { x, y, z } = position;
    const speed = pose.speed ?? (motion.speed || 0);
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
