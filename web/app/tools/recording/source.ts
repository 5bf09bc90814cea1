// Makes a recording into what the timeline plays, and tells where on the map it lies.
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { RecordedActor, RecordedSignals, Recording } from 'laneway/recording';
import type { TimelineMark, TimelineSource } from '../../shell/timeline/source.ts';
import { t } from './chinese.ts';

/** With more comings and goings than this, their marks would only fill the bar. */
const MAX_MARKS = 60;
/** A step is a frame, but lies between these many seconds. */
const STEPS = { least: 0.01, most: 1 };
/** The recording's extent is judged from this many moments, and this many objects at each. */
const SAMPLED_MOMENTS = 20;
const SAMPLED_OBJECTS = 20;
/** A position within this many metres of a lane counts as on it. */
const LANE_SLACK = 1;
/** The first view spans all positions, or at least `minSpan` metres, from `distance` times that span. */
const OVERVIEW = { minSpan: 40, distance: 2.1, maxAspect: 1.2, tilt: 0.4 };

function marksOf({ objects, duration }: Recording): TimelineMark[] {
  const markFor = (time: number, phrase: '{} appears' | '{} leaves', name: string): TimelineMark => ({
    time,
    isMinor: true,
    get label(): string {
      return t(phrase, name);
    },
  });
  const marks = objects.flatMap(({ name, first, last }) => [
    ...(first > 0 ? [markFor(first, '{} appears', name)] : []),
    ...(last < duration ? [markFor(last, '{} leaves', name)] : []),
  ]);
  return marks.length > MAX_MARKS ? [] : marks.sort((a, b) => a.time - b.time);
}

export function sourceOf(name: string, recording: Recording, viewer: LanewayViewer): TimelineSource {
  const { duration, times, host, objects } = recording;
  const names = new Map(objects.map((object) => [object.id, object.name]));
  let time = 0;
  return {
    name,
    duration,
    host,
    step: Math.min(Math.max(duration / (times.length - 1) || 0, STEPS.least), STEPS.most),
    frameTimes: times,
    marks: marksOf(recording),
    nameOf: (id) => names.get(id),
    seek: (to): void => void (time = Math.min(to, duration)),
    get time(): number {
      return time;
    },
    get actors(): RecordedActor[] {
      return recording.actorsAt(time);
    },
    get signals(): RecordedSignals {
      return recording.signalsAt(time, viewer.map ?? undefined);
    },
  };
}

function samplesOf(recording: Recording): RecordedActor[] {
  const moments = Array.from({ length: SAMPLED_MOMENTS + 1 }, (_, i) => (i * recording.duration) / SAMPLED_MOMENTS);
  return [recording.objects[0]?.first ?? 0, ...moments].flatMap((time) => {
    const actors = recording.actorsAt(time);
    const stride = Math.ceil(actors.length / SAMPLED_OBJECTS);
    return actors.filter((_, index) => index % stride === 0);
  });
}

/** Gives the share of the recording's positions that lie on the map's lanes, from 0 to 1. */
export function shareOnLanes(recording: Recording, map: RoadMap): number {
  const samples = samplesOf(recording);
  return samples.filter(({ x, y }) => map.locate({ x, y }, { maxDistance: LANE_SLACK })).length / (samples.length || 1);
}

export function flyToWhole(recording: Recording, viewer: LanewayViewer): void {
  const samples = samplesOf(recording);
  if (!samples.length) return;
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const values = samples.map((sample) => sample[axis]);
    return { middle: (Math.min(...values) + Math.max(...values)) / 2, size: Math.max(...values) - Math.min(...values) };
  });
  const [first] = samples;
  const aspect = Math.min(viewer.clientWidth / viewer.clientHeight || 1, OVERVIEW.maxAspect);
  viewer.flyTo({
    target: { x: x.middle, y: y.middle, z: first.z ?? viewer.map?.locate({ x: first.x, y: first.y })?.z ?? 0 },
    distance: OVERVIEW.distance * Math.max(x.size / aspect, y.size, OVERVIEW.minSpan),
    tilt: OVERVIEW.tilt,
  });
}
