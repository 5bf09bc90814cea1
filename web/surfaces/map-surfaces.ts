// Meshes a map into chunks. An instance of export.wasm works on its own copy, so the map may be used or disposed
// meanwhile.
import exportWasm from 'laneway:wasm/export';
import { type Cell, readCells } from '../core/cells.ts';
import { engineOf, type Face, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../core/engine.ts';
import type { Pointer } from '../core/exports.ts';
import type { Header, Instances, MapObject, RoadMap, Signal } from '../core/index.ts';
import type { Instance } from '../core/instance.ts';
import { LOOKS, MATERIAL_NAMES } from '../core/looks.ts';
import { sideModule } from '../core/side-module.ts';
import { copyFloats, readInstances, SHAPES } from '../core/tiles.ts';
import type { Chunk, Copies, Facts, Finish, Part, Source } from './chunks.ts';
import { MATRIX_SIZE, writeOut } from './copies.ts';
import { remembered } from './remembered.ts';
import { arrowShape } from './shapes.ts';

/** wasm/export/exports.c explains these. */
interface SurfaceExports {
  plainCell(cell: number, tolerance: number, isCoarse: number, layers: number): Pointer;
  sectionCount(): number;
  planSection(section: number, tolerance: number): number;
  planBlocks(): Pointer;
  describeLanes(keys: Pointer, count: number): Pointer;
}

/** A plan is what something covers on the ground. `points` holds the x, y and z of each corner, in the map's frame. */
export type Plan = { key: number; kind: 'point' | 'line' | 'area'; points: Float64Array };

/** These are in the order of Layer in xodr/src/export/plain.h. */
export const MESH_LAYERS = ['lanes', 'ground', 'marks', 'objects', 'signals', 'crosswalks'] as const;
const PLAN_KINDS = ['point', 'line', 'area'] as const;
const PLAN_WORDS = 6;
/** A part is read from five blocks: its positions, normals, UVs, keys and indices. */
const PART_BLOCKS = 5;
/** Painted arrows lie this many metres above the road, so that they do not flicker. */
const STENCIL_LIFT = 0.01;

const createInstance = sideModule(exportWasm);
const copyWords = (block: Uint8Array<ArrayBuffer>): Uint32Array => new Uint32Array(block.slice().buffer);

function finishOf(layer: string, index: number): Finish {
  const material = MATERIAL_NAMES[index] as keyof typeof LOOKS;
  return { layer, material: layer === 'crosswalks' ? 'crosswalk' : material, color: LOOKS[material][0] };
}

export class MapSurfaces implements Source {
  readonly header: Header;
  readonly bounds: RoadMap['bounds'];
  readonly laneCount: number;
  readonly cells: readonly Cell[];
  readonly signals: readonly Signal[];
  readonly objects: readonly MapObject[];
  readonly #roadIds: readonly string[];
  readonly #faces: Face[];
  readonly #instance: Instance;
  readonly #exports: SurfaceExports;
  readonly #layers: readonly string[];
  readonly #tolerance: number;

  constructor(map: RoadMap, layers: readonly string[], tolerance: number) {
    this.#instance = createInstance(map);
    this.#exports = this.#instance.exports as unknown as SurfaceExports;
    this.header = map.header;
    this.bounds = map.bounds;
    this.laneCount = map.laneCount;
    this.cells = readCells(engineOf(map).instance);
    this.signals = map.signals;
    this.objects = map.objects;
    this.#roadIds = map.roadIds;
    this.#faces = engineOf(map).faces();
    this.#layers = layers;
    this.#tolerance = tolerance;
  }

  chunk(cell: Cell, isCoarse: boolean): Chunk {
    const bits = MESH_LAYERS.reduce((sum, name, i) => sum + (this.#layers.includes(name) ? 1 << i : 0), 0);
    const list = this.#exports.plainCell(cell.index, this.#tolerance, Number(isCoarse), bits);
    if (!list) throw this.#instance.failure();
    const [origin, ...rest] = this.#instance.readBlocks(list);
    const [x, y, z] = new Float64Array(origin.slice().buffer);
    const chunk: Chunk = { origin: { x, y, z }, parts: [], copies: [] };
    const blocks = rest.slice(SHAPES.length);
    for (let i = 0; i < blocks.length / PART_BLOCKS; i++) {
      const [positions, normals, uvs, keys, indices] = blocks.slice(PART_BLOCKS * i, PART_BLOCKS * (i + 1));
      if (!indices.length) continue;
      chunk.parts.push({
        ...finishOf(MESH_LAYERS[Math.floor(i / MATERIAL_NAMES.length)], i % MATERIAL_NAMES.length),
        positions: copyFloats(positions),
        normals: copyFloats(normals),
        uvs: copyFloats(uvs),
        keys: copyWords(keys),
        indices: copyWords(indices),
      } satisfies Part);
    }
    // The arrows for the driving direction belong to the viewer, and not to the map.
    for (const [i, shape] of SHAPES.entries())
      if (shape !== 'arrow') this.#addCopies(chunk, readInstances(shape, rest[i]));
    return chunk;
  }

  #addCopies(chunk: Chunk, { shape, transforms, keys, looks }: Instances): void {
    const groups = new Map<string, number[]>();
    const layerOf = (i: number): string =>
      shape === 'stencil' ? 'marks' : keys[i] < OBJECT_KEY_BASE ? 'signals' : 'objects';
    for (let i = 0; i < keys.length; i++) {
      const name = `${layerOf(i)} ${looks[2 * i]} ${shape === 'stencil' ? looks[2 * i + 1] : ''}`;
      remembered(groups, name, () => []).push(i);
    }
    for (const members of groups.values()) {
      const [first] = members;
      if (!this.#layers.includes(layerOf(first))) continue;
      const copies: Copies = {
        ...finishOf(layerOf(first), looks[2 * first]),
        shape,
        transforms: new Float32Array(MATRIX_SIZE * members.length),
        keys: Uint32Array.from(members, (i) => keys[i]),
      };
      for (const [to, i] of members.entries())
        copies.transforms.set(transforms.subarray(MATRIX_SIZE * i, MATRIX_SIZE * (i + 1)), MATRIX_SIZE * to);
      const face = this.#faces[looks[2 * first + 1]];
      if (shape !== 'stencil') chunk.copies.push(copies);
      else if (face.kind === 'arrow') chunk.parts.push(writeOut(copies, arrowShape(face.label, STENCIL_LIFT)));
    }
  }

  get sectionCount(): number {
    return this.#exports.sectionCount();
  }

  lanePlans(section: number): Plan[] {
    if (!this.#exports.planSection(section, this.#tolerance)) throw this.#instance.failure();
    return this.plans();
  }

  /** Gives the plans of the objects and crosswalks in the chunk that was meshed last. */
  plans(): Plan[] {
    const [plans, points] = this.#instance.readBlocks(this.#exports.planBlocks());
    const words = copyWords(plans);
    const numbers = new Float64Array(points.slice().buffer);
    return Array.from({ length: words.length / PLAN_WORDS }, (_, i): Plan => {
      const [key, kind, first, count] = words.subarray(PLAN_WORDS * i, PLAN_WORDS * i + 4);
      return { key, kind: PLAN_KINDS[count > 1 ? kind : 0], points: numbers.subarray(3 * first, 3 * (first + count)) };
    }).filter((plan) => plan.points.length);
  }

  facts(keys: readonly number[]): Facts[] {
    const laneKeys = keys.filter((key) => key < SIGNAL_KEY_BASE);
    const room = this.#instance.scratch(4 * laneKeys.length);
    new Uint32Array(this.#instance.bytes.buffer, room).set(laneKeys);
    const lanes = this.#instance.json<[number, number, number, string][]>(
      this.#exports.describeLanes(room, laneKeys.length),
    );
    let next = 0;
    return keys.map((key): Facts => {
      if (key < SIGNAL_KEY_BASE) {
        const [road, section, lane, type] = lanes[next++];
        return { key, kind: 'lane', road: this.#roadIds[road], section, lane, id: String(lane), type };
      }
      const isSignal = key < OBJECT_KEY_BASE;
      const { road, id, type } = isSignal ? this.signals[key - SIGNAL_KEY_BASE] : this.objects[key - OBJECT_KEY_BASE];
      return { key, kind: isSignal ? 'signal' : 'object', road, section: 0, lane: 0, id, type };
    });
  }
}
