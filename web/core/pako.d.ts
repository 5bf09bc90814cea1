// These are the parts of pako that Laneway uses. The package has no types, and its main entry brings them all.
declare module 'pako/lib/inflate.js' {
  export class Inflate {
    constructor(options: { windowBits: number; chunkSize: number });
    readonly ended: boolean;
    readonly msg: string;
    readonly strm: { avail_in: number; avail_out: number; next_out: number; output: Uint8Array };
    onData(bytes: Uint8Array): void;
    /** Returns false if the data is damaged. */
    push(bytes: Uint8Array): boolean;
  }
}

declare module 'pako/lib/deflate.js' {
  export function deflate(bytes: Uint8Array): Uint8Array;
}

declare module 'pako/lib/zlib/crc32.js' {
  export default function crc32(sumSoFar: number, bytes: Uint8Array, length: number, from: number): number;
}
