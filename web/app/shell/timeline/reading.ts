// Works out where an actor is on the lanes, and how far it is from whoever is ahead.
import type { Lane, LanePosition, Point, RoadMap } from 'laneway';
import type { ActorId, TimelineActor } from './source.ts';

/** The gap runs from bumper to bumper, in metres. The time to collision is there only while the gap closes. */
export type Leader = { id: ActorId; gap: number; timeToCollision?: number };
export type Reading = { place: Point; speed: number; lane: (LanePosition & Point) | null; leader?: Leader };

/** A leg is a lane as it is travelled. It is entered at the s `from`, after `before` metres, and left at `to`. */
type Leg = { lane: Lane; from: number; to: number; before: number };
/** Another actor's centre lies `ahead` metres along the way, which has this heading there. */
type Sighting = { ahead: number; heading: number };

/** Nobody is sought further ahead than this many metres, or this many lanes. */
const REACH = 200;
const MAX_LEGS = 50;
/** An actor whose centre is within this many metres of a lane is on it. */
const LANE_SLACK = 0.3;
/** The ends of two linked lanes are at most this many metres apart. */
const MAX_JOINT = 4;
/** An actor on another level, such as a bridge, is at least this many metres above or below the lane. */
const LEVEL_HEIGHT = 3;
/** This many lanes may overlap under one actor, as in a junction. */
const MAX_OVERLAPS = 12;
/** A gap that closes by fewer m/s than this counts as steady. */
const LEAST_CLOSING = 0.05;

const pointOn = (map: RoadMap, { road, section, lane }: Lane, s: number): Point & { heading: number } =>
  map.lanePoint({ road, section, lane, s });
const apart = (a: { x: number; y: number }, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const metresTo = ({ lane, from, to }: Leg, s: number): number =>
  ((s - from) * Math.sign(to - from) * lane.length) / (lane.sEnd - lane.sStart || 1);

/** A lane's own heading is that of its traffic, which a leg may run against. */
function headingOn(map: RoadMap, { lane, from, to }: Leg, s: number): number {
  return pointOn(map, lane, s).heading + ((to - from) * (lane.direction || 1) < 0 ? Math.PI : 0);
}

/** At a fork it takes the lane that turns least. */
function legAfter(map: RoadMap, leg: Leg): Leg | undefined {
  const exit = pointOn(map, leg.lane, leg.to);
  const heading = headingOn(map, leg, leg.to);
  const before = leg.before + metresTo(leg, leg.to);
  const options = [...leg.lane.successors, ...leg.lane.predecessors].flatMap((key): Leg[] => {
    const lane = map.lane(key);
    const [toStart, toEnd] = [lane.sStart, lane.sEnd].map((s) => apart(exit, pointOn(map, lane, s)));
    const [from, to] = toStart <= toEnd ? [lane.sStart, lane.sEnd] : [lane.sEnd, lane.sStart];
    const next = { lane, from, to, before };
    return Math.min(toStart, toEnd) < MAX_JOINT && Math.cos(headingOn(map, next, from) - heading) > 0 ? [next] : [];
  });
  const straightness = (next: Leg): number => Math.cos(headingOn(map, next, next.to) - heading);
  return options.sort((a, b) => straightness(b) - straightness(a))[0];
}

/** Gives no legs for an actor that crosses its lane, since its way does not lie along that. */
function wayAhead(map: RoadMap, position: LanePosition, heading: number): Leg[] {
  const lane = map.lane(position.key);
  const alignment = Math.cos(heading - pointOn(map, lane, position.s).heading);
  if (Math.abs(alignment) < Math.SQRT1_2) return [];
  const [from, to] = alignment * (lane.direction || 1) > 0 ? [lane.sStart, lane.sEnd] : [lane.sEnd, lane.sStart];
  const first: Leg = { lane, from, to, before: 0 };
  first.before = -metresTo(first, position.s);
  const legs: Leg[] = [];
  for (let leg: Leg | undefined = first; leg && leg.before < REACH && legs.length < MAX_LEGS; leg = legAfter(map, leg))
    legs.push(leg);
  return legs;
}

/** An actor is on the way as soon as its side reaches into one of the lanes. */
function sightOnLanes(map: RoadMap, legs: Leg[], other: TimelineActor): Sighting | undefined {
  const { x, y, z, width } = other;
  const near = map.nearestLanes({ x, y }, { maxDistance: width / 2, count: MAX_OVERLAPS });
  // Just past a lane's end an actor is still near that lane, but its place is on the next.
  for (const { key, s, z: level } of near.sort((a, b) => a.distance - b.distance)) {
    const leg = legs.find(({ lane }) => lane.key === key);
    if (leg && Math.abs((z ?? level) - level) < LEVEL_HEIGHT)
      return { ahead: leg.before + metresTo(leg, s), heading: headingOn(map, leg, s) };
  }
  return undefined;
}

/** Gives half the extent of an actor's box along a heading. */
function halfExtent({ length, width, heading }: TimelineActor, along: number): number {
  return (length * Math.abs(Math.cos(heading - along)) + width * Math.abs(Math.sin(heading - along))) / 2;
}

function sightStraightAhead(actor: TimelineActor, other: TimelineActor): Sighting | undefined {
  const { x, y, heading, width } = actor;
  const ahead = (other.x - x) * Math.cos(heading) + (other.y - y) * Math.sin(heading);
  const aside = (other.y - y) * Math.cos(heading) - (other.x - x) * Math.sin(heading);
  return Math.abs(aside) < width / 2 + halfExtent(other, heading + Math.PI / 2) ? { ahead, heading } : undefined;
}

/** `hint` is the key of the lane that the actor was on a moment ago. */
export function readingOf(map: RoadMap, actor: TimelineActor, all: readonly TimelineActor[], hint?: number): Reading {
  const { x, y, z, heading, speed } = actor;
  const lane = map.locate({ x, y, z, heading }, { hint, maxDistance: LANE_SLACK });
  const place = { x, y, z: z ?? lane?.z ?? 0 };
  const others = all.filter((other) => other.id !== actor.id && apart(other, place) < REACH);
  const legs = lane && others.length ? wayAhead(map, lane, heading) : [];
  let leader: Leader | undefined;
  for (const other of others) {
    const seen = legs.length ? sightOnLanes(map, legs, other) : sightStraightAhead(actor, other);
    if (!seen || seen.ahead <= 0 || seen.ahead > REACH) continue;
    const gap = Math.max(0, seen.ahead - actor.length / 2 - halfExtent(other, seen.heading));
    if (leader && leader.gap <= gap) continue;
    const closing = speed - other.speed * Math.cos(other.heading - seen.heading);
    leader = { id: other.id, gap, timeToCollision: closing > LEAST_CLOSING ? gap / closing : undefined };
  }
  return { place, speed, lane, leader };
}
