// The public types of exports. docs/export.md describes each format.
import type { Point, Progress } from '../core/index.ts';
import type { GeoOptions } from '../geo/index.ts';

export type ExportFormat = 'glb' | 'obj' | 'recast' | 'ply' | 'geojson' | '3dtiles';
/** `ground` is kerbs and the asphalt in junctions' holes. `crosswalks` are whole surfaces, and not their paint. */
export type ExportLayer = 'lanes' | 'ground' | 'marks' | 'objects' | 'signals' | 'crosswalks' | 'centerlines';
/** `map` is x, y, z. `y-up` is x, z, -y. `unreal` is x, -y, z in centimetres. */
export type ExportFrame = 'map' | 'y-up' | 'unreal';

export type ExportOptions = {
  format: ExportFormat;
  /** Of the files, without an extension; "map" by default. */
  name?: string;
  /** For your own meshes, these are their `layer` names. */
  layers?: readonly (ExportLayer | (string & {}))[];
  /** 0.01 m by default. */
  tolerance?: number;
  /** Is subtracted from all coordinates. By default it is zero, or whole kilometres for a map that lies far out. */
  origin?: Point;
  frame?: ExportFrame;
  /** Towards this share of the triangles, or within this error in metres, whichever is reached first. */
  simplify?: { ratio?: number; error?: number };
  /** False writes every copy of a repeated shape out, for programs without EXT_mesh_gpu_instancing. */
  instancing?: boolean;
  /** For GeoJSON and 3D Tiles. */
  geo?: GeoOptions;
  /** Takes each file as it is made. `files` then stays empty, so a tileset is never held whole. */
  write?: (file: ExportFile) => void | Promise<void>;
  signal?: AbortSignal;
  /** The numbers count steps of the work. */
  onProgress?: (progress: Progress) => void;
};

/** `name` may hold folders, with slashes. */
export type ExportFile = { name: string; bytes: Uint8Array<ArrayBuffer> };

export type ExportResult = {
  /** The main one is last. */
  files: ExportFile[];
  /** Null for GeoJSON and 3D Tiles, which lie on the globe. */
  origin: Point | null;
  /** As stored: a shape that is instanced counts once. */
  triangles: number;
  warnings: string[];
};
