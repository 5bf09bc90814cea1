// Meshes a map into chunks. A wasm instance works on its own copy, so the map may be used or disposed meanwhile.
import surfacesWasm from 'laneway:wasm/surfaces';
import { type Cell, readCells } from '../core/cells.ts';
import { engineOf, type Face, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../core/engine.ts';
import type { Header, Instances, MapObject, RoadMap, Signal } from '../core/index.ts';
import { allocated, collect, known, type Pointer } from '../core/instance.ts';
import { LOOKS, MATERIAL_NAMES } from '../core/looks.ts';
import { withCopyOf } from '../core/map-copy.ts';
import { sideModule } from '../core/side-module.ts';
import type { Spares } from '../core/spare-instances.ts';
import { copyInstances } from '../core/tiles.ts';
import { paintArt } from '../signs/paint.ts';
import * as c from './boundary.generated.ts';
import type { Chunk, Copies, Facts, Finish, Part, Source } from './chunks.ts';
import { MATRIX_SIZE, writeOut } from './copies.ts';
import { type Plan, withHoles } from './plans.ts';
import { remembered } from './remembered.ts';
import { stencilShape } from './shapes.ts';

export const MESH_LAYERS: typeof c.LAYER_NAMES = c.LAYER_NAMES;
/** Painted arrows and words lie this many metres above the road, so that they do not flicker. */
const STENCIL_LIFT = 0.01;

const createInstance = sideModule<c.Exports>(surfacesWasm);

/** Where there are spares, one must be reserved before each `MapSurfaces` is made. */
export const surfaceSpares: Spares<c.Exports> | undefined = createInstance.spares;

/** This is what a caller will take from a map. All of it shares one limit on triangles. */
export type Order = {
  layers: readonly string[];
  tolerance: number;
  /** Unless the caller keeps the copies of unit shapes, it writes them out, and they count for more. */
  keepsCopies: boolean;
  /** The caller wants to know each plate's face. */
  hasPictures?: boolean;
  /** The caller takes only the tiles that pass this test. By default it takes all. */
  isWanted?: (tile: Cell) => boolean;
};

function bitsOf(layers: readonly string[]): number {
  return MESH_LAYERS.reduce((bits, name, i) => bits + (layers.includes(name) ? 1 << i : 0), 0);
}

function finishOf(layer: string, material: c.TileMaterial): Finish {
  return { layer, material: layer === 'crosswalks' ? 'crosswalk' : material, color: LOOKS[material][0] };
}

export class MapSurfaces implements Source {
  readonly header: Header;
  readonly bounds: RoadMap['bounds'];
  readonly laneCount: number;
  readonly cells: readonly Cell[];
  /** These are the wanted cells that have no children. */
  readonly tiles: readonly Cell[];
  readonly signals: readonly Signal[];
  readonly objects: readonly MapObject[];
  readonly #faces: Face[];
  readonly #wasm: c.Wasm;
  readonly #surfaces: Pointer<'xodr_surfaces'>;
  readonly #layers: readonly string[];
  readonly #hasPictures: boolean;

  constructor(map: RoadMap, { layers, tolerance, keepsCopies, hasPictures = false, isWanted }: Order) {
    this.#wasm = withCopyOf(map, createInstance);
    this.#surfaces = allocated(c.surfacesCreate(this.#wasm, { tolerance }));
    this.header = map.header;
    this.bounds = map.bounds;
    this.laneCount = map.laneCount;
    this.cells = readCells(engineOf(map).instance);
    this.signals = map.signals;
    this.objects = map.objects;
    this.#faces = engineOf(map).faces();
    this.#layers = layers;
    this.#hasPictures = hasPictures;
    this.tiles = this.cells.filter((cell) => !cell.children.length && (isWanted?.(cell) ?? true));
    const order = { surfaces: this.#surfaces, layers: bitsOf(layers), keepsCopies };
    for (const { index } of this.tiles) c.surfacesExpect(this.#wasm, { ...order, cell: index });
  }

  chunk(cell: Cell, isCoarse: boolean): Chunk {
    const wasm = this.#wasm;
    const layers = bitsOf(this.#layers);
    const meshed = known(c.surfacesMesh(wasm, { surfaces: this.#surfaces, cell: cell.index, isCoarse, layers }));
    const parts = meshed.parts.map(
      ({ layer, material, vertexCount, indexCount, positions, normals, uvs, keys, indices }): Part => ({
        ...finishOf(layer, material),
        positions: wasm.copy(Float32Array, positions, 3 * vertexCount),
        normals: wasm.copy(Float32Array, normals, 3 * vertexCount),
        uvs: wasm.copy(Float32Array, uvs, 2 * vertexCount),
        keys: wasm.copy(Uint32Array, keys, vertexCount),
        indices: wasm.copy(Uint32Array, indices, indexCount),
      }),
    );
    const chunk: Chunk = { origin: meshed.origin, parts, copies: [] };
    // The arrows for the driving direction belong to the viewer, and not to the map.
    for (const group of meshed.groups) if (group.shape !== 'arrow') this.#addCopies(chunk, copyInstances(wasm, group));
    return chunk;
  }

  #addCopies(chunk: Chunk, { shape, transforms, keys, looks }: Instances): void {
    const groups = new Map<string, number[]>();
    const hasFaces = shape === 'stencil' || (shape === 'plate' && this.#hasPictures);
    const layerOf = (i: number): string =>
      shape === 'stencil' ? 'marks' : keys[i] < OBJECT_KEY_BASE ? 'signals' : 'objects';
    for (let i = 0; i < keys.length; i++) {
      const name = `${layerOf(i)} ${looks[2 * i]} ${hasFaces ? looks[2 * i + 1] : ''}`;
      remembered(groups, name, () => []).push(i);
    }
    for (const members of groups.values()) {
      const [first] = members;
      if (!this.#layers.includes(layerOf(first))) continue;
      const copies: Copies = {
        ...finishOf(layerOf(first), MATERIAL_NAMES[looks[2 * first]]),
        shape,
        transforms: new Float32Array(MATRIX_SIZE * members.length),
        keys: Uint32Array.from(members, (i) => keys[i]),
      };
      for (const [to, i] of members.entries())
        copies.transforms.set(transforms.subarray(MATRIX_SIZE * i, MATRIX_SIZE * (i + 1)), MATRIX_SIZE * to);
      const face = this.#faces[looks[2 * first + 1]];
      if (shape !== 'stencil') {
        chunk.copies.push(hasFaces ? { ...copies, face } : copies);
        continue;
      }
      const stencil = stencilShape(paintArt(face), STENCIL_LIFT);
      if (stencil.indices.length) chunk.parts.push(writeOut(copies, stencil));
    }
  }

  /** This instance holds the copy of the map, for questions that need no mesh. */
  get instance(): c.Wasm {
    return this.#wasm;
  }

  /** Counts points of lines towards the job's limit on triangles, and throws past it. */
  countPoints(count: number): void {
    c.surfacesCountPoints(this.#wasm, { surfaces: this.#surfaces, count });
  }

  get sectionCount(): number {
    return c.totalSectionCount(this.#wasm);
  }

  lanePlans(section: number): Plan[] {
    c.surfacesPlanLanes(this.#wasm, { surfaces: this.#surfaces, section });
    return this.plans();
  }

  /** Gives the plans of a cell's objects and crosswalks, without handing out its meshes. */
  cellPlans(cell: Cell): Plan[] {
    c.surfacesMesh(this.#wasm, { surfaces: this.#surfaces, cell: cell.index, isCoarse: false, layers: 0 });
    return this.plans();
  }

  /** Gives the plans of the objects and crosswalks in the chunk that was meshed last. */
  plans(): Plan[] {
    return withHoles(collect((index) => c.getPlan(this.#wasm, { surfaces: this.#surfaces, index })));
  }

  facts(keys: readonly number[]): Facts[] {
    return keys.map((key): Facts => {
      if (key < SIGNAL_KEY_BASE) {
        const { road, section, id, type } = known(c.getLane(this.#wasm, { key }));
        return { key, kind: 'lane', road, section, lane: id, id: String(id), type };
      }
      const isSignal = key < OBJECT_KEY_BASE;
      const { road, id, type } = isSignal ? this.signals[key - SIGNAL_KEY_BASE] : this.objects[key - OBJECT_KEY_BASE];
      return { key, kind: isSignal ? 'signal' : 'object', road, section: 0, lane: 0, id, type };
    });
  }
}
