// terrain.wasm.
import terrainWasm from 'laneway:wasm/terrain';
import type { Pointer } from '../core/exports.ts';
import { sideModule } from '../core/side-module.ts';

/** wasm/terrain/exports.c explains these. */
export interface TerrainExports {
  createGrid(x: number, y: number, cell: number, columns: number, rows: number): Pointer;
  fillGrid(): number;
  raiseHills(seed: number, spacing: number, relief: number): void;
  buildGround(seed: number, relief: number): number;
  heightAt(x: number, y: number): number;
  rayDistance(x: number, y: number, z: number, dx: number, dy: number, dz: number): number;
  writeNormals(out: Pointer): void;
  choosePatches(view: Pointer): number;
  meshPatches(): number;
  patchBlocks(): Pointer;
  beginSketch(width: number, lift: number, tileLength: number, maxGrade: number): void;
  addChain(numbers: Pointer, count: number, isClosed: number): void;
  sketchFault(): Pointer;
  finishSketch(): Pointer;
}

export const createInstance: ReturnType<typeof sideModule> = sideModule(terrainWasm);
