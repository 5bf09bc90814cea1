// An entry of the cache is a head and then the map's blocks. The head is JSON, with their sizes and a hash of all.
import type { Wasm } from '../boundary.generated.ts';
import { mapBlocks } from '../map-blocks.ts';
import { pacer } from '../tasks.ts';
import { hashOf, hashOfAll, PART_BYTES } from './digest.ts';

const HEAD_BYTES = 2048;

type Head = { sizes: number[]; hash: string };

/** Gives where each part of a block of this size starts. */
const partStarts = (size: number): number[] =>
  Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, i) => i * PART_BYTES);

export async function packed(key: string, instance: Wasm): Promise<Blob> {
  // The memory may grow between two steps, which empties its views. The blocks stay where they are.
  const blocks = mapBlocks(instance).map(({ byteOffset, length }) => ({ byteOffset, length }));
  const parts: Blob[] = [];
  const hashes: Promise<string>[] = [];
  const pause = pacer();
  for (const { byteOffset, length } of blocks) {
    for (const at of partStarts(length)) {
      const part = instance.bytes.slice(byteOffset + at, byteOffset + Math.min(at + PART_BYTES, length));
      parts.push(new Blob([part]));
      hashes.push(hashOf(part));
      await pause();
    }
  }
  const sizes = blocks.map(({ length }) => length);
  const head: Head = { sizes, hash: await hashOfAll([key, sizes.join(), ...hashes]) };
  return new Blob([JSON.stringify(head).padEnd(HEAD_BYTES), ...parts]);
}

async function headOf(entry: Blob): Promise<Head | undefined> {
  try {
    const head = JSON.parse(await entry.slice(0, HEAD_BYTES).text()) as Head;
    return head.sizes.reduce((sum, size) => sum + size, HEAD_BYTES) === entry.size ? head : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the map's blocks, or undefined if the entry is missing, damaged, or was made for another key. */
export async function unpacked(
  key: string,
  entry: Blob | null | undefined,
): Promise<Uint8Array<ArrayBuffer>[] | undefined> {
  const head = entry && (await headOf(entry));
  if (!entry || !head) return undefined;
  const all = new Uint8Array(await entry.arrayBuffer());
  let end = HEAD_BYTES;
  const blocks = head.sizes.map((size) => all.subarray(end, (end += size)));
  const hashes: Promise<string>[] = [];
  const pause = pacer();
  for (const block of blocks) {
    for (const at of partStarts(block.length)) {
      hashes.push(hashOf(block.subarray(at, at + PART_BYTES)));
      await pause();
    }
  }
  return (await hashOfAll([key, head.sizes.join(), ...hashes])) === head.hash ? blocks : undefined;
}
