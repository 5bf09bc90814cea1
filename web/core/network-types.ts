// The public types of roads, junctions and lanes.
import type { Point } from './position-types.ts';

/** One end of a road leads to this. */
export type RoadLink = {
  type: 'road' | 'junction';
  id: string;
  /** It meets this end of the other road. */
  contactPoint: 'start' | 'end' | null;
  /** At a virtual junction it meets the other road's side at this s, and goes on in this direction. */
  s: number | null;
  direction: '+' | '-' | null;
};

/** This is one `<geometry>` record of a reference line. It starts at this point, with this heading. */
export type RoadGeometry = Point & { s: number; length: number; heading: number } & (
    | { type: 'line' | 'arc' | 'spiral'; curvatureStart: number; curvatureEnd: number }
    /** `u` and `v` hold the terms a to d. A `poly3` has u(p) = p, and a `paramPoly3`'s p runs from 0 to `parameterEnd`. */
    | { type: 'poly3' | 'paramPoly3'; u: number[]; v: number[]; parameterEnd: number }
  );

/** This is a range of s on the road with this id. */
export type RoadStretch = { road: string; sStart: number; sEnd: number };

/** A connection leads from a road into a junction. Lane ids of the temporary layer say so. */
export type Connection = {
  id: string;
  incomingRoad: string;
  /** In a direct junction this is the linked road. */
  connectingRoad: string;
  contactPoint: 'start' | 'end' | null;
  laneLinks: { from: number; to: number; overlapZone: number; fromLayer?: 'temporary'; toLayer?: 'temporary' }[];
};

/** One end of a cross path meets `lane` of this road at this s, with its own lane `pathLane`. */
export type CrossPathEnd = { road: string; s: number; lane: number; pathLane: number };

/** A road is a reference line with lanes beside it. */
export type Road = {
  id: string;
  name: string;
  /** The reference line is this many metres long. */
  length: number;
  /** This is the id of the junction that the road lies in, or null. */
  junction: string | null;
  /** The lane sections are in order of s. The keys of each run from its rightmost lane to its leftmost. */
  sections: { sStart: number; sEnd: number; keys: number[] }[];
  /** Traffic keeps to the right (`RHT`) or to the left (`LHT`). */
  rule: 'RHT' | 'LHT';
  /** Its end at s = 0 leads here. */
  predecessor: RoadLink | null;
  /** Its other end leads here. */
  successor: RoadLink | null;
  /** Each of these holds from its s to the next. The limit is as in {@link LaneProperties}. */
  types: { s: number; type: string; country: string | null; speedLimit: number | null }[];
  /** These records make up its reference line. */
  geometry: RoadGeometry[];
  /** Its element starts on this line of the XML. */
  line: number;
};

/** A junction joins roads. */
export type Junction = {
  id: string;
  name: string;
  /** This is the file's type of junction, which is "default", "direct", "virtual" or "crossing". */
  type: string;
  /** These are the ids of its connecting roads. */
  roads: string[];
  /** These are the ids of the controllers of its lights. */
  controllers: string[];
  /** These are the same, each with the type and the sequence that the junction gives it. */
  controls: { id: string; type: string; sequence: number | null }[];
  connections: Connection[];
  /** Traffic on each `low` road gives way to that on the `high` one. */
  priorities: { high: string; low: string }[];
  /** In a crossing, these stretches of roads cross. */
  roadSections: RoadStretch[];
  /** These roads lead walkers or cyclists across its lanes. */
  crossPaths: { id: string; road: string; start: CrossPathEnd; end: CrossPathEnd }[];
  /** A virtual junction lies on this stretch. */
  mainRoad: { road: string; sStart: number | null; sEnd: number | null; orientation: '+' | '-' | null } | null;
  /** These are the x, y and z of each corner of its `<boundary>`. */
  boundary: Float64Array | null;
  /** If it has an elevation grid, its roads lie on that, and its nodes are this many metres apart. */
  gridSpacing: number | null;
  /** Its element starts on this line of the XML. */
  line: number;
};

/** A lane reaches over one lane section of one road. */
export type Lane = {
  /** The key names this lane within its map. It is the same on every load of a file, and is never 0. */
  key: number;
  /** This is the id of its road. */
  road: string;
  /** This is the index of its section in {@link Road.sections}. */
  section: number;
  /** This is its id in the file, which is positive to the left of the reference line. */
  lane: number;
  /** This is its type in the file, such as "driving" or "sidewalk". */
  type: string;
  /** Its section starts at this s. */
  sStart: number;
  /** Its section ends at this s. */
  sEnd: number;
  /** Its centre line is this many metres long. In a bend that differs from the range of s. */
  length: number;
  /** Traffic moves with s (1), against it (-1), or both ways (0). */
  direction: 1 | -1 | 0;
  /** These are the keys of the lanes that it leads to, in driving direction. */
  successors: number[];
  /** These are the keys of the lanes that lead to it. */
  predecessors: number[];
};

