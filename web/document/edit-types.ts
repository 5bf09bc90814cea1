/**
 * This is a stretch of a road, in metres of s. By default it is the whole road. `lane` is the lane's id at `sStart`, or in the
 * first section of the stretch that has it; from there the lane is followed by its links.
 */
export type RoadRange = { road: string; lane?: number; sStart?: number; sEnd?: number };
export type LaneRange = RoadRange & { lane: number };
export type LanePlace = { road: string; lane: number; s: number };
/** A point of the map stands for the s and t of the nearest road. */
export type Placement = { road: string; s: number; t: number } | { x: number; y: number };
export type NewAttributes = Record<string, string | number>;
/** The values are OpenDRIVE's own words, and `width` is in metres. What is left out stays as it was. */
export type RoadMarkChange = { type: string; color?: string; width?: number; laneChange?: string };
/** `taper` is the length in metres, inside the range, over which a width changes smoothly. The default is 0. */
export type WidthOptions = { taper?: number };
/** By default a new lane is for driving, and 3.5 m wide. */
export type NewLane = WidthOptions & { type?: string; width?: number };
export type HeaderOffset = { x: number; y: number; z?: number; hdg?: number };
export type CropArea =
  | { box: { min: { x: number; y: number }; max: { x: number; y: number } } }
  | { roads: readonly string[] };

/** These edits know OpenDRIVE. Each is one step to undo, and one that throws changes nothing. */
export interface MapEdits {
  /** Without a lane it sets the road's limit. It throws `edit-conflict` where a speed sign would outrank the new limit. */
  setSpeedLimit(where: RoadRange, metresPerSecond: number): void;
  setLaneType(where: LaneRange, type: string): void;
  setLaneWidth(where: LaneRange, metres: number, options?: WidthOptions): void;
  /** Sets the mark on the lane's outer border. Lane 0 has the centre line. */
  setRoadMark(where: LaneRange, mark: RoadMarkChange): void;
  /** The new lane takes the id `lane`, and those from there outwards are renumbered. */
  addLane(where: LaneRange, lane?: NewLane): void;
  removeLane(where: LaneRange): void;
  /** Links the two lanes at their nearest ends, with the road links or the junction's connection that this needs. */
  linkLanes(from: LanePlace, to: LanePlace): void;
  unlinkLanes(from: LanePlace, to: LanePlace): void;
  /**
   * Returns the new element's xpath. It chooses a free id, and fills in what the file's version requires. By default the signal
   * addresses the traffic on its side of the road.
   */
  addSignal(place: Placement, attributes?: NewAttributes): string;
  /** This is as `addSignal`. */
  addObject(place: Placement, attributes?: NewAttributes): string;
  /** Moves a signal or an object, also onto another road, and returns its new xpath. */
  moveElement(xpath: string, place: Placement): string;
  /** Removes a signal or an object, with all that refers to it. */
  deleteElement(xpath: string): void;
  /** Removes a road, with all that refers to it and the connecting roads that lead to it. */
  deleteRoad(id: string): void;
  /** Null removes the definition. An `offset` that is left out stays as it was, and null removes it. */
  setGeoreference(definition: string | null, options?: { offset?: HeaderOffset | null }): void;
  /** Keeps the whole roads that are named, or that reach into the box, and leaves no reference dangling. */
  crop(area: CropArea): void;
}
