// A draft gathers what a reader finds, in the file's order. finish.ts makes a recording of it.
import type { Point } from '../core/index.ts';
import type { RoadUserKind } from '../sim/index.ts';
import { invalidRecording, LIMITS, overLimit, Warnings } from './faults.ts';
import { guessKind, kindOfWords, type Size, USUAL_SIZES } from './kinds.ts';
import { Poses, type Track } from './poses.ts';
import { SignalLog, type SignalState } from './signals.ts';
import type { RecordedMap } from './types.ts';

/** This is one object in one frame, with the centre of its footprint. A number that the file does not give is NaN. */
export type Sighting = Size & {
  id: string | number;
  name: string;
  category: string;
  /** Without this, the category tells the kind, or else it is guessed. */
  kind: RoadUserKind | undefined;
  x: number;
  y: number;
  z: number;
  heading: number;
  speed: number;
  /** lights.ts packs these. */
  lights: number;
};

/** Times are kept as whole microseconds, which a double holds exactly for any date that matters. */
export const TICKS_PER_SECOND = 1e6;
/** Numbers beyond these, in metres, seconds and so on, can only come from damage. */
export const MAX_COORDINATE = 1e9;
const MAX_SECONDS = Number.MAX_SAFE_INTEGER / TICKS_PER_SECOND;
const MAX_MEASURE = 1e6;
export const NO_SHIFT: Point = { x: 0, y: 0, z: 0 };

export const isTime = (seconds: number): boolean => Math.abs(seconds) < MAX_SECONDS;
const measured = (value: number): number => (Math.abs(value) < MAX_MEASURE ? value : NaN);
const sizeOr = (value: number, usual: number): number => (value > 0 && value < MAX_MEASURE ? value : usual);

/** A piece of a string keeps the whole in memory, which would be the whole file in the end. A copy does not. */
const detached = (text: string): string => JSON.parse(JSON.stringify(text)) as string;

/** Gives a number for the plain spelling of a whole number, and any other id as it is. */
export function idOf(text: string): string | number {
  return /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

/** Gives the speed of a velocity, which is negative if it points backwards from the heading. */
export function speedOf(vx: number, vy: number, heading: number): number {
  const speed = Math.sqrt(vx * vx + vy * vy);
  return vx * Math.cos(heading) + vy * Math.sin(heading) < 0 ? -speed : speed;
}

/**
 * Gives the height of a box's underside from that of its centre. Tools that know no heights leave the centre at 0, where
 * the box would be half buried.
 */
export function undersideOf(centre: number, height: number): number {
  return centre === 0 ? NaN : centre - height / 2;
}

export class Draft {
  readonly poses: Poses = new Poses();
  readonly tracks: Map<string | number, Track> = new Map();
  readonly signals: SignalLog = new SignalLog();
  readonly map: RecordedMap = { text: null, name: null, georeference: null, offset: null };
  /** These are the frames' times in microseconds, in the order in which they were first met. */
  readonly times: number[] = [];
  readonly shift: Point;
  readonly warnings: Warnings;
  layout: string = '';
  host: string | number | null = null;
  /** Whether each frame lists all objects. If not, each object may be sampled at times of its own. */
  hasWholeFrames: boolean = true;
  /** Whether the headings are bare numbers, whose unit is still to be found. */
  hasBareHeadings: boolean = false;
  readonly #framesByTime = new Map<number, number>();
  #frame = -1;

  constructor(shift: Point = NO_SHIFT, warnings: Warnings = new Warnings()) {
    this.shift = shift;
    this.warnings = warnings;
  }

  /** Makes this the time of all that is added next. A frame may be taken up again later. */
  setTime(seconds: number, line?: number): void {
    const time = Math.round(seconds * TICKS_PER_SECOND);
    if (time === this.times[this.#frame]) return;
    if (!isTime(seconds)) throw invalidRecording(`${seconds} is not a time in seconds.`, line);
    let frame = this.#framesByTime.get(time);
    if (frame === undefined) {
      if (this.times.length >= LIMITS.frames) throw overLimit('frames');
      frame = this.times.push(time) - 1;
      this.#framesByTime.set(time, frame);
    }
    this.#frame = frame;
  }

  add(seen: Sighting, line?: number): void {
    if (!(Math.abs(seen.x) < MAX_COORDINATE && Math.abs(seen.y) < MAX_COORDINATE))
      return this.warnings.add('recording-left-out', 'An object has no position, and is left out of that frame.', line);
    const { poses, shift } = this;
    if (poses.count >= LIMITS.poses) throw overLimit('poses');
    const track = this.tracks.get(seen.id) ?? this.#addTrack(seen);
    // A tracker may tell what an object is only after some frames.
    if (seen.category && !track.category) {
      track.category = detached(seen.category);
      track.kind = seen.kind ?? kindOfWords(seen.category) ?? track.kind;
    }
    const slot = poses.append(track);
    poses.frame.set(slot, this.#frame);
    poses.x.set(slot, seen.x + shift.x);
    poses.y.set(slot, seen.y + shift.y);
    poses.z.set(slot, measured(seen.z) + shift.z);
    poses.heading.set(slot, measured(seen.heading));
    poses.speed.set(slot, measured(seen.speed));
    poses.longer.set(slot, sizeOr(seen.length, track.length) - track.length);
    poses.wider.set(slot, sizeOr(seen.width, track.width) - track.width);
    poses.higher.set(slot, sizeOr(seen.height, track.height) - track.height);
    poses.lights.set(slot, seen.lights);
  }

  setSignal(id: string, state: SignalState, place?: Point): void {
    const { x, y, z } = this.shift;
    const shifted = place && { x: place.x + x, y: place.y + y, z: place.z + z };
    this.signals.set(id, this.times[this.#frame], state, shifted);
  }

  #addTrack(seen: Sighting): Track {
    if (this.tracks.size >= LIMITS.objects) throw overLimit('objects');
    const id = typeof seen.id === 'string' ? detached(seen.id) : seen.id;
    const name = detached(seen.name) || String(id);
    const kind = seen.kind ?? kindOfWords(seen.category) ?? guessKind(name, seen);
    const usual = USUAL_SIZES[kind];
    const track: Track = {
      id,
      name,
      category: detached(seen.category),
      kind,
      length: sizeOr(seen.length, usual.length),
      width: sizeOr(seen.width, usual.width),
      height: sizeOr(seen.height, usual.height),
      count: 0,
      runs: [],
    };
    this.tracks.set(id, track);
    return track;
  }
}
