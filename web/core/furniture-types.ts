// The public types of signals, objects and controllers.
import type { Point } from './position-types.ts';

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
  /** It applies to these ranges of lane ids. An empty list means all lanes. */
  validity: { fromLane: number; toLane: number }[];
};

/** This is what a signal was recognised as, from its codes and its name. Later versions may recognise more kinds. */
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
  /** This is what it was recognised as. */
  kind: SignalKind;
  country: string;
  type: string;
  subtype: string;
  value: number | null;
  unit: string | null;
  text: string;
  /** It sets this speed limit, in m/s, if it sets one. */
  speedLimit: number | null;
  /** This is true if its state changes, as a light's does. */
  dynamic: boolean;
  width: number | null;
  height: number | null;
  /** The file puts the sign's bottom edge here. */
  position: Point;
  /** The sign faces this way, in radians anticlockwise from +x. */
  heading: number;
  /** These are the keys of the lanes that it governs, here and at its references. */
  lanes: number[];
  /** It also applies at these places, which come from `<signalReference>` elements. */
  references: Placement[];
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
  /** Its origin lies here. */
  position: Point;
  /** Its length points this way, in radians anticlockwise from +x. */
  heading: number;
  /**
   * From `s` on, it is repeated every `distance` metres for `length` metres. A distance of 0 makes one continuous body.
   */
  repeats: { s: number; length: number; distance: number }[];
  /** It also applies at these places, which come from `<objectReference>` elements. */
  references: Placement[];
  /** For a parking space, this says who may park there. */
  parkingAccess: string | null;
  /** Its element starts on this line of the XML. */
  line: number;
};

/** A controller groups lights that switch together. `signals` holds their ids. */
export type Controller = { id: string; name: string; sequence: number | null; signals: string[] };
