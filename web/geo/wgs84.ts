// The ellipsoid, apart from the projections so that using it fetches no proj4.

export const EQUATOR_RADIUS = 6_378_137;
export const ECCENTRICITY_SQUARED = 0.006_694_379_990_14;
export const RADIANS = Math.PI / 180;
