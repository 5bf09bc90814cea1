// Moves pedestrians with DetourCrowd. Each keeps to the pavement until the traffic lets it cross.
import { LanewayError } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import { firstOf } from '../core/portable.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA, flagOfArea } from './areas.ts';
import { CrowdMemory } from './crowd-memory.ts';
import { type Detour, type Filter, planDistanceOf } from './detour.ts';
import { fromRecast } from './ground.ts';
import { type Leg, planOuting } from './outings.ts';
import { getTriple, type Native } from './recast.ts';
import type { Surface } from './surface.ts';
import { type Crowd, type CrowdState, WALKER, WALKER_STATES } from './walkers.ts';

type State = (typeof WALKER_STATES)[number];
type Person = {
  index: number;
  agent: Native<'dtCrowdAgent'>;
  at: Triple;
  /** It likes to walk at this speed, in m/s. */
  pace: number;
  /** These legs of its outing are still to be walked. */
  legs: Leg[];
  state: State;
  /** It has made no progress, or has waited, for this many seconds. */
  idle: number;
  /** It was this many metres from the leg's end when it last made progress. */
  best: number;
};
type Saved = CrowdState & { agents: Uint32Array; people: Omit<Person, 'index' | 'agent'>[]; nextToPlan: number };

/** These are the indices of the crowd's two query filters. */
const ON_PAVEMENT = 0;
const ANYWHERE = 1;
/** These flags are DT_CROWD_ANTICIPATE_TURNS, OBSTACLE_AVOIDANCE, SEPARATION and OPTIMIZE_TOPO. */
const STEERING = 1 | 2 | 4 | 16;
/** These are the values of Detour's MoveRequestState for a target that has a path, and for one that waits for it. */
const TARGET_VALID = 2;
const AWAITING_PATH = new Set([4, 5]);
/** A saved person takes about this many bytes, besides its agent. */
const PERSON_BYTES = 100;
const BODY_RADIUS = 0.25;
/** The crowd searches this many metres around an agent for its place on the mesh. */
const MAX_AGENT_RADIUS = 1;
/** Each person's pace lies between these speeds, in m/s. It is multiplied by HURRY on the carriageway. */
const SLOWEST = 1.1;
const FASTEST = 1.6;
const HURRY = 1.15;
/** A person has arrived within this many metres of a leg's end. */
const ARRIVED = 0.6;
/** One who is held up by others for this many seconds has arrived within NEARLY metres. */
const HELD_UP = 1.5;
const NEARLY = 2.5;
/** Getting this many metres nearer counts as progress. So does getting DETOUR metres further, on a way round. */
const PROGRESS = 0.2;
const DETOUR = 2;
/** A person gives up after this many seconds without progress, or after PATIENCE seconds at a kerb. */
const STUCK = 20;
const PATIENCE = 60;
/** One who gives up on the carriageway looks this many metres for a pavement, and one who arrives looks KERB_REACH. */
const REFUGE_REACH = 50;
const KERB_REACH = 1;
/** A person within this many metres of a pavement stands on it. */
const ON_THE_SPOT = 0.01;
/** At most this many outings are planned in one step, so that no step takes long. */
const OUTINGS_A_STEP = 20;

export class WalkingCrowd implements Crowd {
  readonly #detour: Detour;
  readonly #origin: Point;
  readonly #random: () => number;
  readonly #crowd: Native<'dtCrowd'>;
  readonly #pavements: Filter;
  readonly #memory: CrowdMemory;
  readonly #people: Person[] = [];
  #nextToPlan: number = 0;

