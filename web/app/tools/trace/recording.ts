// A recording is the tracks of one file, read from that file or from what the tool stored.
import { LanewayError } from 'laneway';
import { listTraces } from 'laneway/geo';
import { type TimelineState, timelineStateOf } from '../../shell/timeline/source.ts';
import { t } from './chinese.ts';
import { isTrack, pointCountOf, type Track, trackOf } from './track.ts';

/** `load` throws if this part of the file is faulty. */
export type Entry = Pick<Track, 'coordinates' | 'vehicle'> & { load: () => Track };
/** `omitted` counts the file's tracks that were not stored, and so are not among the entries. */
export type Recording = { name: string; entries: Entry[]; omitted: number };
/** `chosen` is an index into `tracks`. It is absent until the user has said which coordinates to use. */
export type StoredTracks = { version: number; name: string; tracks: Track[]; chosen?: number; omitted: number };

const VERSION = 1;
/** Other tracks are stored beside the chosen one while all stay within these limits, which a link can usually hold. */
const MAX_POINTS = 10_000;
const MAX_TRACKS = 200;

/** `first` is the entry to show. There is none if the file's two kinds of coordinates disagree. */
export function readRecording(name: string, bytes: ArrayBuffer): { recording: Recording; first?: Entry } {
  const traces = listTraces(bytes);
  const entries = traces.map((trace): Entry => {
    const { coordinates, vehicle } = trace;
    let track: Track | undefined;
    return { coordinates, vehicle, load: () => (track ??= trackOf(trace.read(), vehicle)) };
  });
  return { recording: { name, entries, omitted: 0 }, first: entries.find((_, at) => traces[at].isDefault) };
}

function readable(entry: Entry): Track | undefined {
  try {
    return entry.load();
  } catch (error) {
    if (error instanceof LanewayError) return undefined; // The card shows the fault if the entry is chosen.
    throw error;
  }
}

/** The chosen vehicle is always stored, by both kinds of coordinates if it is still to be said which. */
export function storeTracks({ name, entries, omitted }: Recording, chosen: Entry | undefined): StoredTracks {
  const { vehicle } = chosen ?? entries[0];
  const rank = (entry: Entry): number => (entry === chosen ? 0 : entry.vehicle === vehicle ? 1 : 2);
  const kept = new Map<Entry, Track>();
  let points = 0;
  for (const entry of [...entries].sort((a, b) => rank(a) - rank(b)).slice(0, MAX_TRACKS)) {
    const track = readable(entry);
    if (!track) continue;
    points += pointCountOf(track);
    if (points > MAX_POINTS && kept.size && (chosen || entry.vehicle !== vehicle)) break;
    kept.set(entry, track);
  }
  const tracks = entries.flatMap((entry) => kept.get(entry) ?? []);
  const chosenTrack = chosen && kept.get(chosen);
  return {
    version: VERSION,
    name,
    tracks,
    chosen: chosen && (chosenTrack ? tracks.indexOf(chosenTrack) : 0),
    omitted: omitted + entries.length - tracks.length,
  };
}

/** Throws a message for the user if the value is damaged or too new. */
export function restoreRecording(saved: unknown): { recording: Recording; chosen?: Entry; playback: TimelineState } {
  const { version, name, tracks, chosen, omitted } = Object(saved) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('This trace was saved by a newer Laneway, as version {}.', version));
  const damaged = new Error(t('The saved trace is damaged.'));
  if (version !== VERSION || typeof name !== 'string' || !Array.isArray(tracks)) throw damaged;
  if (!tracks.length || tracks.length > MAX_TRACKS || !tracks.every(isTrack)) throw damaged;
  const entries = tracks.map((track): Entry => ({
    coordinates: track.coordinates,
    vehicle: track.vehicle,
    load: () => track,
  }));
  const entry = entries.find((_, at) => at === chosen);
  if (chosen !== undefined && !entry) throw damaged;
  const atLeastZero = (value: unknown): number => (typeof value === 'number' && value > 0 ? value : 0);
  return {
    recording: { name, entries, omitted: atLeastZero(omitted) },
    chosen: entry,
    playback: timelineStateOf(saved),
  };
}
