// Runs Recast's steps for one tile. The package's generators can neither mark areas nor choose a partitioning.
import { LanewayError } from '../core/errors.ts';
import { AREA, FIRST_MARKED_AREA, flagOfArea } from './areas.ts';
import type { Ground } from './ground.ts';
import { packLayer } from './layers.ts';
import { addressOf, filled, FLOOR_ERROR_CELLS, getTriple, type Native, type Recast, setTriple } from './recast.ts';
import type { Recipe } from './settings.ts';
import type { GridTile } from './tile-grid.ts';

type Field = Native<'rcCompactHeightfield'>;
/** A mark gives an area to all within a prism. It is in Recast's frame, and each corner has an x, a y and a z. */
type Mark = { corners: Float32Array; min: number[]; max: number[]; area: number };

/**
 * Where surfaces meet in a cell, Recast keeps the highest id. So it is given their ranks, and these are the areas by
 * rank.
 */
const BY_RANK = Uint8Array.of(AREA.none, AREA.road, AREA.grass, AREA.crosswalk, AREA.pavement);
const RANKS = BY_RANK.map((_, area) => BY_RANK.indexOf(area));
/** The pointer `areas` has this offset in rcCompactHeightfield. The bindings give its array only byte by byte. */
const AREAS_OFFSET = 72;
/** This area id marks where cars drive. No finished mesh keeps it. */
const DRIVEN = 7;
/** This flag is RC_CONTOUR_TESS_WALL_EDGES. */
const SPLITS_WALLS = 1;

/** Writes the area of each rank. A pavement that is marked as driven on becomes `shared`. */
function unrank(ranks: Uint8Array, areas: Uint8Array, shared: number): void {
  const pavement = RANKS[AREA.pavement];
  for (let i = 0; i < ranks.length; i++)
    areas[i] = areas[i] === DRIVEN && ranks[i] === pavement ? shared : BY_RANK[ranks[i]];
}

export class Pipeline {
  readonly times: Record<string, number> = {};
  readonly #recast: Recast;
  readonly #rc: Native<'Recast'>;
  readonly #context: Native<'rcContext'>;
  readonly #ground: Ground;
  readonly #recipe: Recipe;
  readonly #border: number;
  readonly #marks: Mark[];
  readonly #vertices: Native<'FloatArray'>;
  readonly #indices: Native<'IntArray'>;
  readonly #areas: Native<'UnsignedCharArray'>;
  readonly #corners: Native<'FloatArray'>;
  readonly #builder: Native<'DetourNavMeshBuilder'>;

