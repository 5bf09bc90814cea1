// Pedestrians on DetourCrowd. Each keeps to the pavement until the traffic lets it cross.
import { LanewayError } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA, flagOfArea } from './areas.ts';
import { type Detour, type Filter, planDistanceOf } from './detour.ts';
import { fromRecast } from './ground.ts';
import { type Leg, planOuting } from './outings.ts';
import { getTriple, type Native } from './recast.ts';
import type { Surface } from './surface.ts';
import { type Crowd, WALKER, WALKER_STATES } from './walkers.ts';

type State = (typeof WALKER_STATES)[number];
/** `idle` is the seconds since it last got nearer to the leg's end than `best`, or since it began to wait. */
type Person = {
  index: number;
  agent: Native<'dtCrowdAgent'>;
  at: Triple;
  pace: number;
  legs: Leg[];
  state: State;
  idle: number;
  best: number;
};

const [ON_PAVEMENT, ANYWHERE] = [0, 1];
/** DT_CROWD_ANTICIPATE_TURNS, OBSTACLE_AVOIDANCE, SEPARATION and OPTIMIZE_TOPO. */
const STEERING = 1 | 2 | 4 | 16;
const BODY_RADIUS = 0.25;
const [SLOWEST, FASTEST, HURRY] = [1.1, 1.6, 1.15];
/** Metres from a leg's end that count as there: at once, and for one who is held up by others. */
const [ARRIVED, NEARLY] = [0.6, 2.5];
/** Seconds: held up near the end; getting no nearer; and waiting at a kerb. */
const [HELD_UP, STUCK, PATIENCE] = [1.5, 20, 60];
const OUTINGS_A_STEP = 20;

export class WalkingCrowd implements Crowd {
  readonly #detour: Detour;
  readonly #origin: Point;
  readonly #random: () => number;
  readonly #crowd: Native<'dtCrowd'>;
  readonly #pavements: Filter;
  readonly #people: Person[] = [];
  #nextToPlan: number = 0;

