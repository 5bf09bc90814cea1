// Compares the contents of two files.

export async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [first, second] = await Promise.all([a, b].map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
