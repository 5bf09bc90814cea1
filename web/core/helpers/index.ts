// This is fetched with the first map that is large enough for helpers.
export { meshTilesTogether } from './meshing.ts';
export { recordedPieces } from './recording.ts';
