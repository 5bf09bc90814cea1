// The public types of exports. docs/export.md describes each format.
import type { Point, Progress } from '../core/index.ts';
import type { GeoOptions } from '../geo/index.ts';

/**
 * `glb`, `obj` and `ply` are meshes, and `recast` is the bare OBJ that Recast's tools read. `geojson` and `3dtiles` lie
 * on the globe, and need a georeference.
 */
export type ExportFormat = 'glb' | 'obj' | 'recast' | 'ply' | 'geojson' | '3dtiles';

/**
 * A layer is one kind of thing in a map. `ground` holds the kerbs, and the asphalt in junctions' holes. `crosswalks`
 * are whole surfaces, and not their paint. GeoJSON has `lanes`, `centerlines`, `signals` and `objects`, and on request
 * the lines `marks`, `borders`, `limits` and `links`. {@link exportLayers} says which layers a format can hold.
 */
export type ExportLayer =
  | 'lanes'
  | 'ground'
  | 'marks'
  | 'objects'
  | 'signals'
  | 'crosswalks'
  | 'centerlines'
  | 'borders'
  | 'limits'
  | 'links';

/** The frame `map` writes x, y, z. `y-up` writes x, z, -y, and `unreal` writes x, -y, z in centimetres. */
export type ExportFrame = 'map' | 'y-up' | 'unreal';

/** These are the options of {@link exportMap}. */
export type ExportOptions = {
  format: ExportFormat;
  /** The files get this name, with their own extensions. The default is "map". */
  name?: string;
  /** Only these layers are written. For meshes of your own, they are the meshes' `layer` names. */
  layers?: readonly (ExportLayer | (string & {}))[];
  /** The result may be this far from the exact surface, 0.01 m by default. */
  tolerance?: number;
  /**
   * This is subtracted from all coordinates. By default it is zero, or whole kilometres for a map that lies far out.
   */
  origin?: Point;
  /** The default is `map` for PLY, and `y-up` for the other meshes. */
  frame?: ExportFrame;
  /**
   * Triangles are removed until `ratio` of them are left, or the `error` in metres is reached, whichever comes first.
   */
  simplify?: { ratio?: number; error?: number };
  /** If false, every copy of a repeated shape is written out, for programs without EXT_mesh_gpu_instancing. */
  instancing?: boolean;
  /** If false, the signs in a GLB or a tileset are blank plates, and the files hold no images. */
  pictures?: boolean;
  /** These options place the map on the globe, for GeoJSON and 3D Tiles. */
  geo?: GeoOptions;
  /** This takes each file as it is made. The result's `files` then stays empty, so a tileset is never held whole. */
  write?: (file: ExportFile) => void | Promise<void>;
  /** The signal cancels the export, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** This is called as the export goes on. The numbers count steps of the work. */
  onProgress?: (progress: Progress) => void;
};

/** This is one file of an export. Its `name` may hold folders, with slashes between them. */
export type ExportFile = { name: string; bytes: Uint8Array<ArrayBuffer> };

/** This is the result of {@link exportMap}. */
export type ExportResult = {
  /** The main file comes last. */
  files: ExportFile[];
  /** This was subtracted from all coordinates. It is null for GeoJSON and 3D Tiles, which lie on the globe. */
  origin: Point | null;
  /** The files store this many triangles. A shape that is instanced counts once. */
  triangles: number;
  /** These sentences are for the user, such as doubts about the georeference. */
  warnings: string[];
};
