// Opens a recording's source, inflates it, and tells its format by its first bytes.
import { utf8Chunks } from '../core/decode.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { MapSource, Progress } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { type Chunks, openSource } from '../core/source.ts';
import { pacer } from '../core/tasks.ts';
import { invalidRecording, LIMITS, loaded, overLimit, type Warnings } from './faults.ts';
import type { RecordingFormat } from './types.ts';

/** `chunks` gives all of the inflated file, and `head` is a copy of its start. Call `close` when done. */
export type Input = { head: Uint8Array; chunks: Chunks; isUtf8: boolean; close(): void };
export type Job = { warnings: Warnings; signal?: AbortSignal; onProgress?: (progress: Progress) => void };

const HEAD_BYTES = 1 << 14;
/** The third byte is checked too, since an OSI trace starts with a length that can be any number. */
const GZIP_MAGIC = [0x1f, 0x8b, 0x08];
export const MCAP_MAGIC: readonly number[] = [0x89, 0x4d, 0x43, 0x41, 0x50, 0x30, 0x0d, 0x0a];
/** An OSI message starts with the tag of one of its first fields, all of which are messages. */
const OSI_TAGS = [0x0a, 0x12, 0x1a, 0x22, 0x2a, 0x3a];
/** The fourth byte of a text is at least a tab. As that of a length, it would mean 150 MB. */
const TAB = 9;

const startsWith = (bytes: Uint8Array, magic: readonly number[]): boolean =>
  magic.every((byte, i) => bytes[i] === byte);

/** Gives a copy of the first bytes, and the chunks again from their start. */
async function peek(chunks: Chunks): Promise<{ head: Uint8Array; chunks: Chunks }> {
  const taken: Uint8Array[] = [];
  const head = new Uint8Array(HEAD_BYTES);
  let size = 0;
  while (size < HEAD_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head.set(value.subarray(0, HEAD_BYTES - size), size);
    size += value.length;
    // A stream may reuse its buffer for the next chunk.
    taken.push(new Uint8Array(value));
  }
  async function* all(): Chunks {
    yield* taken.splice(0);
    yield* chunks;
  }
  return { head: head.subarray(0, size), chunks: all() };
}

async function* reported(chunks: Chunks, total: number | undefined, { onProgress }: Job): Chunks {
  let bytes = 0;
  try {
    for await (const chunk of chunks) {
      yield chunk;
      bytes += chunk.length;
      onProgress?.({ stage: 'read', loaded: bytes, total });
    }
  } catch (error) {
    // The engine's own message speaks of a map.
    if (!(error instanceof LanewayError && error.code === 'read-failed' && 'cause' in error)) throw error;
    const { cause }: { cause?: unknown } = error;
    throw new LanewayError('read-failed', `The recording could not be read: ${messageOf(cause)}`, { cause });
  }
}

async function* inflated(chunks: Chunks, { warnings }: Job): Chunks {
  const { gunzip } = await loaded(import('../core/gunzip.ts'));
  yield* gunzip(chunks, () => warnings.cutShort());
}

/** Keeps a page alive while a long file is read, and stops at an abort or at the limit. */
async function* paced(chunks: Chunks, { signal }: Job): Chunks {
  const pace = pacer();
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > LIMITS.bytes) throw overLimit('bytes');
    await pace();
    throwIfAborted(signal);
    yield chunk;
  }
}

/** A string is the file's text. */
export async function openInput(source: MapSource, job: Job): Promise<Input> {
  const isUtf8 = typeof source === 'string';
  if (isUtf8 && /^[^\n\r<,;\t]+$/.test(source))
    throw invalidRecording(
      'A string is read as the text of a file. To read from an address or a path, pass a URL object.',
    );
  throwIfAborted(job.signal);
  const opened = await openSource(isUtf8 ? new TextEncoder().encode(source) : source, job.signal);
  if ((opened.total ?? 0) > LIMITS.bytes) throw overLimit('bytes');
  const close = (): void => void opened.chunks.return();
  try {
    const raw = await peek(reported(opened.chunks, opened.total, job));
    const { head, chunks } = startsWith(raw.head, GZIP_MAGIC) ? await peek(inflated(raw.chunks, job)) : raw;
    return { head, chunks: paced(chunks, job), isUtf8, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Gives a text file's bytes as UTF-8. */
export const textBytesOf = ({ chunks, isUtf8 }: Input): Chunks => utf8Chunks({ chunks, isUtf8 });

/** Gives the start of a text well enough to find ASCII in it, in any encoding, and without a byte order mark. */
export function sketchOf(head: Uint8Array): string {
  return String.fromCharCode(...head.filter((byte) => byte > 0 && byte < 0x80)).trimStart();
}

/** Any XML is taken for FCD, and any other text for CSV. Their readers say if it is not. */
export function formatOf(head: Uint8Array): RecordingFormat {
  if (head.length && startsWith(head, MCAP_MAGIC.slice(0, head.length))) return 'mcap';
  const isUtf16 = head[0] === 0xff && head[1] === 0xfe && head[5] === 0;
  if (!isUtf16 && head[3] < TAB && OSI_TAGS.includes(head[4]) && !(head[1] === 0 && head[2] && head[5] === 0))
    return 'osi';
  return sketchOf(head).startsWith('<') ? 'fcd' : 'csv';
}
