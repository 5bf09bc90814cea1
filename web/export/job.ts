// A job is one export under way. It holds the checked options, and does what all writers need.
import { checkedPoint, invalidArgument, isAbsent, oneOf, optionalAtLeast } from '../core/arguments.ts';
import type { Cell } from '../core/cells.ts';
import { isMap } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Point, RoadMap } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { pacer } from '../core/tasks.ts';
import { toleranceOf } from '../core/tiles.ts';
import type { Georeference } from '../geo/index.ts';
import { blocksOf, type Chunk, type Source, usualOrigin } from '../surfaces/chunks.ts';
import { withoutCopies } from '../surfaces/copies.ts';
import { MapSurfaces, MESH_LAYERS } from '../surfaces/map-surfaces.ts';
import type { UserMesh } from '../surfaces/user-mesh.ts';
import { LINE_LAYERS } from './geojson-lines.ts';
import { EXPORT_FORMATS } from './options.ts';
import type { ExportFile, ExportFormat, ExportFrame, ExportLayer, ExportOptions, ExportResult } from './types.ts';
import { UserMeshes } from './user-meshes.ts';

/** These are the usual layers of a mesh, of GeoJSON, and of the OBJ for Recast. */
const SEEN: readonly ExportLayer[] = ['lanes', 'ground', 'marks', 'objects', 'signals'];
const PLANNED: readonly ExportLayer[] = ['lanes', 'centerlines', 'signals', 'objects'];
const WALKED: readonly ExportLayer[] = ['lanes', 'ground', 'objects', 'signals', 'crosswalks'];
const FRAMES: readonly ExportFrame[] = ['map', 'y-up', 'unreal'];

/** Gives `all` the layers that a format can hold, and the `usual` ones, which it holds by default. */
export function exportLayers(format: ExportFormat): { all: readonly ExportLayer[]; usual: readonly ExportLayer[] } {
  if (oneOf('format', format, EXPORT_FORMATS) === 'geojson')
    return { all: [...PLANNED, ...LINE_LAYERS], usual: PLANNED };
  return { all: MESH_LAYERS, usual: format === 'recast' ? WALKED : SEEN };
}

function targetOf(given: ExportOptions['simplify']): [ratio: number, error: number] | undefined {
  if (!given) return undefined;
  const ratio = optionalAtLeast('simplify.ratio', given.ratio, 0, 0);
  if (ratio > 1) throw invalidArgument('simplify.ratio', 'from 0 to 1', ratio);
  if (isAbsent(given.ratio) && isAbsent(given.error))
    throw new LanewayError('invalid-argument', 'simplify needs a ratio or an error.');
  return [ratio, optionalAtLeast('simplify.error', given.error, 0, Infinity)];
}

export class Job {
  readonly options: ExportOptions;
  readonly source: Source;
  readonly layers: readonly string[];
  readonly origin: Point;
  readonly frame: ExportFrame;
  readonly name: string;
  readonly result: ExportResult;
  readonly #target: [ratio: number, error: number] | undefined;
  /** The format stores instances, and they have not been turned off. */
  readonly #keepsCopies: boolean;
  readonly #pause: () => Promise<void> = pacer();

  constructor(source: RoadMap | UserMesh | readonly UserMesh[], options: ExportOptions) {
    const { format, layers, frame, origin } = (this.options = options);
    const isOnGlobe = format === 'geojson' || format === '3dtiles';
    if (isOnGlobe && (frame || origin))
      throw new LanewayError('invalid-argument', `${format} lies on the globe, and takes no frame or origin.`);
    this.frame = oneOf('frame', frame ?? (format === 'ply' ? 'map' : 'y-up'), format === 'recast' ? ['y-up'] : FRAMES);
    this.name = (options.name ?? 'map').replaceAll(/[\p{Cc}/\\]/gu, '_') || 'map';
    this.#target = targetOf(options.simplify);
    const { all, usual } = exportLayers(format);
    const map = isMap(source) && source;
    this.layers = map ? (layers?.map((name) => oneOf(`A layer of ${format}`, name, all)) ?? usual) : [];
    const isGltf = format === 'glb' || format === '3dtiles';
    this.#keepsCopies = isGltf && options.instancing !== false;
    const hasPictures = isGltf && options.pictures !== false;
    const tolerance = toleranceOf(options.tolerance);
    // GeoJSON holds only the footprints of copies.
    const keepsCopies = this.#keepsCopies || format === 'geojson';
    // Its marks are lines, which need no mesh.
    const meshed = this.layers.filter((layer) => format !== 'geojson' || layer !== 'marks');
    this.source = map
      ? new MapSurfaces(map, { layers: meshed, tolerance, keepsCopies, hasPictures })
      : new UserMeshes([source as UserMesh | UserMesh[]].flat(), layers);
    this.origin = origin ? checkedPoint('origin', origin) : usualOrigin(this.source.bounds);
    this.result = { files: [], origin: isOnGlobe ? null : this.origin, triangles: 0, warnings: [] };
  }

  /** Reports progress, lets other tasks run, and ends the export if it has been aborted. */
  async step(loaded: number, total: number, stage: string = 'mesh'): Promise<void> {
    this.options.onProgress?.({ stage, loaded, total });
    await this.#pause();
    throwIfAborted(this.options.signal);
  }

  /** Meshes one cell, and simplifies it if that was asked for. */
  async chunk(cell: Cell, { isCoarse = false } = {}): Promise<Chunk> {
    const meshed = this.source.chunk(cell, isCoarse);
    const chunk = this.#keepsCopies ? meshed : withoutCopies(meshed);
    if (!this.#target) return chunk;
    const target = this.#target;
    const { simplify } = await import('./simplify.ts');
    return { ...chunk, parts: await Promise.all(chunk.parts.map((part) => simplify(part, ...target))) };
  }

  /** Yields all of the source in full detail, and throws at the end if that was nothing. */
  async *chunks(): AsyncGenerator<Chunk> {
    const blocks = blocksOf(this.source.cells);
    let isEmpty = true;
    for (const [index, cell] of blocks.entries()) {
      await this.step(index, blocks.length);
      const chunk = await this.chunk(cell);
      isEmpty &&= !chunk.parts.length && !chunk.copies.length;
      yield chunk;
    }
    if (isEmpty) throw nothingToExport();
  }

  async write(file: ExportFile): Promise<void> {
    if (this.options.write) await this.options.write(file);
    else this.result.files.push(file);
  }

  async georeference(): Promise<Georeference> {
    const { findGeoreference } = await import('../geo/georeference.ts');
    const { georeference, explanation } = findGeoreference(this.source, this.options.geo);
    if (!georeference)
      throw new LanewayError(
        'no-georeference',
        `${this.options.format} needs a place on the globe. ${explanation.reason} You can give a projection yourself, such as "+proj=tmerc +lat_0=49 +lon_0=8".`,
      );
    this.result.warnings.push(...explanation.warnings);
    return georeference;
  }
}

export function nothingToExport(): LanewayError {
  return new LanewayError('nothing-to-export', 'The map has nothing in the chosen layers.');
}