  constructor(detour: Detour, surface: Surface, origin: Point, count: number, random: () => number) {
    const { recast } = detour;
    const crowd = (this.#crowd = new recast.dtCrowd());
    if (!crowd.init(Math.max(count, 1), 1, detour.mesh.getNavMesh()))
      throw new LanewayError('out-of-memory', 'There is not enough memory for this crowd.');
    this.#detour = detour;
    this.#origin = origin;
    this.#random = random;
    this.#pavements = detour.withCosts(crowd.getEditableFilter(ON_PAVEMENT));
    this.#pavements.setExcludeFlags(flagOfArea(AREA.road) | flagOfArea(AREA.crosswalk));
    detour.withCosts(crowd.getEditableFilter(ANYWHERE));
    // Two rings of five velocities, twice. The default samples seven times as many.
    const avoidance = Object.assign(new recast.dtObstacleAvoidanceParams(), {
      velBias: 0.5,
      weightDesVel: 2,
      weightCurVel: 0.75,
      weightSide: 0.75,
      weightToi: 2.5,
      horizTime: 2.5,
      gridSize: 33,
      adaptiveDivs: 5,
      adaptiveRings: 2,
      adaptiveDepth: 2,
    });
    crowd.setObstacleAvoidanceParams(0, avoidance);
    const params = Object.assign(new recast.dtCrowdAgentParams(), {
      radius: BODY_RADIUS,
      height: 1.75,
      maxAcceleration: 4,
      collisionQueryRange: 2.5,
      pathOptimizationRange: 8,
      separationWeight: 0.6,
      updateFlags: STEERING,
      obstacleAvoidanceType: 0,
      queryFilterType: ON_PAVEMENT,
    });
    while (this.#people.length < count) {
      const start = surface.randomPoint(['pavement', 'other'], random);
      if (!start) break;
      const pace = (params.maxSpeed = SLOWEST + (FASTEST - SLOWEST) * random());
      const index = crowd.addAgent(start.at, params);
      const agent = crowd.getEditableAgent(index);
      this.#people.push({
        index,
        agent,
        at: getTriple(agent, 'npos'),
        pace,
        legs: [],
        state: 'walking',
        idle: 0,
        best: Infinity,
      });
    }
    for (const made of [avoidance, params]) recast.destroy(made);
  }

  get count(): number {
    return this.#people.length;
  }

  #enter(person: Person, state: State): void {
    const [{ params }, leg] = [person.agent, person.legs.at(0)];
    Object.assign(person, { state, idle: 0, best: Infinity });
    params.queryFilterType = state === 'crossing' ? ANYWHERE : ON_PAVEMENT;
    params.maxSpeed = person.pace * (state === 'crossing' ? HURRY : 1);
    if (leg && state !== 'waiting' && !leg.isStraight)
      this.#crowd.requestMoveTarget(person.index, leg.end.polygon, leg.end.at);
    else this.#crowd.requestMoveVelocity(person.index, [0, 0, 0]);
  }

  #review(person: Person, seconds: number): void {
    const { legs, state, at } = person;
    if (!legs.length) return;
    const left = planDistanceOf(at, legs[0].end.at);
    person.idle += seconds;
    if (state !== 'waiting' && (left < person.best - 0.2 || left > person.best + 2))
      Object.assign(person, { best: left, idle: 0 });
    const isNear = state !== 'waiting' && (left < ARRIVED || (left < NEARLY && person.idle > HELD_UP));
    const givesUp = person.idle > (state === 'waiting' ? PATIENCE : STUCK);
    if (!isNear && !givesUp) return;
    if (state === 'crossing') {
      // Only on a pavement may it stop. If its way has been blocked, it makes for the nearest.
      const safe = this.#detour.nearest(at, givesUp ? 50 : 1, this.#pavements);
      if (!safe || planDistanceOf(safe.at, at) > 0.01) {
        if (!givesUp) return;
        person.legs = safe ? [{ end: safe, crosses: true }] : legs;
        return this.#enter(person, 'crossing');
      }
    }
    person.legs = isNear ? legs.slice(1) : [];
    this.#enter(person, person.legs.at(0)?.crosses ? 'waiting' : 'walking');
  }

  #aim({ index, agent, at, legs: [{ end }] }: Person): void {
    const scale = agent.params.maxSpeed / Math.max(planDistanceOf(at, end.at), ARRIVED);
    this.#crowd.requestMoveVelocity(index, [(end.at[0] - at[0]) * scale, 0, (end.at[2] - at[2]) * scale]);
  }

  /** For a few at a time, in turn, so that no step takes long. */
  #planOutings(): void {
    for (let seen = 0, tried = 0; seen < this.count && tried < OUTINGS_A_STEP; seen++) {
      const person = this.#people[this.#nextToPlan++ % this.count];
      if (person.legs.length) continue;
      tried++;
      person.legs = planOuting(this.#detour, this.#pavements, person.at, this.#random) ?? [];
      if (person.legs.length) this.#enter(person, 'walking');
    }
  }

  step(seconds: number, walkers: Float64Array): void {
    for (const [i, person] of this.#people.entries()) {
      if (person.state === 'waiting' && WALKER_STATES[walkers[WALKER.size * i + WALKER.state]] === 'crossing')
        this.#enter(person, 'crossing');
      this.#review(person, seconds);
      if (person.state === 'crossing' && person.legs[0].isStraight) this.#aim(person);
    }
    this.#planOutings();
    this.#crowd.update(seconds, null as never);
    for (const [i, person] of this.#people.entries()) {
      const from = fromRecast(person.at, this.#origin);
      const to = fromRecast((person.at = getTriple(person.agent, 'npos')), this.#origin);
      const kerb = fromRecast(person.legs.at(0)?.end.at ?? person.at, this.#origin);
      walkers.set(
        [
          from.x,
          from.y,
          from.z,
          (to.x - from.x) / seconds,
          (to.y - from.y) / seconds,
          (to.z - from.z) / seconds,
          kerb.x,
          kerb.y,
        ],
        WALKER.size * i,
      );
      walkers[WALKER.size * i + WALKER.state] = WALKER_STATES.indexOf(person.state);
    }
  }

  dispose(): void {
    this.#detour.recast.destroy(this.#crowd);
  }
}
