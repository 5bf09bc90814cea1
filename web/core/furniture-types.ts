// The public types of signals, objects and controllers.
import type { Point } from './position-types.ts';
import type { Arrow, RoadUser, Semantic, SignMeaning } from './sign-types.ts';

/** A placement says where a signal or an object applies, and to whom. */
export type Placement = {
  /** This is the road's id. */
  road: string;
  /** It lies this many metres along the road's reference line. */
  s: number;
  /** It lies this many metres to the left of that line. */
  t: number;
  /** It applies to traffic that moves with s (`+`), against it (`-`), or both ways (`none`). */
  orientation: '+' | '-' | 'none';
  /** It applies to these ranges of lane ids. An empty list means all lanes. Ids of the temporary layer say so. */
  validity: { fromLane: number; toLane: number; layer?: 'temporary' }[];
};

/** This is the class of a signal. Each {@link SignMeaning} belongs to one. Later versions may recognise more kinds. */
export type SignalKind =
  | 'trafficLight'
  | 'pedestrianLight'
  | 'stop'
  | 'giveWay'
  | 'speedLimit'
  | 'speedLimitEnd'
  | 'priority'
  | 'noEntry'
  | 'stopLine'
  | 'crosswalk'
  | 'arrow'
  | 'word'
  | 'minimumSpeed'
  | 'minimumSpeedEnd'
  | 'advisorySpeed'
  | 'advisorySpeedEnd'
  | 'rightOfWay'
  | 'mandatory'
  | 'prohibition'
  | 'warning'
  | 'information'
  | 'marker'
  | 'marking'
  | 'supplementary'
  | 'variableSign'
  | 'board'
  | 'other';

/**
 * A signal is a sign, a light, or a marking with a meaning. Fields without a description repeat the file's attributes
 * of those names. A number that the file does not give is null.
 */
export type Signal = Placement & {
  /** The key names it within its map, and is its colour for picking. Signals' keys start at 2³⁰, above all lanes'. */
  key: number;
  id: string;
  name: string;
  /** This is its class, or `other` if it was not recognised. */
  kind: SignalKind;
  /** This is what it says. */
  meaning: SignMeaning;
  /** Its meaning comes from this. A `guess` rests on its name, size or place. */
  basis: 'semantics' | 'catalogue' | 'code' | 'guess' | null;
  country: string;
  countryRevision: string;
  type: string;
  subtype: string;
  value: number | null;
  unit: string | null;
  text: string;
  /** It sets this speed limit, in m/s, if it sets one. */
  speedLimit: number | null;
  /** This is the number on any speed sign, in m/s: also on a minimum, an advice or an end. */
  speed: number | null;
  /** It shows these directions. A painted arrow whose direction the file does not give has none. */
  arrows: Arrow[];
  /** It addresses these road users. This and the next three take its supplementary plates into account. */
  users: RoadUser[];
  /** It holds only at some times, in some weather, or for special vehicles. It then sets no limit on a lane. */
  conditions: ('time' | 'weather' | 'vehicle')[];
  /** It holds from this many metres on. That is 0 as a rule, and null if a plate announces it without a number. */
  startsAfter: number | null;
  /** It holds for this many metres, if a plate says so. */
  lastsFor: number | null;
  /** A supplementary plate belongs to the sign with this key. */
  plateOf: number | null;
  /** A `<sign>` is on the board with this key. */
  board: number | null;
  /** These are its own semantics, and then those that the header's regulations give its code. */
  semantics: Semantic[];
  /** These are the displays of a variable message board, each followed by its areas, which have an `index`. */
  displays: {
    type: string | null;
    index: number | null;
    v: number;
    z: number;
    width: number | null;
    height: number | null;
  }[];
  /** It is crossed out, and governs no lane. */
  invalidated: boolean;
  temporary: boolean;
  /** This is true if its state changes, as a light's does. */
  dynamic: boolean;
  length: number | null;
  width: number | null;
  height: number | null;
  /** The file puts the sign's bottom edge here. */
  position: Point;
  /** The sign faces this way, in radians anticlockwise from +x. One that shows its back to its lanes is turned. */
  heading: number;
  /** These are the keys of the lanes that it governs, here and at its references. */
  lanes: number[];
  /** It also applies at these places, which come from `<signalReference>` elements. */
  references: (Placement & { position: Point })[];
  /** These are its `<reference>` elements, such as the one from a light to its stop line. */
  links: { elementType: string; id: string; type: string }[];
  /** These are its `<dependency>` elements, each of which names another signal. */
  dependencies: { id: string; type: string }[];
  /** These are the ids of the controllers that switch it. */
  controllers: string[];
  /** Its element starts on this line of the XML. */
  line: number;
};

/**
 * An object is a thing on or beside a road, such as a pole, a tree or a parking space. Fields without a description
 * repeat the file's attributes of those names. A number that the file does not give is null.
 */
export type MapObject = Placement & {
  /** The key names it within its map, and is its colour for picking. Objects' keys start at 2³¹, above all signals'. */
  key: number;
  id: string;
  name: string;
  /** This is the file's type. `<bridge>` and `<tunnel>` elements have the types `bridge` and `tunnel`. */
  type: string;
  subtype: string;
  dynamic: boolean;
  length: number | null;
  width: number | null;
  height: number | null;
  radius: number | null;
  validLength: number | null;
  invalidated: boolean;
  temporary: boolean;
  /** A painted arrow shows these directions. */
  arrows: Arrow[];
  /** Its origin lies here. */
  position: Point;
  /** Its length points this way, in radians anticlockwise from +x. */
  heading: number;
  /**
   * From `s` on, it is repeated every `distance` metres for `length` metres. A distance of 0 makes one continuous body.
   */
  repeats: { s: number; length: number; distance: number }[];
  /** It also applies at these places, which come from `<objectReference>` elements. */
  references: (Placement & { position: Point })[];
  /** For a parking space, this says who may park there. */
  parkingAccess: string | null;
  /** Its element starts on this line of the XML. */
  line: number;
};

/** A part is a line that gives an object its shape. */
export type ObjectPart = {
  /** A `hole` is an inner outline that lies within another, from which it is cut out. */
  kind: 'outline' | 'hole' | 'skeleton' | 'border' | 'marking';
  /** This is true if an edge leads from the last point back to the first. */
  closed: boolean;
  /** This is an outline's fill, a border's type, or a marking's colour. */
  type: string | null;
  /** This and the next three size a border or a marking, and a marking's dashes. */
  width: number | null;
  height: number | null;
  lineLength: number | null;
  spaceLength: number | null;
  /** An outline rises by `height` above each point, and a skeleton has this `radius` around it. */
  points: (Point & { height: number | null; radius: number | null })[];
};

/** A controller groups lights that switch together. `signals` holds their ids, and `signalTypes` each `<control>`'s type. */
export type Controller = {
  id: string;
  name: string;
  sequence: number | null;
  signals: string[];
  signalTypes: string[];
};
