// Meshes a whole map with helpers. It never waits for them, and so can be synchronous, but only Node can poll for replies.
import * as c from '../boundary.generated.ts';
import { mapBlocks } from '../map-blocks.ts';
import type { Tile } from '../tile-types.ts';
import { type Meshed, meshTile, meshTiles } from '../tiles.ts';
import { takeHelpers } from './helper.ts';

/** A helper has this many tiles to do, so that it stays busy while this thread is on a slow one. */
const BACKLOG = 6;

/** This thread meshes from the first tile on, and the helpers from the last one back, until they meet. */
export function meshTilesTogether(
  wasm: c.Wasm,
  tolerance: number,
  module: WebAssembly.Module,
  threads?: number,
): Tile[] {
  const { helpers } = takeHelpers(module, threads);
  const ready = helpers.filter(({ backlog }) => backlog < BACKLOG);
  if (!ready.length) return meshTiles(wasm, tolerance);
  const count = c.tileCount(wasm);
  const theirs = new Map<number, Meshed>();
  let hasFailed = false;
  for (const helper of ready) {
    const blocks = mapBlocks(wasm).map((block) => block.slice());
    helper.send(
      { blocks },
      ({ failure }): unknown => (hasFailed ||= !!failure),
      blocks.map(({ buffer }) => buffer),
    );
  }
  let [spent, unclaimed] = [0, count];
  try {
    return Array.from({ length: count }, (_, index): Tile => {
      for (const helper of ready) {
        helper.poll();
        while (helper.backlog < BACKLOG && unclaimed > index + 1) {
          const tile = --unclaimed;
          helper.send(
            { tile, tolerance },
            (reply): unknown => reply.tile && !hasFailed && theirs.set(tile, reply as Meshed),
          );
        }
      }
      const made = theirs.get(index);
      // A tile that passes the limit is meshed here again, which throws the error that one thread would.
      const fits = made && spent + made.triangles <= c.triangleLimit(wasm);
      const { tile, triangles } = fits ? made : meshTile(wasm, index, tolerance, spent);
      spent = fits ? spent + triangles : triangles;
      return tile;
    });
  } finally {
    // A new instance frees their copies of the map.
    for (const helper of ready) helper.send({ module });
  }
}
