// Holds the plan and the ones before it, and keeps its route and markers on the map.
import type { LaneAddress, RoadMap, Route } from 'laneway';
import type { Overlay } from 'laneway/three';
import type { Shell } from '../../shell/tool.ts';
import { bestRoute, endsOf, lanesAt } from './finding.ts';
import { type Plan, USUAL_CHOICES } from './plan.ts';

const START_MARKER = { size: 3 };
const GOAL_MARKER = { size: 3, color: '#d55e00' };

export class Planner {
  plan: Plan = { choices: USUAL_CHOICES };
  route?: Route;
  /** A reload has taken the road from under this end. It is kept, since the next one may bring the road back. */
  stranded?: 'start' | 'goal';
  readonly #shell: Shell;
  #history: { plan: Plan; route?: Route }[] = [];
  #markers: Overlay[] = [];
  /** The route was worked out on this map. */
  #map?: RoadMap;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.onChange((): void => this.#reclaim());
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  /** Makes a change that can be undone. */
  change(plan: Plan): void {
    if (this.plan.start || plan.start) this.#history.push({ plan: this.plan, route: this.route });
    this.show(plan);
  }

  undo(): void {
    const before = this.#history.pop();
    if (before) this.show(before.plan, before.route);
  }

  /** Routes do not outlast their map, so those of the history go too. */
  followMap(isReload: boolean): void {
    this.route = undefined;
    this.#history = isReload ? this.#history.map(({ plan }) => ({ plan })) : [];
    this.show(isReload ? this.plan : { choices: USUAL_CHOICES });
  }

  /** Draws a plan, with the route that is given, or else with the best one. */
  show(plan: Plan, given?: Route): void {
    const { viewer } = this.#shell;
    const { map, layer } = viewer;
    const choices = plan.choices ?? USUAL_CHOICES;
    this.plan = given ? plan : { ...plan, choices };
    if (!map || !layer) return;
    const [starts, goals] = [plan.start, plan.goal].map((end) => end && lanesAt(map, end));
    const route = given ?? bestRoute(map, starts ?? [], goals ?? [], choices);
    // Without a route before or after, the viewer's is another tool's, and is left alone.
    if (route || this.route) viewer.setRoute(route ?? null);
    this.route = route;
    this.#map = map;
    this.stranded = undefined;
    if (!route && goals?.length === 0) this.stranded = 'goal';
    if (!route && starts?.length === 0) this.stranded = 'start';

    const ends: (LaneAddress | undefined)[] = route ? endsOf(route) : [starts?.[0], goals?.[0]];
    const [start, goal] = ends.map((end) => end && map.lanePoint(end));
    for (const marker of this.#markers.splice(0)) marker.remove();
    // The start's marker is an arrow along its lane. The goal's has no heading, and so is a dot.
    if (start) this.#markers.push(layer.addMarker(start, START_MARKER));
    if (goal) this.#markers.push(layer.addMarker({ ...goal, heading: undefined }, GOAL_MARKER));
    this.#shell.showResult(!!plan.start);
    this.#shell.noteChange();
  }

  /** The viewer has one route, which a tool with a vehicle may replace or take away. Once both are gone, this one is back. */
  #reclaim(): void {
    const { viewer } = this.#shell;
    if (this.route && !viewer.route && !viewer.egoStatus && viewer.map === this.#map) viewer.setRoute(this.route);
  }
}
