// The public types of signals, objects and controllers. A number that the file does not give is null.
import type { Point } from './position-types.ts';

/** Where something applies. */
export type Placement = {
  road: string;
  s: number;
  t: number;
  /** For traffic with s, against it, or both. */
  orientation: '+' | '-' | 'none';
  /** Empty for all lanes. */
  validity: { fromLane: number; toLane: number }[];
};

/** More kinds may be recognised in later versions. */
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

export type Signal = Placement & {
  /** Its pick colour, above all lane keys. */
  key: number;
  id: string;
  name: string;
  kind: SignalKind;
  country: string;
  type: string;
  subtype: string;
  value: number | null;
  unit: string | null;
  text: string;
  /** In m/s, if it sets one. */
  speedLimit: number | null;
  dynamic: boolean;
  width: number | null;
  height: number | null;
  /** Where the file puts the sign's bottom edge, and the direction that it faces. */
  position: Point;
  heading: number;
  /** The keys of the lanes that it governs, here and at its references. */
  lanes: number[];
  /** The other places where it applies: `<signalReference>`. */
  references: Placement[];
  /** Its `<reference>` elements, such as the one from a light to its stop line. */
  links: { elementType: string; id: string; type: string }[];
  dependencies: { id: string; type: string }[];
  controllers: string[];
  /** In the XML. */
  line: number;
};

export type MapObject = Placement & {
  /** Its pick colour, above all signals' keys. */
  key: number;
  id: string;
  name: string;
  /** `bridge` and `tunnel` for those elements. */
  type: string;
  subtype: string;
  dynamic: boolean;
  length: number | null;
  width: number | null;
  height: number | null;
  radius: number | null;
  position: Point;
  heading: number;
  /** A distance of 0 is one continuous body. */
  repeats: { s: number; length: number; distance: number }[];
  /** The other places where it applies: `<objectReference>`. */
  references: Placement[];
  parkingAccess: string | null;
  /** In the XML. */
  line: number;
};

/** `signals` holds ids. */
export type Controller = { id: string; name: string; sequence: number | null; signals: string[] };
