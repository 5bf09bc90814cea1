// Turns every kind of source into chunks of bytes.
import { invalidArgument } from './arguments.ts';
import { LanewayError, messageOf } from './errors.ts';
import { throwIfAborted } from './portable.ts';
import type { MapSource } from './types.ts';
import { nodeFiles } from './wasm-module.ts';

/** A chunk never changes once it has been given out. */
export type Chunks = AsyncGenerator<Uint8Array, void>;
/** `isUtf8` overrides what the XML declares. */
export type OpenSource = { chunks: Chunks; total?: number; isUtf8?: boolean };

const CHUNK_BYTES = 1 << 19;

async function* slices(bytes: Uint8Array): Chunks {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

// By tag, since instanceof fails for values from another realm, such as a frame.
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return tagOf(value).endsWith('ArrayBuffer') ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** An abort ends a read that is waiting. Any stream but a blob's may reuse its buffer, so its chunks are copied. */
async function* streamChunks(stream: ReadableStream<unknown>, signal?: AbortSignal, isBlob?: boolean): Chunks {
  if (stream.locked) throw new LanewayError('read-failed', 'The source has been read already.');
  const reader = stream.getReader();
  const cancel = (): void => void reader.cancel().catch((): void => {});
  signal?.addEventListener('abort', cancel);
  try {
    for (;;) {
      throwIfAborted(signal);
      const { done, value } = await reader.read();
      throwIfAborted(signal);
      if (done) return;
      const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : asBytes(value);
      if (!bytes) throw invalidArgument("A stream's chunks", 'bytes', value);
      yield* slices(isBlob ? bytes : bytes.slice());
    }
  } catch (cause) {
    throwIfAborted(signal);
    throw cause instanceof LanewayError
      ? cause
      : new LanewayError('read-failed', `The map could not be read: ${messageOf(cause)}`, { cause });
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}

function openResponse(response: Response, signal?: AbortSignal): OpenSource {
  if (!response.ok) {
    void response.body?.cancel().catch((): void => {});
    throw new LanewayError(
      'fetch-failed',
      `${response.url || 'The server'} answered ${`${response.status} ${response.statusText}`.trim()}.`,
    );
  }
  // With a content encoding, the length is not that of the bytes we get.
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  return {
    chunks: response.body ? streamChunks(response.body, signal) : slices(new Uint8Array()),
    total: total || undefined,
  };
}

export async function fetchMap(url: URL, signal?: AbortSignal): Promise<Response> {
  try {
    return await fetch(url, { signal });
  } catch (cause) {
    throwIfAborted(signal);
    const hint =
      globalThis.location && globalThis.location.origin !== url.origin
        ? ' The server may be down, or not allow other sites to read it (CORS).'
        : '';
    throw new LanewayError(
      'fetch-failed',
      `${url.href.slice(0, 200)} could not be fetched (${messageOf(cause)}).${hint}`,
      { cause },
    );
  }
}

async function* fileChunks(files: typeof import('node:fs'), url: URL): Chunks {
  try {
    yield* files.createReadStream(url, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Uint8Array>;
  } catch (cause) {
    throw new LanewayError('read-failed', `The map could not be read: ${messageOf(cause)}`, { cause });
  }
}

async function openUrl(url: URL, signal?: AbortSignal): Promise<OpenSource> {
  const files = url.protocol === 'file:' ? nodeFiles() : undefined;
  if (!files) return openResponse(await fetchMap(url, signal), signal);
  const stats = await files.promises.stat(url).catch((): undefined => undefined);
  return { chunks: fileChunks(files, url), total: stats?.size };
}

function openText(text: string): OpenSource {
  const start = text.trimStart();
  if (start && !start.startsWith('<') && !start.startsWith('version https://git-lfs')) {
    throw new LanewayError(
      'not-xml',
      `A string is read as XML text, and ${JSON.stringify(start.slice(0, 60))} is none. To load from an address or a path, pass a URL object.`,
    );
  }
  const bytes = new TextEncoder().encode(text);
  return { chunks: slices(bytes), total: bytes.length, isUtf8: true };
}

export async function openSource(source: MapSource, signal?: AbortSignal): Promise<OpenSource> {
  if (typeof source === 'string') return openText(source);
  const bytes = asBytes(source);
  if (bytes) return { chunks: slices(bytes), total: bytes.length };
  switch (tagOf(source)) {
    case 'Blob':
    case 'File':
      return { chunks: streamChunks((source as Blob).stream(), signal, true), total: (source as Blob).size };
    case 'Response':
      return openResponse(source as Response, signal);
    case 'ReadableStream':
      return { chunks: streamChunks(source as ReadableStream<unknown>, signal) };
    case 'URL':
      return openUrl(source as URL, signal);
    default:
      throw invalidArgument('The source', 'bytes, a Blob, a Response, a stream, a URL or XML text', source);
  }
}