  constructor(detour: Detour, surface: Surface, origin: Point, count: number, random: () => number) {
    const { recast } = detour;
    const crowd = (this.#crowd = new recast.dtCrowd());
    if (!crowd.init(Math.max(count, 2), MAX_AGENT_RADIUS, detour.mesh.getNavMesh()))
      throw new LanewayError('out-of-memory', 'There is not enough memory for this crowd.');
    this.#detour = detour;
    this.#origin = origin;
    this.#random = random;
    this.#pavements = detour.withCosts(crowd.getEditableFilter(ON_PAVEMENT));
    this.#pavements.setExcludeFlags(flagOfArea(AREA.road) | flagOfArea(AREA.crosswalk));
    detour.withCosts(crowd.getEditableFilter(ANYWHERE));
    // These settings sample two rings of five velocities, twice. The default samples seven times as many.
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
    this.#memory = new CrowdMemory(recast, crowd);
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
    const { params } = person.agent;
    const leg = firstOf(person.legs);
    Object.assign(person, { state, idle: 0, best: Infinity });
    params.queryFilterType = state === 'crossing' ? ANYWHERE : ON_PAVEMENT;
    params.maxSpeed = person.pace * (state === 'crossing' ? HURRY : 1);
    if (leg && state !== 'waiting' && !leg.isStraight)
      this.#crowd.requestMoveTarget(person.index, leg.end.polygon, leg.end.at);
    else this.#crowd.requestMoveVelocity(person.index, [0, 0, 0]);
  }

  /** Ends the person's leg if it has arrived or gives up. */
  #review(person: Person, seconds: number): void {
    const { legs, state, at } = person;
    if (!legs.length) return;
    const left = planDistanceOf(at, legs[0].end.at);
    person.idle += seconds;
    if (state !== 'waiting' && (left < person.best - PROGRESS || left > person.best + DETOUR))
      Object.assign(person, { best: left, idle: 0 });
    const isNear = state !== 'waiting' && (left < ARRIVED || (left < NEARLY && person.idle > HELD_UP));
    const givesUp = person.idle > (state === 'waiting' ? PATIENCE : STUCK);
    if (!isNear && !givesUp) return;
    if (state === 'crossing') {
      // Only on a pavement may it stop. If its way has been blocked, it makes for the nearest.
      const safe = this.#detour.nearest(at, givesUp ? REFUGE_REACH : KERB_REACH, this.#pavements);
      if (!safe || planDistanceOf(safe.at, at) > ON_THE_SPOT) {
        if (!givesUp) return;
        person.legs = safe ? [{ end: safe, crosses: true }] : legs;
        return this.#enter(person, 'crossing');
      }
    }
    person.legs = isNear ? legs.slice(1) : [];
    this.#enter(person, firstOf(person.legs)?.crosses ? 'waiting' : 'walking');
  }

  /** Sends the person straight towards the end of its leg. */
  #aim({ index, agent, at, legs: [{ end }] }: Person): void {
    const scale = agent.params.maxSpeed / Math.max(planDistanceOf(at, end.at), ARRIVED);
    this.#crowd.requestMoveVelocity(index, [(end.at[0] - at[0]) * scale, 0, (end.at[2] - at[2]) * scale]);
  }

  /** Plans for those who have nowhere to go, a few at a time and in turn. */
  #planOutings(): void {
    for (let seen = 0, tried = 0; seen < this.count && tried < OUTINGS_A_STEP; seen++) {
      const person = this.#people[this.#nextToPlan++ % this.count];
      if (person.legs.length) continue;
      tried++;
      person.legs = planOuting(this.#detour, this.#pavements, person.at, this.#random) ?? [];
      if (person.legs.length) this.#enter(person, 'walking');
    }
  }

  /** Detour would spread a long search over several steps. This makes each at once, so that none is ever under way. */
  #finishSearches(): void {
    const detour = this.#detour;
    this.#memory.emptyQueue();
    for (const { agent } of this.#people) {
      if (!AWAITING_PATH.has(agent.targetState)) continue;
      const from = { polygon: this.#memory.pathOf(agent)[0], at: getTriple(agent, 'npos') };
      const to = { polygon: agent.targetRef, at: getTriple(agent, 'targetPos') };
      const polygons = detour.corridor(from, to, this.#crowd.getEditableFilter(agent.params.queryFilterType));
      this.#memory.setPath(agent, polygons, (last) => detour.nearestOn(last, to.at));
      Object.assign(agent, { targetState: TARGET_VALID, targetReplanTime: 0 });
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
    this.#finishSearches();
    for (const [i, person] of this.#people.entries()) {
      const from = fromRecast(person.at, this.#origin);
      const to = fromRecast((person.at = getTriple(person.agent, 'npos')), this.#origin);
      const kerb = fromRecast(firstOf(person.legs)?.end.at ?? person.at, this.#origin);
      const at = WALKER.size * i;
      walkers.set([from.x, from.y, from.z], at + WALKER.x);
      walkers.set(
        [(to.x - from.x) / seconds, (to.y - from.y) / seconds, (to.z - from.z) / seconds],
        at + WALKER.velocity,
      );
      walkers.set([kerb.x, kerb.y], at + WALKER.kerb);
      walkers[at + WALKER.state] = WALKER_STATES.indexOf(person.state);
    }
  }

  /** A person's lists are replaced and never changed, so states may share them. */
  save(): Saved {
    const agents = this.#memory.save(this.#people.map(({ agent }) => agent));
    return {
      agents,
      people: this.#people.map(({ at, pace, legs, state, idle, best }) => ({ at, pace, legs, state, idle, best })),
      nextToPlan: this.#nextToPlan,
      byteLength: agents.byteLength + PERSON_BYTES * this.count,
    };
  }

  restore(state: CrowdState): void {
    const { agents, people, nextToPlan } = state as Saved;
    this.#memory.restore(this.#people.map(({ agent }) => agent), agents);
    for (const [i, person] of this.#people.entries()) Object.assign(person, people[i]);
    this.#nextToPlan = nextToPlan;
  }

  dispose(): void {
    this.#detour.recast.destroy(this.#crowd);
  }
}
