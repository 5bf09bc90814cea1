// Writes a recording as a binary OSI trace of GroundTruth messages.
import { PbfWriter } from 'pbf';
import type { Point } from '../../core/index.ts';
import { TICKS_PER_SECOND } from '../draft.ts';
import type { Lights } from '../lights.ts';
import type { SignalState } from '../signals.ts';
import type { RecordedActor, Recording } from '../types.ts';
import { viewOf } from './byte-reader.ts';
import * as osi from './schema.ts';
import { LENGTH_BYTES } from './trace.ts';

export type SignalPlaces = ReadonlyMap<string, { position: Point; heading: number }>;

const VERSION = [3, 7, 0];
/** Each lamp is lit in these states. They are listed from the bottom, and each is this many metres high. */
const LAMPS: readonly (readonly [color: number, litIn: readonly SignalState[]])[] = [
  [osi.LAMP_COLOR.green, ['green']],
  [osi.LAMP_COLOR.yellow, ['yellow', 'redYellow']],
  [osi.LAMP_COLOR.red, ['red', 'redYellow']],
];
const LAMP_METRES = 0.3;

/** OSI wants a whole number for each thing, which no other thing has. An object that has such an id keeps it. */
class Numbering {
  readonly #given = new Map<string, number>();
  readonly #taken: Set<string | number>;
  #next = 0;

  constructor({ objects }: Recording) {
    this.#taken = new Set(objects.map(({ id }) => id));
  }

  ofObject(id: string | number): number {
    return typeof id === 'number' && Number.isSafeInteger(id) && id >= 0 ? id : this.of(`${typeof id}:${id}`);
  }

