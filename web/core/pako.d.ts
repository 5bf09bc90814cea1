// This is the part of pako that gunzip.ts uses. The package has no types, and its main entry brings the deflater too.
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
