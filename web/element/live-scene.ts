// What moves on the map: the ego, actors, signal states and the route. Each keeps its latest value until there is a map.
import { LanewayError } from '../core/errors.ts';
import type { Fix, Route } from '../core/index.ts';
import { known } from '../core/instance.ts';
import type { GeoFix, GeoOptions, Georeference } from '../geo/index.ts';
import { checkedActors } from '../three/actor-list.ts';
import type { Actor, ActorPose, Line, SignalOptions, SignalState } from '../three/index.ts';
import type { Colors } from './colors.ts';
import { Ego } from './ego.ts';
import type { Subject } from './follow.ts';
import { Freshness } from './freshness.ts';
import { drivenLanes, Guidance, roadAhead, UNGUIDED } from './guidance.ts';
import { Lights } from './lights.ts';
import { checkedPose, checkedRoute, fitsMap } from './live-checks.ts';
import type { Shown } from './stage.ts';
import type { EgoPose, EgoStatus, Emit, Staleness } from './types.ts';

export type LiveHooks = {
  emit: Emit;
  /** Whether what is set now is meant for a map that has yet to come. */
  isWaiting: () => boolean;
  /** The ego has a new pose or none, or something else that its display shows has changed. */
  onEgo: () => void;
  geoMode: () => GeoOptions['mode'];
  staleAfter: () => number;
};

type Geo = typeof import('../geo/georeference.ts');

/** Vehicles whose poses are old are grey, and show nothing that may no longer hold. */
const STALE_LOOKS = { color: '#8a9099', lights: {}, label: '', highlight: 'stale' } as const;

let geo: Geo | undefined;

export class LiveScene {
  pose: EgoPose | null = null;
  status: EgoStatus | null = null;
  actors: readonly Actor[] = [];
  route: Route | null = null;
  readonly #hooks: LiveHooks;
  readonly #lights: Lights = new Lights();
  readonly #freshness: Freshness;
  #shown?: Shown;
  #colors?: Colors;
  #ego?: Ego;
  #guidance?: Guidance;
  #line?: Line;
  /** These lanes glow. */
  #driven: number[] = [];
  #georeference?: { mode: GeoOptions['mode']; value: Georeference | LanewayError };
  /** A route belongs to one map. This one was set for the next. */
  #isRoutePending: boolean = false;
  /** Whether the signal states are still those that were kept through a sleep. */
  #keepsSignals: boolean = false;
  /** Whether the layer has yet to be told where the ego is. */
  #needsDrawing: boolean = false;
  /** How the ego was off the route when `offroute` last fired. A listener can only reroute from a lane. */
  #announced: 'onRoute' | 'withLane' | 'withoutLane' = 'onRoute';

  constructor(hooks: LiveHooks) {
    this.#hooks = hooks;
    this.#freshness = new Freshness(hooks.staleAfter, (stale, before): void => this.#showAge(stale, before));
  }

  get signals(): Readonly<Record<string, SignalState>> {
    return this.#lights.states;
  }

  /** These are the states that the lights show now. */
  get shownSignals(): Readonly<Record<string, SignalState>> {
    return this.#lights.drawn;
  }

