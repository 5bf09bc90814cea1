// Turns a map into ground to walk on.
import type { Cell } from '../core/cells.ts';
import { OBJECT_KEY_BASE } from '../core/engine.ts';
import type { Lane, Point, RoadMap } from '../core/index.ts';
import { type Chunk, groundOf, type Part, usualOrigin } from '../surfaces/chunks.ts';
import { columnsOf, withoutCopies } from '../surfaces/copies.ts';
import { MapSurfaces, surfaceSpares } from '../surfaces/map-surfaces.ts';
import { type Plan, singleRing } from '../surfaces/plans.ts';
import { AREA, AREA_OF_GROUND } from './areas.ts';
import { allowedArea, type Ground, joinPieces, type Piece } from './ground.ts';
import type { Recipe } from './settings.ts';
import { type Prism, prismOf } from './volumes.ts';

type PlacedPart = Part & { origin: Point };

/** The map is meshed to within this many metres, which is well below a voxel. */
const TOLERANCE = 0.02;
/** The end of each road at a junction is opened this far, so that its pavements touch the junction along an edge. */
const MOUTH_METRES = 3;
/** A pavement up to this many metres above a driving lane overlaps it. */
const KERB_HEIGHT = 0.2;
/** Steps of this share of a whole spread samples evenly, however many there are. */
const GOLDEN_STEP = 0.618;
const PAVEMENTS = new Set(['sidewalk', 'walking']);

function isWanted({ min, max }: Cell, { bounds }: Recipe): boolean {
  return !bounds || (min.x <= bounds.max.x && max.x >= bounds.min.x && min.y <= bounds.max.y && max.y >= bounds.min.y);
}

/** Gives the insides of boxes and cylinders. A narrow one needs no mark, since nobody fits inside it. */
function solidCopies({ origin, copies }: Chunk, { agentRadius, agentClimb }: Recipe): Prism[] {
  return copies.flatMap(({ shape, transforms, keys }) =>
    Array.from(shape === 'box' || shape === 'cylinder' ? keys : [], (_, i) => columnsOf(transforms, i)).flatMap(
      ([x, y, z, at]) => {
        const size = { x: Math.hypot(x[0], x[1]), y: Math.hypot(y[0], y[1]), z: z[2] };
        if (Math.min(size.x, size.y) <= 2 * agentRadius || size.z <= agentClimb) return [];
        const center = { x: origin.x + at[0], y: origin.y + at[1], z: origin.z + at[2] + size.z / 2 };
        return prismOf(
          shape === 'box'
            ? { shape, center, size, heading: Math.atan2(x[1], x[0]) }
            : { shape: 'cylinder', center, radius: size.x / 2, height: size.z },
        );
      },
    ),
  );
}

/** Gives the insides of the objects that are drawn from their outlines. A courtyard is not inside. */
function solidOutlines({ origin, parts }: Chunk, plans: Plan[], { agentClimb }: Recipe): Prism[] {
  const tops = new Map<number, number>();
  for (const { keys, positions } of parts.filter((part) => groundOf(part) === 'block'))
    for (const [i, key] of keys.entries())
      tops.set(key, Math.max(tops.get(key) ?? -Infinity, origin.z + positions[3 * i + 2]));
  return plans.flatMap((plan) => {
    const { key, kind, points } = plan;
    const feet = points.filter((_, i) => i % 3 === 2);
    const top = tops.get(key) ?? -Infinity;
    if (kind !== 'area' || key < OBJECT_KEY_BASE || top - Math.max(...feet) <= agentClimb) return [];
    return { corners: singleRing(plan), bottom: Math.min(...feet), top };
  });
}

function trianglesOf(
  { origin, positions, indices, keys }: PlacedPart,
  isWantedKey: (key: number) => boolean,
): number[][][] {
  const corner = (index: number): number[] => [
    origin.x + positions[3 * index],
    origin.y + positions[3 * index + 1],
    origin.z + positions[3 * index + 2],
  ];
  const triangles = [];
  for (let i = 0; i < indices.length; i += 3)
    if (isWantedKey(keys[indices[i]])) triangles.push([0, 1, 2].map((j) => corner(indices[i + j])));
  return triangles;
}

