// The colours of a terrain.

export type TerrainColors = Record<'lowland' | 'upland' | 'rock', string>;

/** The lowland has the colour of the layer's plain ground, into which the terrain's rim blends. */
export const TERRAIN_COLORS: Record<'light' | 'dark', TerrainColors> = {
  light: { lowland: '#c0d0bf', upland: '#dadcc8', rock: '#c2bdb2' },
  dark: { lowland: '#19242b', upland: '#212b2e', rock: '#2b2f38' },
};