  get glidedPose(): ActorPose | null {
    if (!this.#ego) return null;
    const { x, y, z, heading } = this.#ego.at(performance.now());
    return { x, y, z, heading };
  }

  get unknownSignals(): string[] {
    return [...this.#lights.unknown];
  }

  /** `hadMap` drops what belonged to the map before. Whatever the new map refuses is reported, and dropped too. */
  show(shown: Shown | undefined, hadMap: boolean): void {
    const { status } = this;
    if (hadMap && !this.#isRoutePending) this.route = null;
    this.#shown = shown;
    this.#ego = this.#guidance = this.#line = this.#georeference = undefined;
    this.status = null; // its lane is the old map's
    this.#attempt((): void => this.#lights.show(shown, hadMap, this.#hooks.isWaiting()));
    if (shown) {
      this.#keepsSignals = false;
      this.#drawActors();
      this.#settleRoute();
      this.#attempt((): void => this.#takePose(this.pose, false));
    }
    if (this.#ego) return;
    this.status = status;
    this.#report(null);
  }

  /** The map that was awaited will not come, so what was set for it goes to the one that stays. */
  stay(): void {
    if (!this.#shown) return;
    if (this.#lights.isPending) this.#attempt((): void => this.#lights.show(this.#shown, false, false));
    if (this.#isRoutePending) this.#settleRoute();
  }

  /** Draws the route that has waited for a map, unless it was made for another. */
  #settleRoute(): void {
    const { route } = this;
    this.route = null;
    this.#isRoutePending = false;
    this.#attempt((): void => {
      if (route && this.#shown && !this.#hooks.isWaiting() && !fitsMap(route, this.#shown.map))
        throw new LanewayError('invalid-argument', 'The route was made for another map than the one that is shown.');
      this.setRoute(route);
    });
  }

  /** Keeps the signal states for the map's return from a sleep. */
  keepSignals(): void {
    this.#lights.isPending = this.#keepsSignals = true;
  }

  dropKeptSignals(): void {
    if (this.#keepsSignals) this.setSignalStates({});
  }

  /** What is shown is a saved picture, which does not age. */
  holdStill(): void {
    this.#freshness.forget('ego', 'actors', 'signals');
    this.checkAge();
  }

  checkAge(): void {
    this.#freshness.check();
  }

  #showAge(stale: Staleness, before: Staleness): void {
    this.#lights.isStale = stale.signals;
    if (stale.actors !== before.actors) this.#drawActors();
    if (this.status && this.status.isStale !== stale.ego) {
      this.status = { ...this.status, isStale: stale.ego };
      this.#showStatus();
    } else if (this.status) this.#hooks.onEgo();
    this.#hooks.emit('stalechange', stale);
  }

  #attempt(job: () => void): void {
    try {
      job();
    } catch (error) {
      if (!(error instanceof LanewayError)) throw error;
      this.#hooks.emit('error', error);
    }
  }

  setColors(colors: Colors): void {
    const before = this.#colors;
    this.#colors = colors;
    this.#needsDrawing = true;
    if (this.#line && this.route && (colors.route !== before?.route || colors.line !== before.line))
      this.#drawRoute(this.route);
  }

  #drawActors(): void {
    const { actors } = this;
    const isStale = this.#freshness.stale.actors;
    this.#shown?.layer.setActors(isStale ? actors.map((actor) => ({ ...actor, ...STALE_LOOKS })) : actors);
  }

  setActors(actors: readonly Actor[]): void {
    const checked = checkedActors(actors);
    this.#shown?.layer.setActors(checked);
    this.actors = checked;
    this.#freshness.hear('actors', !checked.length, true);
    this.checkAge();
  }

  setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): void {
    // A feed that sends only changes is silent for a whole phase, so only one that repeats itself is a stream.
    const isRepeat = this.#lights.set(states, options, this.#hooks.isWaiting());
    this.#keepsSignals = false;
    this.#freshness.hear('signals', !Object.keys(states).length, isRepeat);
    this.checkAge();
    if (this.status && !isRepeat) this.#hooks.onEgo();
  }

  #drawRoute(route: Route | null): void {
    const line =
      route &&
      this.#shown?.layer.addLine(route.points, {
        color: this.#colors?.route,
        width: 1.8,
        minPixels: 7,
        opacity: 0.92,
        chevrons: true,
        showsThrough: true,
        ...this.#colors?.line,
      });
    this.#line?.remove();
    this.#line = line ?? undefined;
    this.#needsDrawing = true;
  }

  setRoute(given: Route | null): void {
    const route = given ? checkedRoute(given) : null;
    const isPending = this.#hooks.isWaiting();
    // A route for the next map shows on this one too, if it fits.
    const now = isPending && route && this.#shown && !fitsMap(route, this.#shown.map) ? null : route;
    const guidance = now && this.#shown ? new Guidance(this.#shown.map, now) : undefined;
    this.#drawRoute(now);
    this.#guidance = guidance;
    this.route = route;
    this.#isRoutePending = isPending;
    // A listener that reroutes must not be called again from within itself.
    if (this.status) this.#report(this.#guided(this.status), false);
  }

