// Puts a draft in order of time, and completes it.
import { type Draft, TICKS_PER_SECOND } from './draft.ts';
import { ambiguousRecording, invalidRecording } from './faults.ts';
import { completeMotion, convertBareHeadings } from './motion.ts';
import { Playback } from './playback.ts';
import { lastPassing, type Poses, slotOf, type Track } from './poses.ts';
import type { Recording, RecordingFormat } from './types.ts';

/** Two poses of one object at one time are in conflict if they are more than this many metres apart. */
const SAME_PLACE = 2;
/** A file is refused if more than this share of its poses are in conflict. */
const MAX_CONFLICTS = 0.2;

/** Gives the frames' seconds from the first, and that one's microseconds on the file's clock. */
export function clockOf(draft: Draft): { start: number; times: Float64Array } {
  const ticks = Float64Array.from(draft.times).sort();
  return { start: ticks[0], times: ticks.map((tick) => (tick - ticks[0]) / TICKS_PER_SECOND) };
}

/** Numbers a track's frames by `ranks`, and sorts its poses. Of those at one time, it keeps the last. */
function sortTrack(poses: Poses, track: Track, ranks: Uint32Array): { repeats: number; conflicts: number } {
  let isSorted = true;
  let previous = -1;
  for (let i = 0; i < track.count; i++) {
    const slot = slotOf(track, i);
    const frame = ranks[poses.frame.get(slot)];
    poses.frame.set(slot, frame);
    isSorted &&= frame > previous;
    previous = frame;
  }
  if (isSorted) return { repeats: 0, conflicts: 0 };
  const frames = Uint32Array.from({ length: track.count }, (_, i) => poses.frame.get(slotOf(track, i)));
  const order = frames.map((_, i) => i).sort((a, b) => frames[a] - frames[b] || a - b);
  let conflicts = 0;
  const kept = order.filter((index, at) => {
    if (frames[index] !== frames[order[at + 1]]) return true;
    const [a, b] = [slotOf(track, index), slotOf(track, order[at + 1])];
    if (Math.hypot(poses.x.get(a) - poses.x.get(b), poses.y.get(a) - poses.y.get(b)) > SAME_PLACE) conflicts++;
    return false;
  });
  poses.rearrange(track, kept);
  return { repeats: order.length - kept.length, conflicts };
}

/** The offset leads from the recording's coordinates to the projection's, so it must undo the user's shift. */
function shiftOffset({ map, shift }: Draft): void {
  if (!(map.offset ?? map.georeference) || !(shift.x || shift.y || shift.z)) return;
  const { x, y, z, heading } = map.offset ?? { x: 0, y: 0, z: 0, heading: 0 };
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  map.offset = { x: x - cos * shift.x + sin * shift.y, y: y - sin * shift.x - cos * shift.y, z: z - shift.z, heading };
}

/** `pace` lets other tasks run now and then. */
export async function finish(draft: Draft, format: RecordingFormat, pace: () => Promise<void>): Promise<Recording> {
  const { poses, tracks, warnings } = draft;
  if (!poses.count) {
    if (warnings.has('recording-cut-short')) throw invalidRecording('The file is cut short before its first object.');
    if (warnings.has('recording-damaged')) throw invalidRecording('The file is damaged before its first object.');
    throw invalidRecording('The recording has no moving objects.');
  }
  const { start, times } = clockOf(draft);
  const ranks = Uint32Array.from(draft.times, (tick) =>
    lastPassing(times.length, (frame) => times[frame] <= (tick - start) / TICKS_PER_SECOND),
  );
  let repeats = 0;
  let conflicts = 0;
  for (const track of tracks.values()) {
    const found = sortTrack(poses, track, ranks);
    repeats += found.repeats;
    conflicts += found.conflicts;
    await pace();
  }
  if (conflicts > MAX_CONFLICTS * poses.count)
    throw ambiguousRecording(
      'Objects are in several places at once. Each needs an id of its own, and each frame a time of its own.',
    );
  if (repeats)
    warnings.add('recording-left-out', 'An object comes twice at one time. The last is kept.', undefined, repeats);
  if (draft.hasBareHeadings) convertBareHeadings(draft, times);
  for (const track of tracks.values()) {
    completeMotion(poses, times, track);
    await pace();
  }
  draft.signals.sort();
  shiftOffset(draft);
  return new Playback(draft, format, start, times);
}
