// The public types that say where something is. All other public types build on these.

/** A point lies in the map's own coordinates, in metres. The frame is right-handed, with z up. */
export type Point = { x: number; y: number; z: number };

/** A plan point is a {@link Point} whose height may be left out. */
export type PlanPoint = { x: number; y: number; z?: number };

/**
 * A fix is a measured position whose lane is wanted. Only `x` and `y` decide which lanes match. `z` and `heading` rank
 * those that do, as on a bridge or in a junction.
 */
export type Fix = {
  x: number;
  y: number;
  /** Without a height, the hinted lane wins, and then the highest. */
  z?: number;
  /** The heading is in radians, anticlockwise from +x. */
  heading?: number;
};

/** An address names a place on a lane, in the file's own terms. */
export type LaneAddress = {
  /** This is the road's id. */
  road: string;
  /** This is the lane's id. Lanes to the left of the reference line have positive ids. */
  lane: number;
  /** The place lies this many metres along the road's reference line. */
  s: number;
  /** The place lies this many metres from the lane's centre, to the left of increasing s. The default is 0. */
  offset?: number;
  /**
   * This is the index of the lane section, with which both of its ends can be addressed. Without it, an s on a border
   * belongs to the section that starts there.
   */
  section?: number;
};

/** A position is a complete {@link LaneAddress}, as queries give it. It can be passed wherever an address is taken. */
export type LanePosition = Required<LaneAddress> & {
  /** This is the lane's key, for {@link laneway!RoadMap.lane | RoadMap.lane}. */
  key: number;
  /** The place lies this many metres to the left of the road's reference line. */
  t: number;
  /** This is `offset` as the driver sees it: positive to the left of the direction of travel. */
  lateral: number;
  /** The point that was asked for lies this many metres from the lane, in plan. Inside the lane it is 0. */
  distance: number;
};
