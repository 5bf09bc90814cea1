// Decodes the parts of OSI's GroundTruth and SensorView that a recording shows.
import { type Sighting, speedOf, undersideOf } from '../draft.ts';
import { lightBits } from '../lights.ts';
import type { RecordedMap } from '../types.ts';
import { Fields, type Triple } from './protobuf.ts';
import * as osi from './schema.ts';

export type MessageType = 'GroundTruth' | 'SensorView';
type Base = { dimension?: Triple; position?: Triple; orientation?: Triple; velocity?: Triple };
type Source = { type: string; identifiers: string[] };
/** OSI describes each lamp of a traffic light on its own. `signal` is the light's id in the map, if the file tells. */
export type Lamp = { id: string | number; base: Base; color: number; mode: number; signal?: string };
/** The two ids differ where Laneway has written a name as a number. */
type MovingObject = Sighting & { osiId: string | number };
export type Frame = {
  time?: number;
  host?: string | number;
  objects: MovingObject[];
  lamps: Lamp[];
  stationaryCount: number;
  georeference?: string;
  mapReference?: string;
  offset?: RecordedMap['offset'];
};

const UNKNOWN: Triple = [NaN, NaN, NaN];
/** A state of a light has a value below this. */
const LIGHT_VALUES = 8;
const LIGHT_BITS = new Map(
  osi.LIGHT_STATES.map(([field, value, light, state]) => [field * LIGHT_VALUES + value, lightBits(light, state)]),
);

function readTime(fields: Fields, outer: number): number {
  const end = fields.enter(outer);
  let time = 0;
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.TIMESTAMP.seconds) time += fields.whole(true);
    else if (field === osi.TIMESTAMP.nanos) time += fields.whole() / 1e9;
  }
  return time;
}

function readBase(fields: Fields, outer: number, isMoving: boolean): Base {
  const end = fields.enter(outer);
  const base: Base = { dimension: undefined, position: undefined, orientation: undefined, velocity: undefined };
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.BASE.dimension) base.dimension = fields.triple(end);
    else if (field === osi.BASE.position) base.position = fields.triple(end);
    else if (field === osi.BASE.orientation) base.orientation = fields.triple(end);
    else if (field === osi.BASE.velocity && isMoving) base.velocity = fields.triple(end);
  }
  return base;
}

function readSource(fields: Fields, outer: number): Source {
  const end = fields.enter(outer);
  const source: Source = { type: '', identifiers: [] };
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.SOURCE.type) source.type = fields.text(end);
    else if (field === osi.SOURCE.identifier) source.identifiers.push(fields.text(end));
  }
  return source;
}

/** The standard tells identifiers apart by their order, but some tools label them, as in `entity_name:Ego`. */
function identifierIn({ identifiers }: Source, label: RegExp, index: number): string | undefined {
  return identifiers.find((each) => label.test(each))?.replace(label, '') ?? identifiers[index];
}

function readLights(fields: Fields, outer: number): number {
  const end = fields.enter(outer);
  let bits = 0;
  for (let field = fields.next(end); field; field = fields.next(end)) {
    const value = fields.whole();
    if (value < LIGHT_VALUES) bits |= LIGHT_BITS.get(field * LIGHT_VALUES + value) ?? 0;
  }
  return bits;
}

function readVehicle(fields: Fields, outer: number): { type: number; lights: number } {
  const end = fields.enter(outer);
  const vehicle = { type: 0, lights: 0 };
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.VEHICLE.type) vehicle.type = fields.whole();
    else if (field === osi.VEHICLE.lights) vehicle.lights = readLights(fields, end);
  }
  return vehicle;
}

/** OSI's position is the centre of the box, and its yaw is Laneway's heading. */
function readMovingObject(fields: Fields, outer: number): MovingObject {
  const end = fields.enter(outer);
  let id: string | number = 0;
  let ownId: string | undefined;
  let name = '';
  let type = 0;
  let base: Base | undefined;
  let vehicle: { type: number; lights: number } | undefined;
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.MOVING_OBJECT.id) id = fields.identifier(end);
    else if (field === osi.MOVING_OBJECT.base) base = readBase(fields, end, true);
    else if (field === osi.MOVING_OBJECT.type) type = fields.whole();
    else if (field === osi.MOVING_OBJECT.classification) vehicle = readVehicle(fields, end);
    else if (field === osi.MOVING_OBJECT.source) {
      const source = readSource(fields, end);
      if (source.type === osi.SOURCE_TYPE.scenario) name = identifierIn(source, /^entity_name:/, 1) ?? name;
      else if (source.type === osi.SOURCE_TYPE.own) ownId = source.identifiers[0];
    }
  }
  const size = base?.dimension ?? UNKNOWN;
  const position = base?.position ?? UNKNOWN;
  const velocity = base?.velocity ?? UNKNOWN;
  const heading = (base?.orientation ?? UNKNOWN)[2];
  const described = osi.classOf(type, vehicle?.type ?? 0);
  return {
    id: ownId ?? id,
    osiId: id,
    name,
    category: described[0],
    kind: described[1],
    x: position[0],
    y: position[1],
    z: undersideOf(position[2], size[2] || NaN),
    heading,
    speed: speedOf(velocity[0], velocity[1], heading),
    length: size[0],
    width: size[1],
    height: size[2] || NaN,
    lights: vehicle?.lights ?? 0,
  };
}

