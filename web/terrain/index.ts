export { createGround, createHills, createTerrain } from './terrain.ts';
export { readHeights } from './read-heights.ts';
export { sketchRoad, sketchRoads } from './sketch.ts';
export type * from './types.ts';
