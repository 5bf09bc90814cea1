// Describes a lane, a signal, an object or an actor as the rows of the inspector.
import type { Fix, LanePosition, MapObject, Placement, Point, RoadMap, RoadMark, Signal } from 'laneway';
import type { Actor, Feature } from 'laneway/three';
import { type Rows as NamedRows, swatch } from '../dom.ts';
import { isChinese, isPhrase, type Phrase, t } from '../language.ts';
import type { Places } from '../places.ts';
import { type Group, chineseTerm } from './chinese-terms.ts';
import { LINK_COLORS } from './lane-links.ts';

type Rows = NamedRows<Phrase>;
type Description = { title: string; rows: Rows };

const KMH_PER_MPS = 3.6;
const MPS_PER_MPH = 0.44704;
/** A smaller length is written as zero, since it could round to "-0.000". */
const HALF_MILLIMETRE = 5e-4;

/** Turns a name such as "noEntry" into "no entry". */
const spelledOut = (name: string): string =>
  name.replaceAll(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
/** Words one of Laneway's own names in the user's language. */
const term = (group: Group, name: string): string => (isChinese() && chineseTerm(group, name)) || spelledOut(name);
/** Gives a word of the file as it is written there, after its meaning if the language is Chinese. */
function token(group: Group, word: string | null): string {
  const meaning = isChinese() && chineseTerm(group, word ?? '');
  return meaning ? `${meaning}（${word}）` : (word ?? '');
}
const listed = (items: string[]): string => items.join(isChinese() ? '、' : ', ');

const metres = (value: number): string => `${(Math.abs(value) < HALF_MILLIMETRE ? 0 : value).toFixed(3)} m`;
const coordinates = ({ x, y, z }: Point): Rows => ({ x: metres(x), y: metres(y), z: metres(z) });

function markName(mark: RoadMark | null): string | undefined {
  if (!mark || mark.type === 'none') return undefined;
  const type = token('mark', mark.type);
  if (mark.color === 'white') return type;
  return isChinese() ? term('color', mark.color) + type : `${type}, ${mark.color}`;
}

/** Writes a limit, given in m/s, in km/h unless it is a round number only in mph. */
function speed(limit: number | null): string | undefined {
  if (limit === null) return undefined;
  if (limit === Infinity) return t('none');
  const isRound = (value: number): boolean => Math.abs(value - Math.round(value)) < 0.01;
  const kmh = limit * KMH_PER_MPS;
  const mph = limit / MPS_PER_MPH;
  return isRound(mph) && !isRound(kmh) ? `${mph.toFixed(0)} mph` : `${kmh.toFixed(0)} km/h`;
}

function describeLane(map: RoadMap, position: LanePosition & Point): Description {
  const road = map.road(position.road);
  const properties = map.laneProperties(position);
  const forTrucks = map.laneProperties(position, { vehicle: 'truck' }).speedLimit;
  return {
    title: road.name || t('Road {}', road.id),
    rows: {
      Road: road.id,
      Junction: road.junction,
      Section: position.section,
      Lane: position.lane,
      Type: token('lane', map.lane(position.key).type),
      s: metres(position.s),
      t: metres(position.t),
      Width: metres(map.lanePoint(position).width),
      ...coordinates(position),
      'Speed limit': speed(properties.speedLimit),
      'For trucks': forTrucks !== properties.speedLimit && speed(forTrucks),
      'Minimum speed': speed(properties.minimumSpeed),
      'Advisory speed': speed(properties.advisorySpeed),
      'Road type': token('road', properties.roadType),
      Surface: token('surface', properties.material?.surface ?? null),
      Rules: listed([
        ...(properties.roadWorks ? [t('closed for road works')] : []),
        ...properties.rules.map((rule) => token('rule', rule)),
      ]),
      Access: listed(
        properties.access.map(({ rule, restriction }) => `${term('access', rule)} ${token('user', restriction)}`),
      ),
      'Left mark': markName(properties.leftMark),
      'Right mark': markName(properties.rightMark),
    },
  };
}

function placeRows({
  road,
  s,
  t: across,
  orientation,
  validity,
  references,
  position,
  line,
}: Signal | MapObject): Rows {
  const lanes = (place: Pick<Placement, 'validity'>): string =>
    place.validity.map(({ fromLane, toLane }) => t('{} to {}', fromLane, toLane)).join(', ');
  return {
    Road: road,
    s: metres(s),
    t: metres(across),
    ...coordinates(position),
    Orientation: token('orientation', orientation),
    Validity: lanes({ validity }),
    'Also on': [...new Set(references.map((reference) => reference.road))].join(', '),
    'XML line': line,
  };
}

const codeOf = (type: string, subtype: string | null): string =>
  subtype && subtype !== '-1' ? `${type} / ${subtype}` : type;

/** A sign for all vehicles names this many road users. */
const ALL_VEHICLES = 10;

function describeSignal(signal: Signal): Description {
  const kind = signal.kind === 'other' ? 'signal' : spelledOut(signal.kind);
  const title = kind[0].toUpperCase() + kind.slice(1);
  return {
    title: isPhrase(title) ? t(title) : (isChinese() && chineseTerm('meaning', signal.kind)) || title,
    rows: {
      Meaning: signal.meaning !== signal.kind && term('meaning', signal.meaning),
      Speed: speed(signal.speed),
      Arrows: listed(signal.arrows.map((arrow) => term('arrow', arrow))),
      For: signal.users.length < ALL_VEHICLES && listed(signal.users.map((user) => term('user', user))),
      'Depends on': listed(signal.conditions.map((condition) => term('condition', condition))),
      Lanes: signal.invalidated ? t('none, since it is invalidated') : String(signal.lanes.length || t('none')),
      Signal: signal.id,
      Name: signal.name,
      Type: codeOf(signal.type, signal.subtype),
      Country: signal.country,
      Value: signal.value !== null && signal.value >= 0 && `${signal.value} ${signal.unit ?? ''}`,
      Text: signal.text,
      Controllers: signal.controllers.join(', '),
      'Linked to': [...signal.links, ...signal.dependencies].map(({ id }) => id).join(', '),
      ...placeRows(signal),
    },
  };
}

function describeObject(object: MapObject): Description {
  const size = (value: number | null): string | undefined => (value ? metres(value) : undefined);
  return {
    title: object.name || (isChinese() && chineseTerm('object', object.type)) || object.type || t('Object'),
    rows: {
      Object: object.id,
      Type: codeOf(token('object', object.type), object.subtype),
      Length: size(object.length),
      Width: size(object.width),
      Height: size(object.height),
      Radius: size(object.radius),
      Repeated: object.repeats
        .map(({ distance }) => (distance ? t('every {} m', distance) : t('continuously')))
        .join(', '),
      Access: token('parking', object.parkingAccess),
      ...placeRows(object),
    },
  };
}

function describeActor({ id, kind = 'car', x, y, length, width, height }: Actor): Description {
  const size = (value?: number): string | undefined => (value ? metres(value) : undefined);
  return {
    title: `${t('Actor')} ${id}`,
    rows: {
      Type: token('user', kind),
      x: metres(x),
      y: metres(y),
      Length: size(length),
      Width: size(width),
      Height: size(height),
    },
  };
}

export function describe(map: RoadMap, feature: Feature): Description {
  if (feature.type === 'lane') return describeLane(map, feature.position);
  if (feature.type === 'actor') return describeActor(feature.actor);
  return feature.type === 'signal' ? describeSignal(feature.signal) : describeObject(feature.object);
}

function placeOf(feature: Feature): Fix {
  if (feature.type === 'actor') return feature.actor;
  if (feature.type === 'lane') return feature.position;
  return feature.type === 'signal' ? feature.signal.position : feature.object.position;
}

export function degreeRows(places: Places, feature: Feature): Rows {
  try {
    const place = places.georeference?.toLonLat(placeOf(feature));
    return { Longitude: place && `${place.lon.toFixed(8)}°`, Latitude: place && `${place.lat.toFixed(8)}°` };
  } catch {
    return {}; // The place is outside the projection.
  }
}

/** Lists the selected lane's links, in the colours that they have on the map. */
export function linkRows(map: RoadMap, key: number): Rows {
  const list = (keys: number[], color: string): Node | string => {
    const names = keys.map((other) => map.lane(other)).map(({ road, lane }) => `${road} / ${lane}`);
    return names.length ? swatch(color, names.join(', ')) : t('none');
  };
  const { predecessors, successors } = map.lane(key);
  return { From: list(predecessors, LINK_COLORS.predecessor), To: list(successors, LINK_COLORS.successor) };
}
