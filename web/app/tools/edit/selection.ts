// Leads from what is selected on the map to its element, and back.
import type { MapObject, RoadMap, Signal } from 'laneway';
import type { DocumentElement, MapDocument } from 'laneway/document';
import type { LanewayViewer } from 'laneway/element';
import type { Feature } from 'laneway/three';
import { firstOf } from '../../shell/lists.ts';

export const ROOT = '/OpenDRIVE';
export const HEADER = `${ROOT}/header`;

/** Gives the path of the first road, junction or other child of the root with this id. */
export function pathById(document: MapDocument, name: string, id: string): string | undefined {
  const quote = ['"', "'"].find((mark) => !id.includes(mark));
  // An XPath has no way to write an id with both kinds of quote.
  if (!quote) return document.children(ROOT, name).find(({ attributes }) => attributes.id === id)?.xpath;
  return document.element(`${ROOT}/${name}[@id=${quote}${id}${quote}]`)?.xpath;
}

/** Gives the path of the root's child that holds an element. The root itself is represented by the header. */
export function topOf(xpath: string): string {
  const steps = xpath.split('/');
  return steps.length > 2 ? steps.slice(0, 3).join('/') : HEADER;
}

export const parentOf = (xpath: string): string => xpath.slice(0, xpath.lastIndexOf('/'));

export const placedOf = (feature: Feature | null): Signal | MapObject | undefined =>
  feature?.type === 'signal' ? feature.signal : feature?.type === 'object' ? feature.object : undefined;

function nearest<Item>(items: Item[], distanceTo: (item: Item) => number): Item | undefined {
  return firstOf(items.sort((a, b) => distanceTo(a) - distanceTo(b)));
}

export function elementOf(document: MapDocument, feature: Feature | null): DocumentElement | undefined {
  if (feature?.type === 'lane') return document.laneElement(feature.position) ?? undefined;
  const placed = placedOf(feature);
  const road = placed && pathById(document, 'road', placed.road);
  if (!road) return undefined;
  // Ids repeat in real maps, so the nearest of that id is taken.
  const namesakes = document
    .children(road, feature?.type === 'signal' ? 'signals' : 'objects')
    .flatMap(({ xpath }) => document.children(xpath))
    .filter(({ name, attributes }) => !name.endsWith('Reference') && (attributes.id ?? '') === placed.id);
  return nearest(namesakes, ({ attributes: { s, t = 0 } }) => Math.hypot(Number(s) - placed.s, Number(t) - placed.t));
}

type Sought = { id: string; road: string; s: number; t: number };

function findPlaced(map: RoadMap, type: string, { id, road, s, t }: Sought): Feature | null {
  const among = <Item extends Sought>(items: readonly Item[]): Item | undefined => {
    const namesakes = items.filter((item) => item.id === id);
    const onRoad = namesakes.filter((item) => item.road === road);
    return nearest(onRoad, (item) => Math.hypot(item.s - s, item.t - t));
  };
  const signal = type === 'signal' && among(map.signals);
  const object = type !== 'signal' && among(map.objects);
  if (signal) return { type: 'signal', key: signal.key, signal };
  return object ? { type: 'object', key: object.key, object } : null;
}

/** Gives the signal or object that an element describes. */
export function featureAt(map: RoadMap, document: MapDocument, xpath: string): Feature | null {
  const element = document.element(xpath);
  const road = document.element(topOf(xpath))?.attributes.id;
  if (!element || road === undefined) return null;
  const { id = '', s, t } = element.attributes;
  return findPlaced(map, element.name, { id, road, s: Number(s), t: Number(t) });
}

/** Finds a feature of the map before an edit in the map after it. Gives null if it is gone. */
export function sameFeature(map: RoadMap, feature: Feature): Feature | null {
  const placed = placedOf(feature);
  if (placed) return findPlaced(map, feature.type, placed);
  if (feature.type !== 'lane') return feature;
  const { road, lane, s } = feature.position;
  const sections = map.roadIds.includes(road) ? map.road(road).sections : [];
  const keys = sections.filter(({ sStart, sEnd }) => sStart <= s && s <= sEnd).flatMap((section) => section.keys);
  const key = keys.find((each) => map.lane(each).lane === lane);
  if (!key) return null;
  const { section } = map.lane(key);
  const { x, y, z, t } = map.lanePoint({ road, section, lane, s });
  const position = { key, road, section, lane, s, t, offset: 0, lateral: 0, distance: 0, x, y, z };
  return { type: 'lane', key, position };
}

/** Selects as the user would, so that the rest of the app hears of it. */
export function select(viewer: LanewayViewer, feature: Feature | null): void {
  viewer.selected = feature;
  viewer.dispatchEvent(new CustomEvent('select', { detail: viewer.selected }));
}
