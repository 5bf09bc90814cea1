// Finds a road, junction, signal or coordinate, and flies there.
import type { Point, RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Feature, Overlay } from 'laneway/three';
import { create } from './dom.ts';
import { type Phrase, t } from './language.ts';
import type { Places } from './places.ts';
import type { Tool } from './tool-card.ts';

type Place = { target: Point; distance: number; feature?: Feature };
type Entry = { kind: string; id: string; name: string; locate: () => Place | undefined };

const MAX_RESULTS = 12;

function entriesOf(map: RoadMap): Entry[] {
  const roads = map.roadIds.map((id): Entry => {
    const { name, length } = map.road(id);
    return {
      kind: 'road',
      id,
      name,
      locate: (): Place => ({
        target: map.roadPoint({ road: id, s: length / 2, t: 0 }),
        distance: Math.max(1.5 * length, 50),
      }),
    };
  });
  const junctions = map.junctionIds.map((id): Entry => {
    const locate = (): Place | undefined => {
      const { min, max } = map.junctionBounds(id) ?? {};
      return (
        min &&
        max && {
          target: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z },
          distance: Math.max(2 * Math.hypot(max.x - min.x, max.y - min.y), 50),
        }
      );
    };
    return { kind: 'junction', id, name: map.junction(id).name, locate };
  });
  const signals = map.signals.map((signal): Entry => ({
    kind: 'signal',
    id: signal.id,
    name: signal.name || signal.kind,
    locate: (): Place => ({
      target: signal.position,
      distance: 30,
      feature: { type: 'signal', key: signal.key, signal },
    }),
  }));
  return [...roads, ...junctions, ...signals];
}

/** Two numbers may be x and y, or degrees in either order. Degrees count only where they land near the map. */
function coordinateEntries(map: RoadMap, places: Places, query: string): Entry[] {
  const numbers = query.split(/[\s,;]+/).map(Number);
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every(Number.isFinite)) return [];
  const [first, second, z] = numbers;
  const entry = (kind: string, id: string, { x, y }: { x: number; y: number }): Entry => {
    const lane = map.locate({ x, y }, { maxDistance: Infinity });
    return {
      kind,
      id,
      name: '',
      locate: (): Place => ({
        target: { x, y, z: z ?? (lane ? map.lanePoint({ ...lane, offset: 0 }).z : 0) },
        distance: 60,
      }),
    };
  };
  const geographic = [
    [first, second],
    [second, first],
  ].flatMap(([lat, lon]) => {
    try {
      const spot = places.georeference?.fromLonLat({ lat, lon });
      return spot && map.locate(spot, { maxDistance: 2000 })
        ? [entry('place', t('latitude {}, longitude {}', lat, lon), spot)]
        : [];
    } catch {
      return []; // not degrees, or off the projection
    }
  });
  return [...geographic, entry('point', `x ${first}, y ${second}`, { x: first, y: second })];
}

function matching(entries: Entry[], query: string): Entry[] {
  const [, kind, text] = /^(?:(road|junction|signal)\s+)?(.*)$/.exec(query.toLowerCase()) ?? [];
  const rank = (entry: Entry): number => {
    const [id, name] = [entry.id.toLowerCase(), entry.name.toLowerCase()];
    if (kind && entry.kind !== kind) return name === `${kind} ${text}` ? 1 : -1;
    return [id === text, name === text, id.startsWith(text), name.includes(text)].indexOf(true);
  };
  return entries.filter((entry) => rank(entry) >= 0).toSorted((a, b) => rank(a) - rank(b));
}

export function searchTool(viewer: LanewayViewer, places: Places): Tool {
  const { map } = viewer;
  const entries = map ? entriesOf(map) : [];
  const input = Object.assign(create('input'), {
    type: 'search',
    placeholder: t('Road, junction, signal, or x, y'),
    ariaLabel: t('Search'),
  });
  const list = create('ol');
  let marker: Overlay | undefined;

  const itemFor = ({ kind, id, name, locate }: Entry): HTMLElement => {
    const button = create(
      'button',
      create('span', `${t((kind[0].toUpperCase() + kind.slice(1)) as Phrase)} ${id}`),
      create('small', name),
    );
    button.addEventListener('click', (): void => {
      const place = locate();
      if (!place) return;
      marker?.remove();
      marker = place.feature ? undefined : viewer.layer?.addMarker(place.target, { color: '#d55e00', size: 1 });
      viewer.selected = place.feature ?? null;
      viewer.dispatchEvent(new CustomEvent('select', { detail: viewer.selected }));
      viewer.flyTo({ ...viewer.getCamera(), ...place });
    });
    return create('li', button);
  };
  input.addEventListener('input', (): void => {
    const query = input.value.trim();
    const found = map && query ? [...coordinateEntries(map, places, query), ...matching(entries, query)] : [];
    list.replaceChildren(
      ...(query && !found.length ? [create('li', t('Nothing matches.'))] : found.slice(0, MAX_RESULTS).map(itemFor)),
    );
  });
  input.addEventListener('keydown', ({ key }): void => {
    if (key === 'Enter') list.querySelector('button')?.click();
  });
  queueMicrotask((): void => input.focus());
  return { title: t('Search'), body: create('div', input, list), close: (): void => marker?.remove() };
}
