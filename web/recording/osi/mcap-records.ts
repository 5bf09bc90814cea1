// Streams the records of an MCAP file. It needs no index, so a file that was never closed is read too.
import { McapStreamReader, Opcode, type TypedMcapRecord } from '@mcap/core';
import { LanewayError } from '../../core/errors.ts';
import { invalidRecording, LIMITS, overLimit, type Warnings } from '../faults.ts';
import { type Input, MCAP_MAGIC } from '../input.ts';
import { ByteReader, viewOf } from './byte-reader.ts';
import { type Inflater, loadInflater } from './compression.ts';

/** A record starts with its opcode and its length. */
const PREFIX_BYTES = 9;
/** A chunk has its inflated size at this byte, and the name of its compression at that one. */
const SIZE_AT = 16;
const COMPRESSION_AT = 28;
/** No other kind of record is of use, so the library never sees one. */
const WANTED: readonly number[] = [Opcode.SCHEMA, Opcode.CHANNEL, Opcode.MESSAGE, Opcode.CHUNK, Opcode.ATTACHMENT];
const FOOTER: number = Opcode.FOOTER;
const DATA_END: number = Opcode.DATA_END;
const CHUNK: number = Opcode.CHUNK;
const MESSAGE: number = Opcode.MESSAGE;

type Chunk = { size: number; compression: string; packed: Uint8Array };

/** Gives undefined if even the chunk's header is cut short. */
function chunkIn(body: Uint8Array): Chunk | undefined {
  const view = viewOf(body);
  const nameAt = COMPRESSION_AT + 4;
  const nameEnd = body.length < nameAt ? Infinity : nameAt + view.getUint32(COMPRESSION_AT, true);
  if (nameEnd + 8 > body.length) return undefined;
  return {
    size: Number(view.getBigUint64(SIZE_AT, true)),
    compression: new TextDecoder().decode(body.subarray(nameAt, nameEnd)),
    packed: body.subarray(nameEnd + 8),
  };
}

class Records {
  readonly #inflaters = new Map<string, Inflater>();
  readonly #handlers: Record<string, (packed: Uint8Array, size: bigint) => Uint8Array> = {};
  readonly #reader = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: this.#handlers });

  /** Loads what the chunk needs. */
  async prepare({ compression }: Chunk): Promise<void> {
    if (!compression || this.#inflaters.has(compression)) return;
    const inflate = await loadInflater(compression);
    this.#inflaters.set(compression, inflate);
    this.#handlers[compression] = (packed, bytes): Uint8Array => inflate(packed, Number(bytes));
  }

  *read(...parts: Uint8Array[]): Generator<TypedMcapRecord> {
    for (const part of parts) this.#reader.append(part);
    for (let record = this.#reader.nextRecord(); record; record = this.#reader.nextRecord()) yield record;
    if (parts.length > 1 && this.#reader.bytesRemaining()) throw new RangeError('overrun');
  }

  /** The library reads only whole chunks. But what a chunk holds may as well stand outside one. */
  *salvage({ size, compression, packed }: Chunk): Generator<TypedMcapRecord> {
    yield* this.read(this.#inflaters.get(compression)?.(packed, size, true) ?? packed);
  }
}

/** Hands records to `take`, and returns false if they end in damage. */
function drain(records: Iterable<TypedMcapRecord>, take: (record: TypedMcapRecord) => void): boolean {
  try {
    for (const record of records) take(record);
    return true;
  } catch (error) {
    if (error instanceof LanewayError) throw error;
    return false;
  }
}

/** Calls `take` with each schema, channel, message and attachment, in the file's order. */
export async function readRecords(
  { chunks }: Input,
  warnings: Warnings,
  take: (record: TypedMcapRecord) => void,
): Promise<void> {
  const bytes = new ByteReader(chunks);
  const magic = await bytes.take(MCAP_MAGIC.length);
  if (magic.some((byte, i) => byte !== MCAP_MAGIC[i])) throw invalidRecording('The file is not MCAP.');
  const records = new Records();
  let isInData = true;
  let hasMessages = false;
  // After sound messages, a huge size is more likely damage, and what has been read is worth playing.
  const stopAtHugeSize = (): void => {
    if (!hasMessages) throw overLimit('recordBytes');
    warnings.brokenOff();
  };
  for (;;) {
    const prefix = (await bytes.take(PREFIX_BYTES)).slice();
    if (prefix.length < PREFIX_BYTES) return warnings.cutShort();
    const [opcode] = prefix;
    const length = Number(viewOf(prefix).getBigUint64(1, true));
    if (!opcode) return warnings.brokenOff();
    isInData &&= opcode !== DATA_END;
    if (!isInData || !WANTED.includes(opcode)) {
      if (!(await bytes.pass(length))) return warnings.cutShort();
      if (opcode === FOOTER) return (await bytes.pass(MCAP_MAGIC.length)) ? undefined : warnings.cutShort();
      continue;
    }
    if (length > LIMITS.recordBytes) return stopAtHugeSize();
    const body = await bytes.take(length);
    const chunk = opcode === CHUNK ? chunkIn(body) : undefined;
    if (chunk && chunk.size > LIMITS.recordBytes) return stopAtHugeSize();
    if (chunk) await records.prepare(chunk);
    if (body.length < length) {
      if (chunk) drain(records.salvage(chunk), take);
      return warnings.cutShort();
    }
    if (!drain(records.read(prefix, body), take)) return warnings.brokenOff();
    hasMessages ||= opcode === CHUNK || opcode === MESSAGE;
  }
}
