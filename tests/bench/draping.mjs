// Laying a sketched road on the ground, against its length and against the grid's size.
import { createHills, sketchRoad } from 'laneway/terrain';
import { race } from './measure.mjs';

/** Of 400 m for each bend. */
const winding = (bends) =>
  Array.from({ length: 4 * bends + 1 }, (_, i) => ({ x: 100 * i - 200 * bends, y: 60 * Math.sin((i * Math.PI) / 2) }));

export async function measureDraping() {
  const [small, large] = await Promise.all(
    [256, 4096].map((cells) => createHills({ seed: 1, size: 2 * cells, cellSize: 2 })),
  );
  const [short, long] = [winding(1), winding(16)];
  const times = await race(
    {
      small: () => sketchRoad(small, short),
      large: () => sketchRoad(large, short),
      long: () => sketchRoad(large, long),
    },
    41,
    10,
  );
  const [shortMetres, longMetres] = [short, long].map((points) => sketchRoad(large, points).length);
  return {
    'a short road, m': shortMetres,
    'draping and fitting it on 257 by 257, ms': times.small,
    '  on 4,097 by 4,097, times that': times.large / times.small,
    'a long road, times the length': longMetres / shortMetres,
    '  times the cost': times.long / times.large,
  };
}
