// Navigation meshes, against recast-navigation's own generators on the same triangles and settings.
import { loadMap } from 'laneway';
import { exportMap } from 'laneway/export';
import { buildNavMesh, NAV_DEFAULTS, readObj } from 'laneway/nav';
import { createSimulation } from 'laneway/sim';
import { init } from 'recast-navigation';
import { generateSoloNavMesh, generateTileCache, generateTiledNavMesh } from 'recast-navigation/generators';
import { seeded } from '../support/random.mjs';
import { median, race } from './measure.mjs';

const MAX_METRES = 700;
const GENERATORS = { solo: generateSoloNavMesh, tiled: generateTiledNavMesh, dynamic: generateTileCache };

/** Our defaults, in its cells. */
function theirSettings() {
  const { cellSize: cs, cellHeight: ch, ...own } = NAV_DEFAULTS;
  const [across, up] = [cs, ch].map((size) => (metres) => Math.round(metres / size));
  return {
    cs,
    ch,
    walkableSlopeAngle: (own.agentSlope * 180) / Math.PI,
    walkableHeight: up(own.agentHeight),
    walkableClimb: up(own.agentClimb),
    walkableRadius: across(own.agentRadius),
    maxEdgeLen: across(own.edgeMaxLength),
    maxSimplificationError: own.edgeMaxError / cs,
    minRegionArea: across(own.regionMinSize),
    mergeRegionArea: across(own.regionMergeSize),
    maxVertsPerPoly: own.verticesPerPolygon,
    detailSampleDist: own.detailDistance / cs,
    detailSampleMaxError: own.detailMaxError / ch,
    tileSize: across(own.tileSize),
  };
}

export async function measureNavigating(bytes) {
  const map = await loadMap(bytes);
  const { min, max } = map.bounds;
  if (Math.max(max.x - min.x, max.y - min.y) > MAX_METRES) return {};
  await init();
  // Without areas, of which its generators know nothing.
  const { positions, indices } = readObj((await exportMap(map, { format: 'recast' })).files[0].bytes);
  const yUp = Float32Array.from(positions, (_, i) => [positions[i], positions[i + 1], -positions[i - 1]][i % 3]);
  const rows = {};
  let fullBuild;
  for (const [mode, generate] of Object.entries(GENERATORS)) {
    const theirs = () => {
      const made = generate(yUp, indices, { ...theirSettings(), ...(mode === 'solo' && { tileSize: 0 }) });
      if (!made.success) throw new Error(made.error);
      made.tileCache?.destroy();
      made.navMesh.destroy();
    };
    const times = await race(
      { theirs, ours: async () => (await buildNavMesh({ positions, indices }, { mode })).dispose() },
      3,
      1,
    );
    rows[`${mode} navigation mesh, ms`] = fullBuild = times.ours;
    rows[`  times the package's ${mode} generator`] = times.ours / times.theirs;
  }
  const [mesh, random] = [await buildNavMesh({ positions, indices }), seeded(1)];
  const updates = Array.from({ length: 101 }, () => {
    const [center, start] = [mesh.randomPoint({ random }), performance.now()];
    const id = mesh.addObstacle({ shape: 'box', center, size: { x: 10, y: 2, z: 2 }, heading: 7 * random() });
    const ms = performance.now() - start;
    mesh.removeObstacle(id);
    return ms;
  });
  rows['adding a 10 m box, % of a build'] = (100 * median(updates)) / fullBuild;
  const navMesh = await buildNavMesh(map, { mode: 'tiled', carriageway: 'forbidden' });
  const simulation = createSimulation(map, { seed: 1, vehicles: 50, pedestrians: { count: 500, navMesh } });
  const { minute } = await race({ minute: () => simulation.step(60) }, 3, 1);
  rows['500 pedestrians and 50 vehicles, times real time'] = 60_000 / minute;
  return rows;
}