  constructor(recast: Recast, ground: Ground, recipe: Recipe, border: number) {
    this.#recast = recast;
    this.#rc = new recast.Recast();
    this.#context = new recast.rcContext();
    this.#context.enableLog(false);
    this.#context.enableTimer(false);
    this.#ground = ground;
    this.#recipe = recipe;
    this.#border = border;
    this.#vertices = filled(recast, new recast.FloatArray(), ground.positions);
    this.#indices = new recast.IntArray();
    this.#areas = new recast.UnsignedCharArray();
    this.#corners = new recast.FloatArray();
    this.#builder = new recast.DetourNavMeshBuilder();
    const { origin } = ground;
    this.#marks = [
      ...ground.solids.map((prism) => ({ ...prism, area: AREA.none })),
      ...ground.driven.map((prism) => ({ ...prism, area: DRIVEN })),
      ...recipe.marks,
    ].map(({ corners, bottom, top, area }) => {
      const xs = corners.map(([x]) => x - origin.x);
      const zs = corners.map(([, y]) => origin.y - y);
      return {
        corners: Float32Array.from(xs.flatMap((x, i) => [x, 0, zs[i]])),
        min: [Math.min(...xs), bottom - origin.z - recipe.agentClimb, Math.min(...zs)],
        max: [Math.max(...xs), top - origin.z + FLOOR_ERROR_CELLS * recipe.cellHeight, Math.max(...zs)],
        area,
      };
    });
  }

  /** Times a step, and reports its failure, which Recast gives as false. */
  #run(stage: string, step: () => unknown): void {
    const start = performance.now();
    const result = step();
    this.times[stage] = (this.times[stage] ?? 0) + performance.now() - start;
    if (result === false)
      throw new LanewayError(
        'navigation-failed',
        `Recast failed at the stage "${stage}": the ground is too intricate. Try smaller tiles, a larger cellSize or another partition.`,
      );
  }

  #mark(field: Field, { min, max }: GridTile, isChosen: (area: number) => boolean): void {
    for (const mark of this.#marks) {
      if (
        !isChosen(mark.area) ||
        mark.min[0] > max[0] ||
        mark.max[0] < min[0] ||
        mark.min[2] > max[2] ||
        mark.max[2] < min[2]
      )
        continue;
      const corners = filled(this.#recast, this.#corners, mark.corners);
      this.#rc.markConvexPolyArea(
        this.#context,
        corners,
        mark.corners.length / 3,
        mark.min[1],
        Math.min(mark.max[1], max[1]),
        mark.area,
        field,
      );
    }
  }

  #voxelize(tile: GridTile, field: Field): void {
    const recast = this.#recast;
    const rc = this.#rc;
    const context = this.#context;
    const { cellSize, cellHeight, cells } = this.#recipe;
    const { triangles } = tile;
    const { positions, indices, areas } = this.#ground;
    const solid = rc.allocHeightfield();
    this.#run('rasterize', () => {
      const corners = new Uint32Array(3 * triangles.length);
      const ranks = new Uint8Array(triangles.length);
      for (let i = 0; i < ranks.length; i++) {
        ranks[i] = RANKS[areas[triangles[i]]];
        for (let j = 0; j < 3; j++) corners[3 * i + j] = indices[3 * triangles[i] + j];
      }
      filled(recast, this.#indices, corners);
      filled(recast, this.#areas, ranks);
      return (
        rc.createHeightfield(context, solid, ...tile.cells, tile.min, tile.max, cellSize, cellHeight) &&
        rc.rasterizeTriangles(
          context,
          this.#vertices,
          positions.length / 3,
          this.#indices,
          this.#areas,
          triangles.length,
          solid,
          cells.climb,
        )
      );
    });
    // Low obstacles are not filtered away, since a forbidden carriageway would count as one.
    this.#run('filter', () => {
      rc.filterLedgeSpans(context, cells.height, cells.climb, solid);
      rc.filterWalkableLowHeightSpans(context, cells.height, solid);
    });
    this.#run('compact', () => rc.buildCompactHeightfield(context, cells.height, cells.climb, solid, field));
    rc.freeHeightfield(solid);
    this.#run('areas', () => this.#settleAreas(field, tile));
  }

  /**
   * Turns ranks back into areas, cuts out solids, keeps the agent's radius from all edges, and applies the user's
   * marks.
   */
  #settleAreas(field: Field, tile: GridTile): boolean {
    const recast = this.#recast;
    const { cells, forbidsRoads } = this.#recipe;
    const first = recast.HEAPU32[(recast.getPointer(field) + AREAS_OFFSET) / 4];
    const ranks = recast.HEAPU8.slice(first, first + field.spanCount);
    this.#mark(field, tile, (area) => area === DRIVEN);
    unrank(ranks, recast.HEAPU8.subarray(first), forbidsRoads ? AREA.crosswalk : AREA.road);
    this.#mark(field, tile, (area) => area === AREA.none);
    const isEroded = this.#rc.erodeWalkableArea(this.#context, cells.radius, field);
    this.#mark(field, tile, (area) => area >= FIRST_MARKED_AREA);
    return isEroded;
  }

  #partition(field: Field): boolean {
    const rc = this.#rc;
    const context = this.#context;
    const border = this.#border;
    const { partition, cellSize, regionMinSize, regionMergeSize } = this.#recipe;
    const cellsInSquare = (side: number): number => Math.round((side / cellSize) ** 2);
    const least = cellsInSquare(regionMinSize);
    const merged = cellsInSquare(regionMergeSize);
    if (partition === 'layers') return rc.buildLayerRegions(context, field, border, least);
    if (partition === 'monotone') return rc.buildRegionsMonotone(context, field, border, least, merged);
    return rc.buildDistanceField(context, field) && rc.buildRegions(context, field, border, least, merged);
  }

  #detourTile(tile: GridTile, mesh: Native<'rcPolyMesh'>, detail: Native<'rcPolyMeshDetail'>): Uint8Array | false {
    const recast = this.#recast;
    const recipe = this.#recipe;
    for (let i = 0; i < mesh.npolys; i++) mesh.set_flags(i, flagOfArea(mesh.get_areas(i)));
    const params = new recast.dtNavMeshCreateParams();
    this.#builder.setPolyMeshCreateParams(params, mesh);
    this.#builder.setPolyMeshDetailCreateParams(params, detail);
    for (const name of ['bmin', 'bmax']) setTriple(params, name, getTriple(mesh, name));
    const {
      agentHeight: walkableHeight,
      agentRadius: walkableRadius,
      agentClimb: walkableClimb,
      cellSize: cs,
      cellHeight: ch,
    } = recipe;
    Object.assign(params, {
      walkableHeight,
      walkableRadius,
      walkableClimb,
      cs,
      ch,
      tileX: tile.x,
      tileY: tile.y,
      buildBvTree: true,
    });
    const made = this.#builder.createNavMeshData(params);
    recast.destroy(params);
    if (!made.success) return false;
    const data = made.navMeshData;
    const bytes = recast.HEAPU8.slice(addressOf(data), addressOf(data) + data.size);
    recast.destroy(data);
    return bytes;
  }

  #polygons(tile: GridTile, field: Field): Uint8Array[] {
    const rc = this.#rc;
    const context = this.#context;
    const recipe = this.#recipe;
    const contours = rc.allocContourSet();
    const mesh = rc.allocPolyMesh();
    const detail = rc.allocPolyMeshDetail();
    const made: Uint8Array[] = [];
    this.#run('regions', () => this.#partition(field));
    this.#run('contours', () =>
      rc.buildContours(
        context,
        field,
        recipe.edgeMaxError / recipe.cellSize,
        Math.round(recipe.edgeMaxLength / recipe.cellSize),
        contours,
        SPLITS_WALLS,
      ),
    );
    if (contours.nconts)
      this.#run('polygons', () => rc.buildPolyMesh(context, contours, recipe.verticesPerPolygon, mesh));
    if (contours.nconts && mesh.npolys) {
      this.#run('detail', () =>
        rc.buildPolyMeshDetail(context, mesh, field, recipe.detailDistance, recipe.detailMaxError, detail),
      );
      this.#run('tiles', () => {
        const bytes = this.#detourTile(tile, mesh, detail);
        return bytes && made.push(bytes);
      });
    }
    rc.freeContourSet(contours);
    rc.freePolyMesh(mesh);
    rc.freePolyMeshDetail(detail);
    return made;
  }

  #layers(tile: GridTile, field: Field): Uint8Array[] {
    const set = this.#rc.allocHeightfieldLayerSet();
    let made: Uint8Array[] = [];
    this.#run('layers', () =>
      this.#rc.buildHeightfieldLayers(this.#context, field, this.#border, this.#recipe.cells.height, set),
    );
    this.#run(
      'compress',
      () =>
        (made = Array.from({ length: set.nlayers }, (_, i) =>
          packLayer(this.#recast, this.#rc, set.get_layers(i), [tile.x, tile.y, i]),
        )),
    );
    this.#rc.freeHeightfieldLayerSet(set);
    return made;
  }

  /**
   * Gives the tile's records for a file: its layers if the mesh is dynamic, and otherwise its polygons, if it has any.
   */
  build(tile: GridTile): Uint8Array[] {
    const field = this.#rc.allocCompactHeightfield();
    this.#voxelize(tile, field);
    const records = this.#recipe.mode === 'dynamic' ? this.#layers(tile, field) : this.#polygons(tile, field);
    this.#rc.freeCompactHeightfield(field);
    return records;
  }
}