/** Gives the triangles of the driving lanes that overlap a pavement. The pavements are sampled about twice a metre. */
function lanesOverPavements(map: RoadMap, parts: PlacedPart[]): Prism[] {
  const samples: number[] = [];
  for (const [a, b, c] of parts
    .filter(({ material }) => material === 'walking')
    .flatMap((part) => trianglesOf(part, () => true))) {
    const count = Math.ceil(
      Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[0] - c[0]) + Math.abs(a[1] - c[1]),
    );
    for (let i = 0; i < count; i++) {
      const outward = Math.sqrt((i + 0.5) / count);
      const across = (0.5 + i * GOLDEN_STEP) % 1;
      for (let axis = 0; axis < 3; axis++)
        samples.push(a[axis] + outward * (b[axis] + across * (c[axis] - b[axis]) - a[axis]));
    }
  }
  const found = new Set(map.locateMany(Float64Array.from(samples), { types: ['driving'] }).keys);
  return parts
    .filter(({ material }) => material === 'driving')
    .flatMap((part) => trianglesOf(part, (key) => found.has(key)))
    .map((corners) => {
      const heights = corners.map(([, , z]) => z);
      return { corners, bottom: Math.min(...heights), top: Math.max(...heights) + KERB_HEIGHT };
    });
}

/** Gives the carriageway at one end of a lane's section, as road that may be walked on. */
function mouthOf(map: RoadMap, { road, section, sStart, sEnd }: Lane, isAtEnd: boolean): Piece[] {
  const depth = Math.min(MOUTH_METRES, sEnd - sStart);
  const stations = isAtEnd ? [sEnd - depth, sEnd] : [sStart, sStart + depth];
  const lanes = map.road(road).sections[section].keys.map((key) => map.lane(key));
  return lanes
    .filter(({ type }) => !PAVEMENTS.has(type.toLowerCase()))
    .map(({ lane }) => {
      const corners = stations.flatMap((s) =>
        [-0.5, 0.5].map((side): Point =>
          map.lanePoint({ road, section, lane, s, offset: side * map.lanePoint({ road, section, lane, s }).width }),
        ),
      );
      return {
        origin: { x: 0, y: 0, z: 0 },
        positions: Float64Array.from(corners.flatMap(({ x, y, z }) => [x, y, z])),
        indices: Uint16Array.of(0, 2, 3, 0, 3, 1),
        areas: AREA.road,
      };
    });
}

/**
 * Without crosswalks, people cross at junctions. Gives the keys of the junctions' lanes, and the mouths of the roads
 * that meet them.
 */
function junctionWays(map: RoadMap): { keys: Set<number>; mouths: Piece[] } {
  const roads = map.junctionIds
    .flatMap((id) => map.junction(id).roads)
    .map((id) => map.road(id))
    .filter(({ junction }) => junction !== null);
  const keys = new Set(roads.flatMap(({ sections }) => sections.flatMap((section) => section.keys)));
  const mouths = new Map<string, Piece[]>();
  for (const { successors, predecessors } of [...keys].map((key) => map.lane(key))) {
    for (const key of [...successors, ...predecessors].filter((other) => !keys.has(other))) {
      const lane = map.lane(key);
      const isAtEnd = predecessors.includes(key) === lane.direction >= 0;
      const name = `${lane.section} ${isAtEnd} ${lane.road}`;
      if (!mouths.has(name)) mouths.set(name, mouthOf(map, lane, isAtEnd));
    }
  }
  // The asphalt that fills a junction's holes has the key 0.
  return { keys: keys.add(0), mouths: [...mouths.values()].flat() };
}

export async function groundOfMap(
  map: RoadMap,
  recipe: Recipe,
  step: (loaded: number, total: number) => Promise<void>,
): Promise<Ground> {
  if (surfaceSpares) await surfaceSpares.reserve(1);
  const surfaces = new MapSurfaces(map, {
    layers: ['lanes', 'ground', 'objects', 'signals', 'crosswalks'],
    tolerance: TOLERANCE,
    keepsCopies: false,
    isWanted: (tile): boolean => isWanted(tile, recipe),
  });
  const { tiles } = surfaces;
  const parts: PlacedPart[] = [];
  let solids: Prism[] = [];
  for (const [index, cell] of tiles.entries()) {
    await step(index, tiles.length);
    const chunk = surfaces.chunk(cell, false);
    solids = solids.concat(solidCopies(chunk, recipe), solidOutlines(chunk, surfaces.plans(), recipe));
    for (const part of withoutCopies(chunk).parts) parts.push({ ...part, origin: chunk.origin });
  }
  const grounds = new Set(parts.map(groundOf));
  // Junctions are opened only to join pavements.
  const opened =
    recipe.forbidsRoads && grounds.has('sidewalk') && !grounds.has('crosswalk') ? junctionWays(map) : undefined;
  const pieces = parts.map((part): Piece => {
    const area = AREA_OF_GROUND[groundOf(part)];
    const isOpened = (triangle: number): boolean => !!opened?.keys.has(part.keys[part.indices[3 * triangle]]);
    return {
      ...part,
      areas: new Uint8Array(part.indices.length / 3).map((_, i) => (isOpened(i) ? area : allowedArea(area, recipe))),
    };
  });
  return {
    ...joinPieces([...pieces, ...(opened?.mouths ?? [])], usualOrigin(map.bounds)),
    solids,
    driven: lanesOverPavements(map, parts),
  };
}
