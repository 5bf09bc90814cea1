// Writes GeoJSON as RFC 7946 asks: in WGS84, and with rings that run anticlockwise.
import { OBJECT_KEY_BASE } from '../core/engine.ts';
import type { Point } from '../core/index.ts';
import { Pieces } from '../core/pieces.ts';
import type { Georeference } from '../geo/index.ts';
import { blocksOf } from '../surfaces/chunks.ts';
import { MapSurfaces, type Plan } from '../surfaces/map-surfaces.ts';
import { remembered } from '../surfaces/remembered.ts';
import { type Job, nothingToExport } from './job.ts';
import { inertJson } from './text.ts';

type Shape = Pick<Plan, 'kind' | 'points'>;
type Add = (properties: object, shapes: Shape[]) => void;

const TYPES = { point: 'Point', line: 'LineString', area: 'Polygon' };

const pointShape = ({ x, y, z }: Point): Shape => ({ kind: 'point', points: Float64Array.of(x, y, z) });

/** Degrees are rounded to nine decimals, which is a tenth of a millimetre, and heights to millimetres. */
const PER_DEGREE = 1e9;
const PER_METRE = 1e3;
const rounded = (value: number, steps: number): number => Math.round(value * steps) / steps;

function coordinatesOf(globe: Georeference, { kind, points }: Shape): unknown {
  const places = Array.from({ length: points.length / 3 }, (_, i) => {
    const { lon, lat, alt = 0 } = globe.toLonLat({ x: points[3 * i], y: points[3 * i + 1], z: points[3 * i + 2] });
    return [rounded(lon, PER_DEGREE), rounded(lat, PER_DEGREE), rounded(alt, PER_METRE)];
  });
  if (kind !== 'area') return kind === 'point' ? places[0] : places;
  const [[x0, y0]] = places;
  const ring = [...places, places[0]];
  const area = places.reduce(
    (sum, [x, y], i) => sum + (x - x0) * (ring[i + 1][1] - y0) - (y - y0) * (ring[i + 1][0] - x0),
    0,
  );
  return [area < 0 ? ring.toReversed() : ring];
}

function geometryOf(globe: Georeference, shapes: Shape[]): object {
  const [{ kind }] = shapes;
  if (shapes.length === 1) return { type: TYPES[kind], coordinates: coordinatesOf(globe, shapes[0]) };
  if (shapes.every((shape) => shape.kind === kind))
    return { type: `Multi${TYPES[kind]}`, coordinates: shapes.map((shape) => coordinatesOf(globe, shape)) };
  return { type: 'GeometryCollection', geometries: shapes.map((shape) => geometryOf(globe, [shape])) };
}

function groupByKey(plans: Plan[], groups: Map<number, Plan[]> = new Map()): Map<number, Plan[]> {
  for (const plan of plans) remembered(groups, plan.key, () => []).push(plan);
  return groups;
}

async function addLanes(job: Job, map: MapSurfaces, add: Add): Promise<void> {
  for (let index = 0; index < map.sectionCount; index++) {
    await job.step(index, map.sectionCount);
    const groups = groupByKey(map.lanePlans(index));
    for (const { key, road, section, lane, type } of map.facts([...groups.keys()])) {
      for (const [layer, kind] of [
        ['lanes', 'area'],
        ['centerlines', 'line'],
      ]) {
        const shapes = groups.get(key)?.filter((plan) => plan.kind === kind) ?? [];
        if (shapes.length && job.layers.includes(layer)) add({ layer, key, road, section, lane, type }, shapes);
      }
    }
  }
}

async function addObjects(job: Job, map: MapSurfaces, add: Add): Promise<void> {
  const groups = new Map<number, Plan[]>();
  const blocks = blocksOf(map.cells);
  for (const [index, cell] of blocks.entries()) {
    await job.step(index, blocks.length, 'objects');
    map.chunk(cell, false); // Meshing a cell also makes the plans of its objects.
    groupByKey(
      map.plans().filter(({ key }) => key >= OBJECT_KEY_BASE),
      groups,
    );
  }
  for (const { key, id, name, type, subtype, road, s, t, length, width, height, radius, position } of map.objects)
    add(
      { layer: 'objects', key, id, name, type, subtype, road, s, t, length, width, height, radius },
      groups.get(key) ?? [pointShape(position)],
    );
}

function addSignals(map: MapSurfaces, globe: Georeference, add: Add): void {
  for (const signal of map.signals) {
    const { key, id, name, kind, country, type, subtype, value, unit, road, s, t, position, heading } = signal;
    const { bearing } = globe.toLonLat({ ...position, heading });
    add({ layer: 'signals', key, id, name, kind, country, type, subtype, value, unit, road, s, t, bearing }, [
      pointShape(position),
    ]);
  }
}

/** The user's own meshes have no outlines, so each becomes a feature of triangles. */
async function addTriangles(job: Job, add: Add): Promise<void> {
  for await (const { origin, parts } of job.chunks(false)) {
    const shift = [origin.x, origin.y, origin.z];
    for (const { layer, material, positions, indices } of parts) {
      const points = Float64Array.from(
        { length: 3 * indices.length },
        (_, i) => positions[3 * indices[Math.floor(i / 3)] + (i % 3)] + shift[i % 3],
      );
      add(
        { layer, material },
        Array.from({ length: indices.length / 3 }, (_, i) => ({
          kind: 'area',
          points: points.subarray(9 * i, 9 * i + 9),
        })),
      );
      job.result.triangles += indices.length / 3;
    }
  }
}

export async function writeGeoJson(job: Job): Promise<void> {
  const { source, layers } = job;
  const globe = await job.georeference();
  const out = new Pieces();
  let count = 0;
  const add: Add = (properties, shapes): void =>
    out.text(
      `${count++ ? ',' : ''}\n{"type":"Feature","properties":${inertJson(properties)},"geometry":${JSON.stringify(geometryOf(globe, shapes))}}`,
    );
  out.text('{"type":"FeatureCollection","features":[');
  if (source instanceof MapSurfaces) {
    if (layers.includes('lanes') || layers.includes('centerlines')) await addLanes(job, source, add);
    if (layers.includes('signals')) addSignals(source, globe, add);
    if (layers.includes('objects')) await addObjects(job, source, add);
  } else await addTriangles(job, add);
  if (!count) throw nothingToExport();
  out.text('\n]}\n');
  await job.write({ name: `${job.name}.geojson`, bytes: out.join() });
}
