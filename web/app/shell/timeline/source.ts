// What a timeline plays, and what it remembers. docs/timeline.md describes what the user sees.
import type { RecordedActor, RecordedSignals } from 'laneway/recording';
import type { TimeMark } from '../kit/scrubber.ts';

/** x and y are the centre of its footprint. The actors of a recording and of a scenario's run have this form. */
export type TimelineActor = RecordedActor;
export type ActorId = TimelineActor['id'];
/** The label is in the user's language. It is shown as the mark is passed. */
export type TimelineMark = TimeMark & { label?: string };

/** This is a run as it stands now. All times are seconds from its start, and any member may be a getter. */
export type Run = {
  /** Saved files are named after this. */
  readonly name: string;
  readonly time: number;
  /** With an open end, this is as far as the run is known so far. */
  readonly duration: number;
  /** While this is true, playing goes on past `duration`. */
  readonly isOpenEnded?: boolean;
  /** One step takes this long. The slider stops at its multiples, and a saved file has a frame at each. */
  readonly step: number;
  /** A saved file has its frames at these times instead, if they are given. */
  readonly frameTimes?: ArrayLike<number>;
  readonly actors: readonly TimelineActor[];
  readonly signals: Readonly<RecordedSignals>;
  /** These are in order of time. They are drawn again only when they are another array. */
  readonly marks: readonly TimelineMark[];
  /** This actor has the ego's colour, and is followed unless another is chosen. */
  readonly host?: ActorId | null;
  /** By default an actor is called by its id. */
  nameOf?(id: ActorId): string | undefined;
};

/** A timeline moves its source through time, and shows it on the map. */
export type TimelineSource = Run & {
  /**
   * Goes to a time, backwards or forwards, or to the end if that comes first. It must show nothing, since the timeline also
   * visits other times for its plots and for saving.
   */
  seek(time: number): void;
  /** A source that has this draws itself, and the timeline leaves the viewer's actors and lights alone. */
  draw?(): void;
};

/** A transport moves a run through time as the user asks. */
export type Transport = {
  readonly isPlaying: boolean;
  play(): void;
  pause(): void;
  /** Goes to a time, and shows it. */
  scrubTo(time: number): void;
  /** Brings the run to a time without showing it. `scrubTo` ends a series of such visits. */
  visit(time: number): void | Promise<void>;
};

/** A tool keeps this with its work. The timeline writes to it. `actor` is the one whose figures are shown. */
export type TimelineState = { time: number; speed: number; follow: boolean; loop?: boolean; actor?: ActorId };

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 20];

/** Gives a state from whatever a link holds. Without anything, it stands at the start. */
export function timelineStateOf(saved?: unknown): TimelineState {
  const { time, speed, follow, loop, actor } = Object(saved) as Record<string, unknown>;
  return {
    time: typeof time === 'number' && time > 0 ? time : 0,
    speed: SPEEDS.find((factor) => factor === speed) ?? 1,
    follow: follow === true,
    ...(loop === true && { loop }),
    ...((typeof actor === 'string' || typeof actor === 'number') && { actor }),
  };
}
