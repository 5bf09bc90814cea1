// The public types of laneway/recording. docs/recordings.md describes the formats.
import type { MapSource, Point, Progress, RoadMap } from '../core/index.ts';
import type { RoadUserKind, Simulation } from '../sim/index.ts';

/** `fcd` is SUMO's floating car data, and `osi` a binary trace of ASAM OSI. */
export type RecordingFormat = 'csv' | 'fcd' | 'osi' | 'mcap';

/** These are OpenSCENARIO's names, as in `laneway/scenario`. */
export type RecordedLight =
  | 'daytimeRunningLights'
  | 'lowBeam'
  | 'highBeam'
  | 'fogLights'
  | 'fogLightsFront'
  | 'fogLightsRear'
  | 'brakeLights'
  | 'warningLights'
  | 'indicatorLeft'
  | 'indicatorRight'
  | 'reversingLights'
  | 'licensePlateIllumination'
  | 'specialPurposeLights';

/** This is each traffic light's state by its id, as the viewer's `setSignalStates` takes them. */
export type RecordedSignals = Record<string, 'off' | 'red' | 'redYellow' | 'yellow' | 'green'>;

/** This is a road user as the viewer's `setActors` takes it. x, y and z are the centre of its footprint. */
export type RecordedActor = {
  /** This is the file's own id. It is a number if the file has a whole number there. */
  id: string | number;
  kind: RoadUserKind;
  /** The viewer draws it as this finer kind. It is left out unless the file says so. */
  variant?: 'van' | 'motorcycle';
  x: number;
  y: number;
  /** It is left out if the file has no heights, so that the viewer stands the actor on the road. */
  z?: number;
  /** The heading is in radians, anticlockwise from +x, from -π to π. */
  heading: number;
  /** The speed is negative in reverse. */
  speed: number;
  length: number;
  width: number;
  height: number;
  /** Lights that are off are left out, and so is this if all are. */
  lights?: Partial<Record<RecordedLight, 'on' | 'flashing'>>;
};

/** This describes one of a recording's objects, as it first appears. */
export type RecordedObject = Pick<RecordedActor, 'id' | 'kind' | 'length' | 'width' | 'height'> & {
  /** This is its name in the file, or else its id as text. */
  name: string;
  /** This is the file's own word, such as `van` or `motorcycle`. It is empty if the file has none. */
  category: string;
  /** It is first and last seen this many seconds after the first frame. It may be absent in between. */
  first: number;
  last: number;
};

/** This is something that the reader left out or had to assume. */
export type RecordingWarning = {
  /** The code is stable, such as `recording-cut-short`. The manual's page on diagnostics lists the values. */
  code: string;
  message: string;
  /** In a text file, it first occurs on this line. */
  line?: number;
  /** This many occurrences are grouped here. */
  count: number;
};

/** This is what a recording says of its map. What it does not say is null. */
export type RecordedMap = {
  /** This is the OpenDRIVE text that the file holds, for `loadMap`. */
  text: string | null;
  /** This is the map's name or path. Nothing is fetched from there. */
  name: string | null;
  /** This PROJ string describes the recording's coordinates, once the offset is applied. */
  georeference: string | null;
  /** Turning a position by `heading` about the origin, and then adding x, y and z, gives the projection's coordinates. */
  offset: (Point & { heading: number }) | null;
};

/** These are the quantities that a column of a CSV file can hold. */
export type RecordingColumn =
  | 'time'
  | 'frame'
  | 'id'
  | 'x'
  | 'y'
  | 'z'
  | 'heading'
  | 'speed'
  | 'vx'
  | 'vy'
  | 'length'
  | 'width'
  | 'height'
  | 'kind'
  | 'lights';

/** These are the options of {@link readRecording}. */
export type RecordingOptions = {
  /** By default the content tells the format. */
  format?: RecordingFormat;
  /**
   * These are the titles of a CSV file's columns. A unit may follow in brackets, as in `{ time: 'stamp (ms)' }`. The
   * columns that are not named here are found by their usual titles.
   */
  columns?: Partial<Record<RecordingColumn, string>>;
  /** A CSV file that counts frames has this many in a second. */
  frameRate?: number;
  /**
   * These files describe the recording, in any order: `tracksMeta.csv` and `recordingMeta.csv` of a levelX data set, or
   * SUMO's files with vehicle types, and its network for the offset.
   */
  meta?: readonly MapSource[];
  /** This chooses one of the OSI channels of an MCAP file. */
  topic?: string;
  /** This is added to every position, to move the recording into the map's coordinates. */
  shift?: { x: number; y: number; z?: number };
  signal?: AbortSignal;
  /** The stage `read` counts the source's bytes. */
  onProgress?: (progress: Progress) => void;
};

/** This is a recorded drive. Its times are seconds from the first frame. It holds only plain memory, so just drop it. */
export interface Recording {
  readonly format: RecordingFormat;
  /** This says whose conventions the file was read by, such as `omega-prime`, `highD` or `SensorView`. */
  readonly layout: string;
  readonly duration: number;
  /** The file's own clock shows this many seconds at the first frame. */
  readonly startTime: number;
  /** These are the times of the frames, in rising order. */
  readonly times: ArrayLike<number>;
  /** These are in the order of their first appearance. */
  readonly objects: readonly RecordedObject[];
  /** This is the id of the vehicle that made the recording, if the file names one. */
  readonly host: string | number | null;
  readonly map: RecordedMap;
  readonly warnings: readonly RecordingWarning[];
  /** Gives those who are there at a time, interpolated between frames. A time beyond either end gives that end. */
  actorsAt(time: number): RecordedActor[];
  /** Gives one object at a time, or undefined if it is not there. This is the quick way to a plot or a trail. */
  actorAt(id: string | number, time: number): RecordedActor | undefined;
  /**
   * Gives the traffic lights' states. With a map, it gives only that map's signals, and a light whose id the file does not
   * tell is matched by its place.
   */
  signalsAt(time: number, map?: RoadMap): RecordedSignals;
}

/** This is one moment of a run. A `ScenarioRun` is one as it is. */
export type RecorderFrame = {
  /** The time is in seconds, and must not run backwards. */
  readonly time: number;
  readonly actors: readonly RecordedActor[];
  readonly signals?: Readonly<RecordedSignals>;
};

/** These are the options of {@link createRecorder}. */
export type RecorderOptions = {
  /** A frame that comes less than this many seconds after the last is passed over. By default all are kept. */
  interval?: number;
  /** This is the id of the host vehicle. For a simulation it is `ego`. */
  host?: string | number;
  /** An OSI trace names its map by this. */
  mapName?: string;
  /** With the map, an OSI trace has the places of the traffic lights. */
  map?: RoadMap;
};

/** A recorder keeps the frames of a run, and writes them as a file. */
export interface Recorder {
  /** Keeps a copy of a frame, or of all that is in a simulation now. Returns false if it is passed over. */
  add(frame: RecorderFrame | Simulation): boolean;
  /** This many frames are kept. */
  readonly frames: number;
  /** Writes the frames that are kept so far. More may be added afterwards. */
  save(format: 'csv' | 'osi'): Promise<Blob>;
  /** Gives the frames that are kept so far, to be played. */
  toRecording(): Recording;
}