  of(key: string): number {
    let number = this.#given.get(key);
    if (number === undefined) {
      while (this.#taken.has(this.#next)) this.#next++;
      this.#given.set(key, (number = this.#next++));
    }
    return number;
  }
}

function writeDoubles(values: (number | undefined)[], out: PbfWriter): void {
  for (const [index, value] of values.entries()) if (value !== undefined) out.writeDoubleField(index + 1, value);
}

function writeWholes(values: number[], out: PbfWriter): void {
  for (const [index, value] of values.entries()) out.writeVarintField(index + 1, value);
}

function writeSource([type, identifier]: [string, string], out: PbfWriter): void {
  out.writeStringField(osi.SOURCE.type, type);
  out.writeStringField(osi.SOURCE.identifier, identifier);
}

/** OSI has no daytime running lights, no light for fog at both ends, and one state for all indicators. */
function writeLights(given: Lights, out: PbfWriter): void {
  const { fogLights, fogLightsFront, fogLightsRear, indicatorLeft, indicatorRight, warningLights } = given;
  const lights: Lights = {
    ...given,
    fogLightsFront: fogLightsFront ?? fogLights,
    fogLightsRear: fogLightsRear ?? fogLights,
    warningLights: warningLights ?? (indicatorLeft && indicatorRight),
  };
  const written = new Set<string | number>();
  for (const [field, value, light, state] of osi.LIGHT_STATES) {
    const isMeant = light === 'specialPurposeLights' ? lights[light] === state : lights[light];
    if (!isMeant || written.has(field) || written.has(light)) continue;
    out.writeVarintField(field, value);
    written.add(field).add(light);
  }
}

function writeBase({ x, y, z, heading, speed, length, width, height }: RecordedActor, out: PbfWriter): void {
  out.writeMessage(osi.BASE.dimension, writeDoubles, [length, width, height]);
  out.writeMessage(osi.BASE.position, writeDoubles, [x, y, z === undefined ? z : z + height / 2]);
  out.writeMessage(osi.BASE.orientation, writeDoubles, [0, 0, heading]);
  out.writeMessage(osi.BASE.velocity, writeDoubles, [speed * Math.cos(heading), speed * Math.sin(heading), 0]);
}

function writeVehicle({ kind, variant, lights }: RecordedActor, out: PbfWriter): void {
  out.writeVarintField(osi.VEHICLE.type, osi.VEHICLE_TYPE_OF_KIND[variant ?? kind] ?? 0);
  if (lights) out.writeMessage(osi.VEHICLE.lights, writeLights, lights);
}

function writeMovingObject([actor, number]: [RecordedActor, number], out: PbfWriter): void {
  const { id, kind } = actor;
  const type = kind === 'pedestrian' || kind === 'other' ? osi.OBJECT_TYPE[kind] : osi.OBJECT_TYPE.vehicle;
  out.writeMessage(osi.MOVING_OBJECT.id, writeWholes, [number]);
  out.writeMessage(osi.MOVING_OBJECT.base, writeBase, actor);
  out.writeVarintField(osi.MOVING_OBJECT.type, type);
  if (type === osi.OBJECT_TYPE.vehicle) out.writeMessage(osi.MOVING_OBJECT.classification, writeVehicle, actor);
  if (number !== id) out.writeMessage(osi.MOVING_OBJECT.source, writeSource, [osi.SOURCE_TYPE.own, String(id)]);
}

function writeLight(out: PbfWriter, id: string, state: SignalState, numbering: Numbering, places: SignalPlaces): void {
  const place = places.get(id);
  for (const [level, [color, litIn]] of LAMPS.entries()) {
    const writeLampBase = ({ position: { x, y, z }, heading }: NonNullable<typeof place>): void => {
      out.writeMessage(osi.BASE.dimension, writeDoubles, [LAMP_METRES, LAMP_METRES, LAMP_METRES]);
      out.writeMessage(osi.BASE.position, writeDoubles, [x, y, z + (level + 0.5) * LAMP_METRES]);
      out.writeMessage(osi.BASE.orientation, writeDoubles, [0, 0, heading]);
    };
    const writeLamp = (mode: number): void => {
      out.writeMessage(osi.TRAFFIC_LIGHT.id, writeWholes, [numbering.of(`${color}:${id}`)]);
      if (place) out.writeMessage(osi.TRAFFIC_LIGHT.base, writeLampBase, place);
      out.writeMessage(osi.TRAFFIC_LIGHT.classification, writeWholes, [color, osi.NO_ICON, mode]);
      out.writeMessage(osi.TRAFFIC_LIGHT.source, writeSource, [osi.SOURCE_TYPE.map, id]);
    };
    const mode = litIn.includes(state) ? osi.LAMP_MODE.constant : osi.LAMP_MODE.off;
    out.writeMessage(osi.GROUND_TRUTH.trafficLight, writeLamp, mode);
  }
}

function timestampOf(time: number): number[] {
  const ticks = Math.round(time * TICKS_PER_SECOND);
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return [seconds, (ticks - seconds * TICKS_PER_SECOND) * (1e9 / TICKS_PER_SECOND)];
}

/** Gives each frame's message after its length. */
export function* osiTraceOf(recording: Recording, places: SignalPlaces): Generator<Uint8Array<ArrayBuffer>> {
  const { times, startTime, host, map } = recording;
  const numbering = new Numbering(recording);
  const out = new PbfWriter();
  for (const time of Array.from(times)) {
    out.pos = 0;
    out.writeFixed32(0);
    out.writeMessage(osi.GROUND_TRUTH.version, writeWholes, VERSION);
    out.writeMessage(osi.GROUND_TRUTH.timestamp, writeWholes, timestampOf(startTime + time));
    if (host !== null) out.writeMessage(osi.GROUND_TRUTH.host, writeWholes, [numbering.ofObject(host)]);
    for (const actor of recording.actorsAt(time))
      out.writeMessage(osi.GROUND_TRUTH.movingObject, writeMovingObject, [actor, numbering.ofObject(actor.id)]);
    for (const [id, state] of Object.entries(recording.signalsAt(time))) writeLight(out, id, state, numbering, places);
    if (map.name) out.writeStringField(osi.GROUND_TRUTH.mapReference, map.name);
    const bytes = out.buf.slice(0, out.pos);
    viewOf(bytes).setUint32(0, bytes.length - LENGTH_BYTES, true);
    yield bytes;
  }
}
