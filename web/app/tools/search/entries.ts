// Lists the things of a map that can be searched for.
import type { MapObject, Point, RoadMap, Signal } from 'laneway';
import type { Feature } from 'laneway/three';
import { isChinese } from '../../shell/language.ts';
import { t } from './chinese.ts';
import { plainText, squashed } from './typed-text.ts';
import { OBJECT_WORDS, SIGNAL_WORDS } from './vocabulary.ts';

/** Says where the camera goes, and what is selected there. */
export type Place = { target: Point; distance: number; feature?: Feature };
export type Entry = {
  kind: 'road' | 'junction' | 'signal' | 'object' | 'lane' | 'place' | 'point';
  /** It is the same in every language, so that a link can name the entry. */
  id: string;
  /** The list shows this after the kind. It is the id by default. */
  title?: string;
  /** The list shows this in small type. */
  note: string;
  locate: () => Place | undefined;
};
/** `id` and `name` are plain text, and `terms` are the squashed words for what the thing is, with the most exact first. */
export type Listed = { entry: Entry; id: string; name: string; terms: string[] };

/** The camera looks at a road from this many times its length, and at a junction from this many times its diagonal. */
const ROAD_LENGTHS = 1.5;
const JUNCTION_DIAGONALS = 2;
/** These distances of the camera are in metres. The first is the least for a road or a junction. */
const MIN_DISTANCE = 50;
const FURNITURE_DISTANCE = 30;
/** A lane is looked for among this many that lie at its own middle, as in a junction. */
const MAX_OVERLAPPING = 32;

const listed = (entry: Entry, name: string, terms: string[] = []): Listed => ({
  entry,
  id: plainText(entry.id),
  name: plainText(name),
  terms: terms.map((term) => squashed(term.toLowerCase())),
});

/** Turns a name such as "noEntry" into "no entry", or into Chinese. */
const wordFor = (name: string, words: string[]): string =>
  (isChinese() && words[0]) || name.replaceAll(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function listedRoad(map: RoadMap, id: string): Listed {
  const { name, length } = map.road(id);
  const locate = (): Place => ({
    target: map.roadPoint({ road: id, s: length / 2, t: 0 }),
    distance: Math.max(ROAD_LENGTHS * length, MIN_DISTANCE),
  });
  return listed({ kind: 'road', id, note: name, locate }, name);
}

function listedJunction(map: RoadMap, id: string): Listed {
  const { name } = map.junction(id);
  const locate = (): Place | undefined => {
    const { min, max } = map.junctionBounds(id) ?? {};
    return (
      min &&
      max && {
        target: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z },
        distance: Math.max(JUNCTION_DIAGONALS * Math.hypot(max.x - min.x, max.y - min.y), MIN_DISTANCE),
      }
    );
  };
  return listed({ kind: 'junction', id, note: name, locate }, name);
}

function listedSignal(signal: Signal): Listed {
  const { id, key, name, kind, meaning, position, speed, value } = signal;
  const shown = speed !== null && value !== null && value > 0 ? ` ${value}` : '';
  const words = [...new Set([meaning, kind])].flatMap((each) => [each, ...SIGNAL_WORDS[each]]);
  const note = meaning === 'other' && name ? name : wordFor(meaning, SIGNAL_WORDS[meaning]) + shown;
  const locate = (): Place => ({
    target: position,
    distance: FURNITURE_DISTANCE,
    feature: { type: 'signal', key, signal },
  });
  return listed(
    { kind: 'signal', id, note, locate },
    name,
    shown ? [...words, ...words.map((word) => word + shown)] : words,
  );
}

function listedObject(object: MapObject): Listed {
  const { id, key, name, type, position } = object;
  const words = OBJECT_WORDS.get(type) ?? [];
  const locate = (): Place => ({
    target: position,
    distance: FURNITURE_DISTANCE,
    feature: { type: 'object', key, object },
  });
  return listed({ kind: 'object', id, note: name || wordFor(type, words), locate }, name, [type, ...words]);
}

export function listOf(map: RoadMap): Listed[] {
  return [
    ...map.roadIds.map((id) => listedRoad(map, id)),
    ...map.junctionIds.map((id) => listedJunction(map, id)),
    ...map.signals.map(listedSignal),
    ...map.objects.map(listedObject),
  ];
}

/** Gives a road's lane of this id: at `s`, or else in the middle of the first section that has it. */
export function laneEntries(map: RoadMap, road: string, lane: number, s?: number): Entry[] {
  const holds = ({ sStart, sEnd }: { sStart: number; sEnd: number }): boolean =>
    s === undefined || (s >= sStart && s <= sEnd);
  const keys = map.road(road).sections.flatMap((section) => (holds(section) ? section.keys : []));
  const key = keys.find((each) => map.lane(each).lane === lane);
  if (key === undefined) return [];
  const { section, type, sStart, sEnd } = map.lane(key);
  const locate = (): Place => {
    const { x, y, z } = map.lanePoint({ road, section, lane, s: s ?? (sStart + sEnd) / 2 });
    const position = map.nearestLanes({ x, y, z }, { count: MAX_OVERLAPPING }).find((each) => each.key === key);
    return { target: { x, y, z }, distance: MIN_DISTANCE, feature: position && { type: 'lane', key, position } };
  };
  return [{ kind: 'lane', id: `${road} / ${lane}`, title: t('{} of road {}', lane, road), note: type, locate }];
}
