// Copies a map from one instance into another, as the blocks of bytes that it is made of.
import * as c from './boundary.generated.ts';
import { collect, type Instance } from './instance.ts';

/** An instance of any module that works on a map. */
export type MapHolder = Instance<Pick<c.Exports, 'xodr_get_map_block' | 'xodr_map_from_block'>>;

/** Returns views of the blocks of an instance's map, which last until the next call into it. */
export function mapBlocks(instance: MapHolder): Uint8Array<ArrayBuffer>[] {
  const blocks = collect((index) => c.getMapBlock(instance, { index }));
  return blocks.map(({ start, size }) => instance.bytes.subarray(start, start + size));
}

/** Takes the first of another instance's blocks, and returns the views that the caller must copy the others into. */
export function makeRoomForMap(instance: MapHolder, bytes: Uint8Array): Uint8Array[] {
  instance.map = c.mapFromBlock(instance, { bytes });
  return mapBlocks(instance).slice(1);
}
