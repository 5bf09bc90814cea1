// Replays a drawn trace on the timeline, and shows the facts of the moment.
import { create, definitions } from '../../shell/dom.ts';
import { lastOf } from '../../shell/lists.ts';
import { TIME_SLACK } from '../../shell/timeline/playhead.ts';
import type { TimelineActor, TimelineSource, TimelineState } from '../../shell/timeline/source.ts';
import { Timeline } from '../../shell/timeline/timeline.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Drawing } from './drawing.ts';
import { indexAt, type Sample } from './samples.ts';

/** A trace does not say what made it, so a saved file has a car of the usual size. */
const CAR = { kind: 'car', length: 4.5, width: 1.85, height: 1.48 } as const;
const STEP_SECONDS = 0.1;
/** Below this many m/s, the direction of motion is only noise, and the vehicle faces along its lane. */
const LEAST_SPEED = 1;

/** The speed and the heading come from the samples before and after. */
function vehicleAt(samples: Sample[], index: number, id: string): TimelineActor {
  const { x, y, z, match } = samples[index];
  const before = samples[Math.max(index - 1, 0)];
  const after = samples[Math.min(index + 1, samples.length - 1)];
  const speed = Math.hypot(after.x - before.x, after.y - before.y) / (after.time - before.time || Infinity);
  const course = Math.atan2(after.y - before.y, after.x - before.x);
  return { ...CAR, id, x, y, z, speed, heading: speed < LEAST_SPEED ? (match?.centre.heading ?? course) : course };
}

/** A stretch of samples that are near no lane is a mark. */
function marksOf(samples: Sample[]): TimelineSource['marks'] {
  const marks: { time: number; duration: number; isMinor: boolean; label: string }[] = [];
  for (const [index, { time, match }] of samples.entries()) {
    const last = lastOf(marks);
    if (match) continue;
    if (last && !samples[index - 1].match) last.duration = time - last.time;
    else marks.push({ time, duration: 0, isMinor: true, label: t('Near no lane') });
  }
  return marks;
}

function sourceOf(name: string, vehicle: string, drawing: Drawing): TimelineSource {
  const { samples } = drawing;
  const duration = lastOf(samples)?.time ?? 0;
  let time = 0;
  return {
    name,
    duration,
    step: STEP_SECONDS,
    frameTimes: samples.map((sample) => sample.time),
    host: vehicle,
    marks: marksOf(samples),
    signals: {},
    seek: (to): void => void (time = Math.min(to, duration)),
    draw: (): void => drawing.showMoment(time),
    get time(): number {
      return time;
    },
    get actors(): TimelineActor[] {
      return [vehicleAt(samples, indexAt(samples, time + TIME_SLACK), vehicle)];
    },
  };
}

export type Replay = { element: HTMLElement; timeline: Timeline };

/** The timeline writes to `state`, which outlives it. The element has the summary and the facts of the moment. */
export function replayOf(shell: Shell, name: string, vehicle: string, drawing: Drawing, state: TimelineState): Replay {
  const { samples } = drawing;
  const source = sourceOf(name, vehicle || name, drawing);
  const facts = create('dl');
  const onShow = (): void => {
    const { time, match } = samples[indexAt(samples, source.time + TIME_SLACK)];
    const lane = match
      ? {
          Road: match.road,
          Lane: match.lane,
          s: `${match.s.toFixed(1)} m`,
          Confidence: `${Math.round(100 * match.confidence)}%`,
        }
      : { Lane: t('none near') };
    const moment = t('{} of {} s', time.toFixed(1), source.duration.toFixed(1));
    facts.replaceChildren(...definitions({ Time: moment, ...lane }, t));
  };
  if (state.actor !== undefined) state.actor = vehicle || name;
  const points = t(samples.length === 1 ? '{} point' : '{} points', samples.length.toLocaleString('en'));
  const onLanes = t('{} on lanes', samples.filter(({ match }) => match).length.toLocaleString('en'));
  return {
    element: create('div', create('p', `${points}, ${onLanes}`), facts),
    timeline: new Timeline(shell, source, { state, onShow }),
  };
}