/** A road mark is the line on a lane's border. */
export type RoadMark = {
  /** This is the file's type of mark, such as "solid" or "broken". */
  type: string;
  color: string;
  weight: 'standard' | 'bold';
  /** The width is in metres, and null if the file gives none. */
  width: number | null;
  /** One may cross the mark in both ways, only towards higher lane ids, only towards lower ones, or not at all. */
  laneChange: 'both' | 'increase' | 'decrease' | 'none';
  /** The paint is this many metres thick, if the file says. */
  height: number | null;
  /** This is null for the standard material. */
  material: string | null;
};

/** These properties hold at one place on a lane. */
export type LaneProperties = {
  /** The limit is in m/s. It is Infinity where there is no limit, and null where the file gives none. */
  speedLimit: number | null;
  /** A speed sign outranks the lane's own limit, which outranks the road's. The header's regulations count as the road's. */
  speedLimitSource: 'signal' | 'lane' | 'road' | null;
  /** The sign with this key sets the limit. */
  speedSignal: number | null;
  /** A sign asks for at least this speed, in m/s. */
  minimumSpeed: number | null;
  /** A sign advises this speed, in m/s. */
  advisorySpeed: number | null;
  /** This is the file's type of road, such as "town" or "motorway". */
  roadType: string | null;
  /** This is the country that the file gives with the road's type. */
  country: string | null;
  /** Each rule allows or denies one kind of road user. A list of `allow` rules bans everyone else. */
  access: { rule: 'allow' | 'deny'; restriction: string }[];
  /** This mark is on the left border, as seen along increasing s. */
  leftMark: RoadMark | null;
  /** This mark is on the right border, as seen along increasing s. */
  rightMark: RoadMark | null;
  /** This is the lane's `<material>`. */
  material: { surface: string | null; friction: number | null; roughness: number | null } | null;
  /** These are the texts of its `<rule>` records, such as "car pool". */
  rules: string[];
  /** Other traffic may use the lane from this side, as on a dashed cycle lane. */
  advisory: 'none' | 'inner' | 'outer' | 'both';
  /** The lane is closed for road works. */
  roadWorks: boolean;
  /** A scenario may change the lane's type. */
  dynamicType: boolean;
  /** A scenario may change the lane's direction. */
  dynamicDirection: boolean;
  layer: 'permanent' | 'temporary';
};

/** A border piece is a stretch of a lane's border on which the mark stays the same. */
export type BorderPiece = {
  sStart: number;
  sEnd: number;
  mark: RoadMark | null;
  /** These are the mark's `<line>` elements. Each has its first dash at `s`, and an explicit one is drawn once. */
  lines: {
    s: number;
    length: number;
    space: number;
    tOffset: number;
    width: number | null;
    color: string;
    rule: string | null;
    explicit: boolean;
  }[];
  /** These are the x, y and z of each point, in order of s. */
  points: Float64Array;
};

/** A group names junctions that are commonly seen as one, such as those of a roundabout or an interchange. */
export type JunctionGroup = { id: string; name: string; type: string; junctions: string[] };

/** A roundabout is known from a junction group, or found by its shape. */
export type Roundabout = {
  /** This is the id of the group that declares it. */
  group: string | null;
  /** This is the middle of its ring. It is null only for a group without roads. */
  centre: Point | null;
  /** The ring's reference line has this radius. It is null for a group that has no round ring. */
  radius: number | null;
  junctions: string[];
  /** These are the ids of the roads of its ring. One that is a single junction has none. */
  roads: string[];
};

/** A vehicle passes this place of a track in this direction on its way into the side track. */
export type TrackPlace = { road: string; s: number; direction: '+' | '-' | null };

/** A switch lets a rail vehicle leave its main track for a side track. */
export type RailSwitch = {
  id: string;
  name: string;
  /** This is the file's `position`: "dynamic", "straight" or "turn". */
  setting: string;
  mainTrack: TrackPlace;
  sideTrack: TrackPlace;
  /** This is the id of the switch at the side track's other end. */
  partner: string | null;
  /** It lies here on the main track. This is null if that road is not in the file. */
  position: Point | null;
};

/** A station has platforms beside its tracks. */
export type Station = {
  id: string;
  name: string;
  type: string;
  /** A platform is listed once for each segment. Its side is as seen along s, and its position is half way along the track. */
  platforms: (RoadStretch & { id: string; name: string; side: 'left' | 'right'; position: Point | null })[];
};