function readLamp(fields: Fields, outer: number): Lamp {
  const end = fields.enter(outer);
  const lamp: Lamp = { id: 0, base: {}, color: 0, mode: 0 };
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.TRAFFIC_LIGHT.id) lamp.id = fields.identifier(end);
    else if (field === osi.TRAFFIC_LIGHT.base) lamp.base = readBase(fields, end, false);
    else if (field === osi.TRAFFIC_LIGHT.source) {
      const source = readSource(fields, end);
      if (source.type === osi.SOURCE_TYPE.map) lamp.signal = identifierIn(source, /^(signal|traffic_light)_id:/, 0);
    } else if (field === osi.TRAFFIC_LIGHT.classification) {
      const inner = fields.enter(end);
      for (let part = fields.next(inner); part; part = fields.next(inner)) {
        if (part === osi.LAMP.color) lamp.color = fields.whole();
        else if (part === osi.LAMP.mode) lamp.mode = fields.whole();
      }
    }
  }
  return lamp;
}

function readOffset(fields: Fields, outer: number): RecordedMap['offset'] {
  const end = fields.enter(outer);
  const offset = { x: 0, y: 0, z: 0, heading: 0 };
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.FRAME_OFFSET.position) [offset.x, offset.y, offset.z] = fields.triple(end);
    else if (field === osi.FRAME_OFFSET.yaw) offset.heading = fields.double();
  }
  return offset;
}

function readGroundTruth(fields: Fields, end: number, frame: Frame): void {
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.GROUND_TRUTH.movingObject) frame.objects.push(readMovingObject(fields, end));
    else if (field === osi.GROUND_TRUTH.trafficLight) frame.lamps.push(readLamp(fields, end));
    else if (field === osi.GROUND_TRUTH.stationaryObject) frame.stationaryCount++;
    else if (field === osi.GROUND_TRUTH.timestamp) frame.time = readTime(fields, end);
    else if (field === osi.GROUND_TRUTH.host) frame.host = fields.identifier(end);
    else if (field === osi.GROUND_TRUTH.projString) frame.georeference = fields.text(end);
    else if (field === osi.GROUND_TRUTH.mapReference) frame.mapReference = fields.text(end);
    else if (field === osi.GROUND_TRUTH.projFrameOffset) frame.offset = readOffset(fields, end);
  }
}

/** A view's own time and host outrank those of its ground truth, which some tools leave at zero. */
function readSensorView(fields: Fields, end: number, frame: Frame): void {
  let time: number | undefined;
  let host: Frame['host'];
  for (let field = fields.next(end); field; field = fields.next(end)) {
    if (field === osi.SENSOR_VIEW.groundTruth) readGroundTruth(fields, fields.enter(end), frame);
    else if (field === osi.SENSOR_VIEW.timestamp) time = readTime(fields, end);
    else if (field === osi.SENSOR_VIEW.host) host = fields.identifier(end);
  }
  frame.time = time || (frame.time ?? time);
  frame.host = host ?? frame.host;
}

/** Gives undefined if the bytes are no message of that type. */
export function decodeFrame(bytes: Uint8Array, type: MessageType): Frame | undefined {
  const frame: Frame = { objects: [], lamps: [], stationaryCount: 0 };
  try {
    (type === 'GroundTruth' ? readGroundTruth : readSensorView)(new Fields(bytes), bytes.length, frame);
    return frame;
  } catch {
    return undefined;
  }
}

/** Gives undefined if the bytes are no message that holds a map. */
export function decodeMap(bytes: Uint8Array): { reference: string; text: string } | undefined {
  const fields = new Fields(bytes);
  const map = { reference: '', text: '' };
  try {
    for (let field = fields.next(bytes.length); field; field = fields.next(bytes.length)) {
      if (field === osi.OPENDRIVE_MAP.reference) map.reference = fields.text(bytes.length);
      else if (field === osi.OPENDRIVE_MAP.text) map.text = fields.text(bytes.length);
    }
    return map;
  } catch {
    return undefined;
  }
}
