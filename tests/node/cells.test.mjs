// The quadtree of levels of detail, read from the engine as the renderer reads it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { readCells } from '../../web/core/cells.ts';
import { meshCell } from '../../web/core/tiles.ts';
import { document, fixture, geometry, hasRealMaps, open, realMaps, road, section } from '../support/maps.mjs';
import { vertices } from '../support/meshes.mjs';
import { multiply } from '../support/multiply.mjs';

async function cellsOf(source) {
  const { instance } = (await open(source))[Symbol.for('laneway.engine')];
  return readCells(instance).map((cell) => ({
    ...cell,
    ...meshCell(instance, cell.index),
  }));
}

function expectBoxesToHoldMeshes(cells) {
  for (const { min, max, tile, pixel } of cells) {
    const feet = tile.instances.flatMap(({ transforms }) => Array.from(transforms.filter((_, i) => i % 4 === 3)));
    const outside = [tile.lanes, tile.ground, tile.marks, tile.objects, { positions: feet }].filter(({ positions }) =>
      positions.some((value, i) => {
        const axis = 'xyz'[i % 3];
        const slack = 0.01 + pixel;
        return value + tile.origin[axis] < min[axis] - slack || value + tile.origin[axis] > max[axis] + slack;
      }),
    );
    expect(outside).toHaveLength(0);
  }
}

test.each(['furniture', 'surfaces', 'marks'])("each cell's box holds its mesh in %s", async (name) => {
  expectBoxesToHoldMeshes(await cellsOf(fixture(name)));
});

test.skipIf(!hasRealMaps).each(['Town10HD.xodr', 'Town05.xodr'])(
  'the same in %s, if ../shared has it',
  async (name) => {
    expectBoxesToHoldMeshes(await cellsOf(readFileSync(new URL(`carla/${name}`, realMaps))));
  },
);

test('each level is lighter than the one below, and the farthest have only ribbons', async () => {
  const cells = await cellsOf(multiply(sampleTown(), 16, { x: 1500, y: 1500 }));
  expectBoxesToHoldMeshes(cells);
  for (const { children, triangles, pixel } of cells.filter((cell) => cell.children.length)) {
    expect(triangles).toBeLessThan(children.reduce((sum, child) => sum + cells[child].triangles, 0));
    for (const child of children) expect(cells[child].pixel).toBeLessThan(pixel);
  }
  const { hasRibbons, tile } = cells[0];
  expect([hasRibbons, tile.lanes.indices.length, tile.objects.indices.length, tile.instances]).toEqual([
    true,
    0,
    0,
    [],
  ]);
  expect(tile.marks.indices.length).toBeGreaterThan(0);
});

test('a road has no crack between any two levels: they cut it at the same points', async () => {
  const bend = geometry({ length: 3000, shape: '<arc curvature="0.0005"/>' });
  const lanes = Array.from({ length: 300 }, (_, i) => section({ s: 10 * i })).join('');
  const many = Array.from({ length: 6 }, (_, i) => road({ id: i, length: 3000, planView: bend, lanes }));
  const cells = (await cellsOf(document(...many))).filter(({ hasRibbons }) => !hasRibbons);
  const corners = ({ tile }) => vertices({ tiles: [tile] }, 'lanes').filter(({ key }) => key <= 600);
  const fine = cells.filter(({ pixel }) => !pixel).flatMap(corners);
  const coarse = cells.filter(({ pixel }) => pixel).flatMap(corners);
  expect(coarse.length).toBeGreaterThan(1000);
  const gaps = coarse.map((a) =>
    Math.min(...fine.filter(({ key }) => key === a.key).map((b) => Math.hypot(a.x - b.x, a.y - b.y))),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.001);
});
