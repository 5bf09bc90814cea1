export { createTerrainObject, type TerrainObject, type TerrainStyle } from './terrain-object.ts';