  /** Undefined until the projection code has been fetched. The latest pose is then taken up. */
  #placeOnMap(shown: Shown, fix: GeoFix): Fix | undefined {
    const mode = this.#hooks.geoMode();
    if (!geo) {
      import('../geo/georeference.ts').then(
        (loaded): void => {
          geo = loaded;
          if (this.pose === fix) this.#attempt((): void => this.#takePose(fix, false));
        },
        (cause: unknown): void =>
          this.#hooks.emit(
            'error',
            new LanewayError('engine-unavailable', 'The code for geographic poses could not be fetched.', { cause }),
          ),
      );
      return undefined;
    }
    if (!this.#georeference || this.#georeference.mode !== mode) {
      const { reason } = geo.explainGeoreference(shown.map, { mode });
      const refusal = new LanewayError('no-georeference', `A pose in degrees cannot be placed on this map. ${reason}`);
      this.#georeference = { mode, value: geo.createGeoreference(shown.map, { mode }) ?? refusal };
    }
    if (this.#georeference.value instanceof LanewayError) throw this.#georeference.value;
    return this.#georeference.value.fromLonLat(fix);
  }

  #guided(status: Pick<EgoStatus, 'pose' | 'lane' | 'speed' | 'speedLimit'>): EgoStatus {
    const guidance = this.#guidance?.update(status.pose, status.lane) ?? UNGUIDED;
    const route = guidance.isOffRoute ? undefined : this.#guidance?.route;
    const ahead = roadAhead(known(this.#shown).map, status, route);
    return { ...status, ...guidance, ...ahead, isStale: this.#freshness.stale.ego };
  }

  /** A pose that is refused changes nothing. */
  setEgo(given: EgoPose | null): void {
    const pose = given === null || given === undefined ? null : checkedPose(given);
    // A gateway may go on sending the last fix that it had.
    const isRepeat = pose?.time !== undefined && JSON.stringify(pose) === JSON.stringify(this.pose);
    this.#takePose(pose, !isRepeat);
    this.checkAge();
  }

  #takePose(pose: EgoPose | null, isNew: boolean): void {
    const shown = this.#shown;
    const fix = shown && pose && ('lon' in pose ? this.#placeOnMap(shown, pose) : pose);
    this.pose = pose;
    if (!pose) {
      this.#ego = undefined;
      this.#guidance?.restart();
      this.#freshness.forget('ego');
      return this.#report(null);
    }
    if (isNew) this.#freshness.hearPose('speed' in pose || 'time' in pose);
    if (!shown || !fix) return;
    const ego = (this.#ego ??= new Ego(shown.map));
    const { time = performance.now() / 1000, speed, accuracy } = pose;
    this.#report(this.#guided(ego.update({ ...fix, time, speed, accuracy })), true, ego.hasChangedLane);
  }

  #showStatus(): void {
    this.#needsDrawing = true;
    const { lane, horizon, isStale } = this.status ?? {};
    const shown = this.#shown;
    if (isStale || !this.#ego) this.#driven = [];
    else
      this.#driven = shown && lane && horizon ? drivenLanes(shown.map, lane, horizon, this.#driven) : this.#ego.driven;
    shown?.layer.setHighlight({ driven: this.#driven });
    this.#hooks.onEgo();
  }

  #report(
    status: EgoStatus | null,
    isNewPose: boolean = true,
    hasChangedLane: boolean = !status && !!this.status?.lane,
  ): void {
    if (!status && !this.status) return;
    const { emit } = this.#hooks;
    const before = this.#announced;
    const now = isNewPose && status?.isOffRoute ? (status.lane ? 'withLane' : 'withoutLane') : 'onRoute';
    const hasLeft = now !== before && (now === 'withLane' || before === 'onRoute');
    this.#announced = now;
    this.status = status;
    this.#showStatus();
    if (hasChangedLane) emit('lanechange', status?.lane ?? null);
    if (isNewPose) emit('egochange', status);
    if (status && hasLeft) emit('offroute', status);
  }

  /** Draws the ego where it is at this time, and gives that place. */
  advance(now: number): Subject | undefined {
    const subject = this.#ego?.at(now);
    if (!this.#needsDrawing) return subject;
    this.#needsDrawing = !!subject?.isGliding;
    const looks = this.status?.isStale ? STALE_LOOKS : { color: this.#colors?.ego };
    // A speed that was only estimated is too noisy to light the brake lights.
    this.#shown?.layer.setEgoVehicle(subject ? { ...this.pose, ...subject, speed: this.pose?.speed, ...looks } : null);
    if (subject && this.#line) this.#guidance?.trim(this.#line, subject);
    else this.#line?.setStretch(-1, Infinity);
    return subject;
  }
}
