// What every spelling of a reference is read into.

/** It gives the reason why a reference cannot be used. */
export class Unusable extends Error {}

/** The semi-major axis is in metres. The inverse flattening `rf` is 0 for a sphere. */
export type Ellipsoid = { a: number; rf: number };

/** This is a way to WGS84. `area` is south, west, north and east; `accuracy` is in metres; `values` are those of +towgs84. */
export type Shift = { area: number[]; accuracy: number; values: number[] };

/** The prime meridian is in degrees east of Greenwich. The better shifts come first. */
export type Datum = { name: string; ellipsoid: Ellipsoid; meridian: number; shifts: Shift[] };

export type System = {
  /** This is PROJ's name for the projection. */
  projection: string;
  /** These are under PROJ's names, in degrees and metres. A flag has the value 1. */
  parameters: Map<string, number>;
  ellipsoid: Ellipsoid;
  meridian: number;
  /** This is how many metres a coordinate's unit has. It is negative where the axes point west and south. */
  unit: number;
  /** The reference gives its own +towgs84 values, or a known datum, or neither. The values outrank the datum. */
  shift?: number[];
  datum?: Datum;
};

export const WGS84: Ellipsoid = { a: 6_378_137, rf: 298.257_223_563 };

/** Ellipsoids count as alike if their axes differ by less than `metres`. */
export function areAlike(one: Ellipsoid, other: Ellipsoid, metres: number = 0.01): boolean {
  const polar = ({ a, rf }: Ellipsoid): number => (rf ? a - a / rf : a);
  return Math.abs(one.a - other.a) < metres && Math.abs(polar(one) - polar(other)) < metres;
}

export const NOT_PROJECTED: string = 'It is not a map projection, so it cannot apply to coordinates in metres.';
