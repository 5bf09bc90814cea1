// Plays a finished draft.
import { finite, having, isAbsent } from '../core/arguments.ts';
import type { RoadMap } from '../core/index.ts';
import { sorted } from '../core/portable.ts';
import { type Draft, TICKS_PER_SECOND } from './draft.ts';
import { variantOf } from './kinds.ts';
import { unpackLights } from './lights.ts';
import { lastPassing, type Poses, slotOf, type Track } from './poses.ts';
import type { SignalLog } from './signals.ts';
import type {
  RecordedActor,
  RecordedMap,
  RecordedObject,
  RecordedSignals,
  Recording,
  RecordingFormat,
  RecordingWarning,
} from './types.ts';

/** An object is there from frame `first` to `last`, but not across frames that lack it for more than `longestGap` seconds. */
type Span = { track: Track; first: number; last: number; longestGap: number; variant: RecordedActor['variant'] };
/** A moment lies at a frame, or between it and the next. */
type Moment = { time: number; frame: number; isAtFrame: boolean };

/** A time this near to a frame's is that frame's, so that sums of steps hit the frames. */
const TIME_TOLERANCE = 0.6 / TICKS_PER_SECOND;
/** An object that is sampled on its own is absent in a gap longer than both these seconds and this many usual steps. */
const SHORT_GAP = 0.25;
const GAP_STEPS = 1.5;
/** The usual step is the median of about this many. */
const STEP_SAMPLES = 31;
/** A stored heading of π comes back larger by less than this. */
const ANGLE_ROUNDING = 1e-6;

function wrapped(angle: number): number {
  if (Math.abs(angle) < Math.PI + ANGLE_ROUNDING) return Math.max(-Math.PI, Math.min(angle, Math.PI));
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

function spanOf(track: Track, { poses, hasWholeFrames }: Draft, times: Float64Array): Span {
  const frameOf = (index: number): number => poses.frame.get(slotOf(track, index));
  const steps: number[] = [];
  const sampled = hasWholeFrames ? 0 : track.count;
  for (let i = 1; i < sampled; i += Math.ceil(sampled / STEP_SAMPLES))
    steps.push(times[frameOf(i)] - times[frameOf(i - 1)]);
  steps.sort((a, b) => a - b);
  const longestGap = steps.length ? Math.max(SHORT_GAP, GAP_STEPS * steps[(steps.length - 1) >> 1]) : 0;
  const variant = variantOf(track.kind, track.category);
  // The copy keeps its count while a recorder adds to the track.
  return { track: { ...track }, first: frameOf(0), last: frameOf(track.count - 1), longestGap, variant };
}

export class Playback implements Recording {
  readonly format: RecordingFormat;
  readonly layout: string;
  readonly duration: number;
  readonly startTime: number;
  readonly times: Float64Array;
  readonly objects: readonly RecordedObject[];
  readonly host: string | number | null;
  readonly map: RecordedMap;
  readonly warnings: readonly RecordingWarning[];
  readonly #poses: Poses;
  readonly #signals: SignalLog;
  readonly #spans: Span[];
  readonly #spansById: Map<string | number, Span>;
  readonly #start: number;

  /** The draft's frames must be indices into `times`. `start` is the first one's microseconds on the file's clock. */
  constructor(draft: Draft, format: RecordingFormat, start: number, times: Float64Array) {
    this.#poses = draft.poses;
    this.#signals = draft.signals;
    this.#start = start;
    const spans = Array.from(draft.tracks.values(), (track) => spanOf(track, draft, times));
    this.#spans = sorted(spans, (a, b) => a.first - b.first);
    this.#spansById = new Map(spans.map((span) => [span.track.id, span]));
    this.format = format;
    this.layout = draft.layout;
    this.duration = times[times.length - 1];
    this.startTime = start / TICKS_PER_SECOND;
    this.times = times;
    this.objects = this.#spans.map(({ track: { id, name, kind, category, length, width, height }, first, last }) => {
      return { id, name, kind, category, length, width, height, first: times[first], last: times[last] };
    });
    this.host = draft.host !== null && draft.tracks.has(draft.host) ? draft.host : null;
    this.map = { ...draft.map };
    this.warnings = draft.warnings.list();
  }

  actorsAt(time: number): RecordedActor[] {
    const moment = this.#momentAt(time);
    const actors: RecordedActor[] = [];
    for (const span of this.#spans) {
      if (span.first > moment.frame) break;
      const actor = span.last >= moment.frame && this.#actorOf(span, moment);
      if (actor) actors.push(actor);
    }
    return actors;
  }

  actorAt(id: string | number, time: number): RecordedActor | undefined {
    const moment = this.#momentAt(time);
    const span = this.#spansById.get(id);
    return span && span.first <= moment.frame ? this.#actorOf(span, moment) : undefined;
  }

  signalsAt(time: number, map?: RoadMap): RecordedSignals {
    if (!isAbsent(map)) having('map', map, 'signals', 'one that loadMap gave');
    return this.#signals.at(this.#start + Math.round(this.#momentAt(time).time * TICKS_PER_SECOND), map ?? undefined);
  }

  #momentAt(wanted: number): Moment {
    const time = Math.max(0, Math.min(Math.abs(wanted) === Infinity ? wanted : finite('time', wanted), this.duration));
    const frame = lastPassing(this.times.length, (each) => this.times[each] <= time + TIME_TOLERANCE);
    const isAtFrame = time - this.times[frame] <= TIME_TOLERANCE;
    return { time: isAtFrame ? this.times[frame] : time, frame, isAtFrame };
  }

  #actorOf(span: Span, { time, frame, isAtFrame }: Moment): RecordedActor | undefined {
    const { track, longestGap } = span;
    const frames = this.#poses.frame;
    const index = lastPassing(track.count, (each) => frames.get(slotOf(track, each)) <= frame);
    const from = slotOf(track, index);
    if (isAtFrame && frames.get(from) === frame) return this.#between(span, from, from, 0);
    if (index + 1 === track.count) return undefined;
    const to = slotOf(track, index + 1);
    const since = this.times[frames.get(from)];
    const gap = this.times[frames.get(to)] - since;
    if (frames.get(to) - frames.get(from) > 1 && gap > longestGap) return undefined;
    return this.#between(span, from, to, (time - since) / gap);
  }

  /** Blends the poses in two slots. The size and the lights are those of the first. */
  #between({ track, variant }: Span, from: number, to: number, share: number): RecordedActor {
    const { x, y, z, heading, speed, longer, wider, higher, lights } = this.#poses;
    const blend = (column: Poses['x']): number => column.get(from) + share * (column.get(to) - column.get(from));
    const actor: RecordedActor = {
      id: track.id,
      kind: track.kind,
      x: blend(x),
      y: blend(y),
      heading: wrapped(heading.get(from) + share * wrapped(heading.get(to) - heading.get(from))),
      speed: blend(speed),
      length: track.length + longer.get(from),
      width: track.width + wider.get(from),
      height: track.height + higher.get(from),
    };
    if (!Number.isNaN(blend(z))) actor.z = blend(z);
    if (variant) actor.variant = variant;
    if (lights.get(from)) actor.lights = unpackLights(lights.get(from));
    return actor;
  }
}
