// This is the part of lz4js that compression.ts uses. The package has no types.
declare module 'lz4js' {
  const lz4: {
    /** Inflates `length` bytes from `start` into `target` at `at`, and gives the end of what it wrote. */
    decompressBlock: (source: Uint8Array, target: Uint8Array, start: number, length: number, at: number) => number;
  };
  export default lz4;
}
