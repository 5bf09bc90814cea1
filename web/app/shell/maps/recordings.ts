// Tells recordings and their meta files from traces and maps, which may have the same endings.
import { LanewayError } from 'laneway';
import { listTraces } from 'laneway/geo';
import { detectRecording } from 'laneway/recording';

/** `metaOf` has each recording, with the files that describe it. `meta` has all such files. */
export type Recordings = { metaOf: Map<File, File[]>; meta: File[] };

/** A file with such a name is a recording whatever is in it, so that the reader says what is wrong with it. */
const SURE_NAME = /\.(osi|mcap|fcd|fcd\.xml)(\.gz)?$/i;
const LEVELX_META_NAME = /(tracks|recording)Meta\.csv(\.gz)?$/i;
const LEVELX_ENDING = /(tracks|tracksMeta|recordingMeta)\.csv(\.gz)?$/i;
/** These are the roots of SUMO's files with vehicle types, and of its network. */
const SUMO_ROOT = /<(routes|additional|net)[\s>]/;
const HEAD_BYTES = 1 << 16;

/** A log that has degrees as well is for the trace tool, which can place it by either kind of coordinates. */
function hasDegrees(head: string): boolean {
  try {
    return listTraces(head.slice(0, head.lastIndexOf('\n') + 1)).some(({ coordinates }) => coordinates === 'geo');
  } catch (error) {
    if (error instanceof LanewayError) return false;
    throw error;
  }
}

/** Gives undefined for any other file, and for one that cannot be read, of which its own reader then tells. */
async function roleOf(file: File): Promise<'recording' | 'meta' | undefined> {
  if (SURE_NAME.test(file.name)) return 'recording';
  if (LEVELX_META_NAME.test(file.name)) return 'meta';
  const format = await detectRecording(file).catch((): null => null);
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => '');
  if (format) return format === 'csv' && hasDegrees(head) ? undefined : 'recording';
  return /\.xml$/i.test(file.name) && !head.includes('<OpenDRIVE') && SUMO_ROOT.test(head) ? 'meta' : undefined;
}

/** A levelX data set has many recordings, whose files start with their number. */
function metaFor({ name }: File, meta: File[]): File[] {
  const own = meta.filter((file) => file.name.replace(LEVELX_ENDING, '') === name.replace(LEVELX_ENDING, ''));
  return own.length ? own : meta;
}

export async function sortRecordings(files: File[]): Promise<Recordings> {
  const roles: Awaited<ReturnType<typeof roleOf>>[] = [];
  for (const file of files) roles.push(await roleOf(file));
  const meta = files.filter((_, index) => roles[index] === 'meta');
  const recordings = files.filter((_, index) => roles[index] === 'recording');
  return { metaOf: new Map(recordings.map((file) => [file, metaFor(file, meta)])), meta };
}
