// Writes a recording as CSV, with one row for each object in each frame.
import Papa from 'papaparse';
import { idOf } from '../draft.ts';
import type { RecordedActor, RecordedSignals, Recording } from '../types.ts';

const HEADER = 'time,id,kind,x,y,z,heading_rad,speed,length,width,height,lights,is_host,signal_changes\n';
/** A frame without objects has these between its time and its signals. */
const NO_OBJECT = ','.repeat(11);
/** Numbers are rounded to this share of a metre, and times and angles to that of a second or a radian. */
const COARSE = 1e4;
const FINE = 1e6;

const rounded = (value: number, steps: number): number => Math.round(value * steps) / steps;
const cellFor = (text: string): string => Papa.unparse([[text]]);

/** An apostrophe keeps a text from being taken for a number, or by a spreadsheet for a formula. */
function idCellFor(id: string | number): string {
  if (typeof id === 'number') return String(id);
  return cellFor(idOf(id) !== id || /^$|^[=+\-@'\s]|\s$/.test(id) ? `'${id}` : id);
}

function cellsOf(actor: RecordedActor): string {
  const { kind, variant, x, y, z, heading, speed, length, width, height, lights = {} } = actor;
  const place = `${rounded(x, COARSE)},${rounded(y, COARSE)},${z === undefined ? '' : rounded(z, COARSE)}`;
  const size = `${rounded(length, COARSE)},${rounded(width, COARSE)},${rounded(height, COARSE)}`;
  const lit = Object.entries(lights).map(([light, state]) => (state === 'on' ? light : `${light}:${state}`));
  return `${variant ?? kind},${place},${rounded(heading, FINE)},${rounded(speed, COARSE)},${size},${lit.join(' ')}`;
}

/** Gives the header, and then the text of each frame. A frame's first row has the signals that have changed, as JSON. */
export function* csvOf(recording: Recording): Generator<string> {
  const { times, startTime, objects, host } = recording;
  const ids = new Map(objects.map(({ id }) => [id, idCellFor(id)]));
  let before: RecordedSignals = {};
  yield HEADER;
  for (const time of Array.from(times)) {
    const signals = recording.signalsAt(time);
    const changes = Object.entries(signals).filter(([id, state]) => before[id] !== state);
    const changed = changes.length ? cellFor(JSON.stringify(Object.fromEntries(changes))) : '';
    before = signals;
    const stamp = rounded(startTime + time, FINE);
    const rows = recording
      .actorsAt(time)
      .map((actor) => `${ids.get(actor.id)},${cellsOf(actor)},${Number(actor.id === host)}`);
    yield (rows.length ? rows : [NO_OBJECT]).map((row, index) => `${stamp},${row},${index ? '' : changed}\n`).join('');
  }
}
