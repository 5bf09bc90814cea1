// Keeps the frames of a run as compactly as those of a file, and has them written.
import { arrayOf, finite, having, invalidArgument, isAbsent, oneOf } from '../core/arguments.ts';
import { optional, optionalAtLeast, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import { hasOwn, lastOf } from '../core/portable.ts';
import { pacer } from '../core/tasks.ts';
import type { Simulation } from '../sim/index.ts';
import { Draft, type Sighting, TICKS_PER_SECOND } from './draft.ts';
import { LIMITS, loaded, overLimit } from './faults.ts';
import { clockOf } from './finish.ts';
import { kindOfWords, USUAL_SIZES, variantOf } from './kinds.ts';
import { packLights } from './lights.ts';
import { Playback } from './playback.ts';
import { SIGNAL_STATES } from './signals.ts';
import type { RecordedActor, Recorder, RecorderFrame, RecorderOptions, Recording } from './types.ts';

/** This is the id of a simulation's ego. */
const EGO = 'ego';
/** A simulation's pedestrians are this many metres across. */
const WALKER_SIZE = { length: 0.5, width: 0.5, height: 1.75 };
/** A file is handed to the browser in parts of about this many bytes, so that it can keep them on disk. */
const PART_BYTES = 1 << 22;

function frameOf(simulation: Simulation): RecorderFrame {
  const { time, ego, vehicles, pedestrians, signals } = simulation;
  const actors: RecordedActor[] = [];
  if (ego) {
    const { x, y, z, heading, speed, brake } = ego;
    const lights: RecordedActor['lights'] = brake > 0 ? { brakeLights: 'on' } : undefined;
    actors.push({ id: EGO, kind: 'car', x, y, z, heading, speed, ...USUAL_SIZES.car, lights });
  }
  for (const group of [vehicles, pedestrians]) {
    const { count, id, x, y, z, heading, speed } = group;
    const isVehicle = group === vehicles;
    for (let i = 0; i < count; i++) {
      actors.push({
        id: id[i],
        kind: isVehicle ? vehicles.kind[i] : 'pedestrian',
        x: x[i],
        y: y[i],
        z: z[i],
        heading: heading[i],
        speed: speed[i],
        length: isVehicle ? vehicles.length[i] : WALKER_SIZE.length,
        width: isVehicle ? vehicles.width[i] : WALKER_SIZE.width,
        height: isVehicle ? vehicles.height[i] : WALKER_SIZE.height,
      });
    }
  }
  return { time, actors: actors.concat(simulation.actors), signals };
}

function sightingOf(actor: RecordedActor): Sighting {
  const { id, kind, variant, lights } = having('An actor', actor, 'id', 'an object with an id');
  if (typeof id !== 'string') finite('id', id);
  const word: string = typeof kind === 'string' ? kind : 'car';
  const known = hasOwn(USUAL_SIZES, word) ? (word as RecordedActor['kind']) : (kindOfWords(word) ?? 'other');
  return {
    id,
    name: '',
    category: variantOf(known, typeof variant === 'string' ? variant : word) ?? '',
    kind: known,
    x: finite('x', actor.x),
    y: finite('y', actor.y),
    z: optional('z', actor.z, NaN),
    heading: finite('heading', actor.heading),
    speed: finite('speed', actor.speed),
    length: optional('length', actor.length, NaN),
    width: optional('width', actor.width, NaN),
    height: optional('height', actor.height, NaN),
    lights: lights ? packLights(lights) : 0,
  };
}

/** A frame is checked as a whole first, so that a faulty one leaves the draft as it was. */
function addFrame(draft: Draft, { time, actors, signals }: RecorderFrame): void {
  const sightings = arrayOf('actors', actors).map(sightingOf);
  const ids = new Set<string | number>();
  for (const { id } of sightings) {
    if (ids.has(id)) throw invalidArgument('id', 'unique in its frame', id);
    ids.add(id);
  }
  const states = Object.entries(optionsOf(signals, 'signals')).map(
    ([id, state]) => [id, oneOf("A signal's state", state, SIGNAL_STATES)] as const,
  );
  if (draft.poses.count + sightings.length > LIMITS.poses) throw overLimit('poses');
  draft.setTime(time);
  for (const sighting of sightings) draft.add(sighting);
  for (const [id, state] of states) draft.setSignal(id, state);
}

async function blobOf(pieces: Iterable<string | Uint8Array<ArrayBuffer>>, type: string): Promise<Blob> {
  const pace = pacer();
  const parts: Blob[] = [];
  const pending: BlobPart[] = [];
  let size = 0;
  for (const piece of pieces) {
    pending.push(piece);
    size += piece.length;
    if (size > PART_BYTES) {
      parts.push(new Blob(pending.splice(0)));
      size = 0;
    }
    await pace();
  }
  return new Blob([...parts, new Blob(pending)], { type });
}

/** Makes a recorder for a scenario's run, a simulation, or frames of your own. It takes about 32 bytes for each pose. */
export function createRecorder(options: RecorderOptions = {}): Recorder {
  const { interval, host, mapName, map } = optionsOf(options);
  const leastTicks = Math.round(optionalAtLeast('interval', interval, 0, 0) * TICKS_PER_SECOND);
  if (!isAbsent(host) && typeof host !== 'string') finite('host', host);
  if (!isAbsent(mapName) && typeof mapName !== 'string') throw invalidArgument('mapName', 'a string', mapName);
  // The places are copied now, since the map may be disposed of before the run is saved.
  const places = new Map(
    (map ? having('map', map, 'signals', 'one that loadMap gave').signals : []).map((each) => [each.id, each]),
  );
  const draft = new Draft();
  draft.layout = 'laneway';
  draft.host = host ?? null;
  draft.map.name = mapName ?? null;

  const toRecording = (): Recording => {
    if (!draft.times.length) throw new LanewayError('invalid-state', 'The recorder has no frames yet.');
    const { start, times } = clockOf(draft);
    return new Playback(draft, 'osi', start, times);
  };
  return {
    add(frame): boolean {
      const time = finite('time', having('frame', frame, 'time', 'a frame or a simulation').time);
      const elapsed = Math.round(time * TICKS_PER_SECOND) - (lastOf(draft.times) ?? -Infinity);
      if (elapsed < 0) throw invalidArgument('time', 'no earlier than the last frame', time);
      // Rounding may make a whole interval one tick short.
      if (elapsed === 0 || elapsed < leastTicks - 1) return false;
      const isSimulation = 'vehicles' in frame;
      addFrame(draft, isSimulation ? frameOf(frame) : frame);
      if (isSimulation) draft.host ??= EGO;
      return true;
    },
    get frames(): number {
      return draft.times.length;
    },
    async save(format): Promise<Blob> {
      oneOf('format', format, ['csv', 'osi']);
      const recording = toRecording();
      if (format === 'csv') return blobOf((await loaded(import('./csv/write.ts'))).csvOf(recording), 'text/csv');
      const { osiTraceOf } = await loaded(import('./osi/write.ts'));
      return blobOf(osiTraceOf(recording, places), 'application/octet-stream');
    },
    toRecording,
  };
}
