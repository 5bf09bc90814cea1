// What moves on the map: the ego, actors, signal states and the route. Each keeps its latest value until there is a map.
import { finite, invalidArgument, isAbsent, optional } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, Route } from '../core/index.ts';
import type { GeoFix, GeoOptions, Georeference } from '../geo/index.ts';
import { checkedActors, checkedFix } from '../three/actor-list.ts';
import type { Actor, Line, SignalState } from '../three/index.ts';
import { checkedSignalStates } from '../three/tints.ts';
import type { Colors } from './colors.ts';
import { Ego } from './ego.ts';
import type { Subject } from './follow.ts';
import { Guidance } from './guidance.ts';
import type { Shown } from './stage.ts';
import type { EgoPose, EgoStatus, Emit } from './types.ts';

export type LiveHooks = {
  emit: Emit;
  /** Whether what is set now is meant for a map that has yet to come. */
  isWaiting: () => boolean;
  /** The ego has a new pose, or none. */
  onEgo: () => void;
  geoMode: () => GeoOptions['mode'];
};

type Geo = typeof import('../geo/georeference.ts');

let geo: Geo | undefined;

function checkedGeoFix({ lon, lat, alt, bearing }: GeoFix): GeoFix {
  if (Math.abs(finite('lat', lat)) > 90) throw invalidArgument('lat', 'from -90 to 90', lat);
  if (Math.abs(finite('lon', lon)) > 360) throw invalidArgument('lon', 'in degrees', lon);
  const fix: GeoFix = { lon, lat };
  if (!isAbsent(alt)) fix.alt = finite('alt', alt);
  if (!isAbsent(bearing)) fix.bearing = finite('bearing', bearing);
  return fix;
}

function checkedPose(pose: EgoPose): EgoPose {
  if (typeof pose !== 'object') throw invalidArgument('A pose', 'an object, or null', pose);
  const fields = pose as Fix & GeoFix;
  const isGeographic = isAbsent(fields.x) && ('lon' in fields || 'lat' in fields);
  const copy: EgoPose = isGeographic ? checkedGeoFix(fields) : checkedFix('', fields);
  for (const name of ['time', 'speed', 'accuracy'] as const) {
    if (!isAbsent(pose[name])) copy[name] = finite(name, pose[name]);
  }
  if (optional('accuracy', copy.accuracy, 0) < 0) throw invalidArgument('accuracy', 'at least 0', copy.accuracy);
  return copy;
}

function checkedRoute(route: Route): Route {
  const manoeuvres = route.manoeuvres ?? [];
  if (!route.points || ![route.steps, manoeuvres].every((list) => Array.isArray(list) && list.every(Boolean)))
    throw invalidArgument('The route', 'one that map.route gave', route);
  return { ...route, manoeuvres };
}

export class LiveScene {
  pose: EgoPose | null = null;
  status: EgoStatus | null = null;
  actors: readonly Actor[] = [];
  signals: Readonly<Record<string, SignalState>> = {};
  route: Route | null = null;
  readonly #hooks: LiveHooks;
  #shown?: Shown;
  #colors?: Colors;
  #ego?: Ego;
  #guidance?: Guidance;
  #line?: Line;
  #georeference?: { mode: GeoOptions['mode']; value: Georeference | LanewayError };
  /** A route and signal states belong to one map. These were set for the next. */
  readonly #pending: Set<'route' | 'signals'> = new Set();
  /** Whether the layer has yet to be told where the ego is. */
  #isStale: boolean = false;
  #wasOffRoute: boolean = false;

  constructor(hooks: LiveHooks) {
    this.#hooks = hooks;
  }

