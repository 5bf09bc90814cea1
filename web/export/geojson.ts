// Writes GeoJSON as RFC 7946 asks: in WGS84, cut at the antimeridian, and with outlines that run anticlockwise.
import { OBJECT_KEY_BASE } from '../core/engine.ts';
import type { Point } from '../core/index.ts';
import { Pieces } from '../core/pieces.ts';
import { toleranceOf } from '../core/tiles.ts';
import type { Georeference } from '../geo/index.ts';
import { blocksOf } from '../surfaces/chunks.ts';
import { MapSurfaces } from '../surfaces/map-surfaces.ts';
import type { Plan } from '../surfaces/plans.ts';
import { remembered } from '../surfaces/remembered.ts';
import { type Shape, type Shapes, writeGeometry } from './geojson-geometry.ts';
import { addLaneLines, LINE_LAYERS, type LineJob } from './geojson-lines.ts';
import { type Job, nothingToExport } from './job.ts';
import { inertJson } from './text.ts';

type Add = (properties: object, shapes: Shape[] | Shapes) => void;

const pointShape = ({ x, y, z }: Point): Shape => ({ kind: 'point', points: Float64Array.of(x, y, z) });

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

async function addLines(job: Job, map: MapSurfaces, add: Add): Promise<void> {
  const lines: LineJob = {
    wasm: map.instance,
    tolerance: toleranceOf(job.options.tolerance),
    layers: job.layers,
    add(properties, line): void {
      map.countPoints(line.points.length / 3);
      add(properties, [line]);
    },
  };
  for (let key = 1; key <= map.laneCount; key++) {
    await job.step(key - 1, map.laneCount, 'lines');
    addLaneLines(lines, key);
  }
}

async function addObjects(job: Job, map: MapSurfaces, add: Add): Promise<void> {
  const groups = new Map<number, Plan[]>();
  const blocks = blocksOf(map.cells);
  for (const [index, cell] of blocks.entries()) {
    await job.step(index, blocks.length, 'objects');
    groupByKey(
      map.cellPlans(cell).filter(({ key }) => key >= OBJECT_KEY_BASE),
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
  for await (const { origin, parts } of job.chunks()) {
    const shift = [origin.x, origin.y, origin.z];
    for (const { layer, material, positions, indices } of parts) {
      const triangle = (index: number): Shape => ({
        kind: 'area',
        points: new Float64Array(9).map(
          (_, i) => positions[3 * indices[3 * index + Math.floor(i / 3)] + (i % 3)] + shift[i % 3],
        ),
      });
      add({ layer, material }, { kind: 'area', count: indices.length / 3, at: triangle });
      job.result.triangles += indices.length / 3;
    }
  }
}

export async function writeGeoJson(job: Job): Promise<void> {
  const { source, layers } = job;
  const globe = await job.georeference();
  const out = new Pieces();
  let count = 0;
  const add: Add = (properties, shapes): void => {
    out.text(`${count++ ? ',' : ''}\n{"type":"Feature","properties":${inertJson(properties)},"geometry":`);
    writeGeometry(out, globe, shapes);
    out.text('}');
  };
  out.text('{"type":"FeatureCollection","features":[');
  if (source instanceof MapSurfaces) {
    if (layers.includes('lanes') || layers.includes('centerlines')) await addLanes(job, source, add);
    if (LINE_LAYERS.some((layer) => layers.includes(layer))) await addLines(job, source, add);
    if (layers.includes('signals')) addSignals(source, globe, add);
    if (layers.includes('objects')) await addObjects(job, source, add);
  } else await addTriangles(job, add);
  if (!count) throw nothingToExport();
  out.text('\n]}\n');
  await job.write({ name: `${job.name}.geojson`, bytes: out.join() });
}