  /** `hadMap` drops what belonged to the map before. Whatever the new map refuses is reported, and dropped too. */
  show(shown: Shown | undefined, hadMap: boolean): void {
    if (hadMap && !this.#pending.has('route')) this.route = null;
    if (hadMap && !this.#pending.has('signals')) this.signals = {};
    this.#shown = shown;
    this.#ego = this.#guidance = this.#line = this.#georeference = undefined;
    if (!shown) return this.#report(null);
    const route = this.route;
    const signals = this.signals;
    [this.route, this.signals] = [null, {}];
    shown.layer.setActors(this.actors);
    if (Object.keys(signals).length) this.#attempt((): void => this.setSignalStates(signals));
    else this.#pending.delete('signals');
    this.#attempt((): void => this.setRoute(route));
    this.#attempt((): void => this.setEgo(this.pose));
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
    this.#isStale = true;
    if (this.#line && this.route && colors.route !== before?.route) this.#drawRoute(this.route);
  }

  setActors(actors: readonly Actor[]): void {
    const checked = checkedActors(actors);
    this.#shown?.layer.setActors(checked);
    this.actors = checked;
  }

  #isForNextMap(name: 'route' | 'signals'): boolean {
    if (this.#hooks.isWaiting()) this.#pending.add(name);
    else this.#pending.delete(name);
    return this.#pending.has(name);
  }

  setSignalStates(states: Readonly<Record<string, SignalState>>): void {
    const checked = checkedSignalStates(states);
    if (!this.#isForNextMap('signals')) this.#shown?.layer.setSignalStates(checked);
    this.signals = checked;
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
      });
    this.#line?.remove();
    this.#line = line ?? undefined;
    this.#isStale = true;
  }

  setRoute(given: Route | null): void {
    const route = given ? checkedRoute(given) : null;
    const now = this.#isForNextMap('route') ? null : route;
    const guidance = now && this.#shown ? new Guidance(this.#shown.map, now) : undefined;
    this.#drawRoute(now);
    this.#guidance = guidance;
    this.route = route;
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
          if (this.pose === fix) this.#attempt((): void => this.setEgo(fix));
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

  #guided(status: Omit<EgoStatus, 'manoeuvre' | 'remaining' | 'isOffRoute'>): EgoStatus {
    const guidance = this.#guidance?.update(status.pose, status.lane);
    return { ...status, manoeuvre: null, remaining: null, isOffRoute: false, ...guidance };
  }

  /** A pose that is refused changes nothing. */
  setEgo(given: EgoPose | null): void {
    const shown = this.#shown;
    const pose = given === null || given === undefined ? null : checkedPose(given);
    const fix = shown && pose && ('lon' in pose ? this.#placeOnMap(shown, pose) : pose);
    this.pose = pose;
    if (!pose) {
      this.#ego = undefined;
      return this.#report(null);
    }
    if (!shown || !fix) return;
    const ego = (this.#ego ??= new Ego(shown.map));
    const { time = performance.now() / 1000, speed, accuracy } = pose;
    this.#report(this.#guided(ego.update({ ...fix, time, speed, accuracy })), true, ego.hasChangedLane);
  }

  #report(
    status: EgoStatus | null,
    isNewPose: boolean = true,
    hasChangedLane: boolean = !status && !!this.status?.lane,
  ): void {
    if (!status && !this.status) return;
    const { emit, onEgo } = this.#hooks;
    const hasLeft = isNewPose && !!status?.isOffRoute && !this.#wasOffRoute;
    this.#wasOffRoute = isNewPose && !!status?.isOffRoute;
    this.status = status;
    this.#isStale = true;
    this.#shown?.layer.setHighlight({ driven: this.#ego?.driven ?? [] });
    onEgo();
    if (hasChangedLane) emit('lanechange', status?.lane ?? null);
    if (isNewPose) emit('egochange', status);
    if (status && hasLeft) emit('offroute', status);
  }

  /** Draws the ego where it is at this time, and gives that place. */
  advance(now: number): Subject | undefined {
    const subject = this.#ego?.at(now);
    if (!this.#isStale) return subject;
    this.#isStale = !!subject?.isGliding;
    this.#shown?.layer.setEgoVehicle(subject ? { ...subject, color: this.#colors?.ego } : null);
    const guidance = this.#guidance;
    this.#line?.startAt(subject && guidance && !guidance.isOffRoute ? guidance.alongAt(subject) : -1);
    return subject;
  }
}
