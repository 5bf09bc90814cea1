// Writes recordings as other tools would. The field numbers are from ASAM's definitions, not from Laneway's source.
import { McapWriter, TempBuffer } from '@mcap/core';
import lz4 from 'lz4js';
import { PbfWriter } from 'pbf';

/** A message is a list of [field, value]. A number is a double, a bigint a whole number, and a list a message. */
function writeFields(fields, out) {
  for (const [field, value] of fields) {
    if (Array.isArray(value)) out.writeMessage(field, writeFields, value);
    else if (typeof value === 'number') out.writeDoubleField(field, value);
    else if (typeof value === 'string') out.writeStringField(field, value);
    else if (typeof value === 'bigint') {
      out.writeTag(field, 0);
      const groups = value.toString(2).match(/.{1,7}(?=(.{7})*$)/g);
      out.realloc(groups.length);
      for (let i = groups.length - 1; i >= 0; i--) out.buf[out.pos++] = Number.parseInt(groups[i], 2) | (i ? 0x80 : 0);
    }
  }
}

export function encode(fields) {
  const out = new PbfWriter();
  writeFields(fields, out);
  return out.finish();
}

const numbered = (values) => values?.map((value, index) => [index + 1, value]);
const identifier = (id) => (id === undefined ? id : [[1, BigInt(id)]]);
const timestamp = (time) => numbered([BigInt(Math.floor(time)), BigInt(Math.round((time % 1) * 1e9))]);
const source = (given) => given && [[2, given[0]], ...given.slice(1).map((text) => [3, text])];

export function movingObject({ id, at, size = [4, 2, 1.5], yaw = 0, velocity, type = 2, vehicle = 4, lights, from }) {
  const base = numbered([numbered(size), numbered(at), numbered([0, 0, yaw]), numbered(velocity)]);
  const states = lights && Object.entries(lights).map(([field, value]) => [Number(field), BigInt(value)]);
  const classification = numbered([BigInt(vehicle), states]);
  return [5, [...numbered([identifier(id), base, BigInt(type)]), [6, classification], [10, source(from)]]];
}

export function lamp({ id, at, color, mode, from }) {
  const classification = numbered([BigInt(color), 2n, BigInt(mode)]);
  return [7, [...numbered([identifier(id), [[2, numbered(at)]], classification]), [5, source(from)]]];
}

const VERSION = numbered([3n, 7n, 0n]);

export const groundTruth = (time, fields, host) => [
  ...numbered([VERSION, timestamp(time), identifier(host)]),
  ...fields,
];

/** The sensor has the id 1, which a reader must not take for the host's. */
export function sensorView(time, fields, host) {
  const mounting = [[1, numbered([1, 0, 1])]];
  const head = numbered([VERSION, timestamp(time), identifier(1), mounting]);
  return [...head, [7, groundTruth(time, fields)], [8, identifier(host)]];
}

export function osiTrace(messages) {
  return Buffer.concat(
    messages.map(encode).flatMap((bytes) => [new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]),
  );
}

/** Node has no zstd, so this frame has blocks that are stored as they are. */
function storedZstd(bytes) {
  const parts = [Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x38)];
  for (let at = 0; at < bytes.length; at += 300) {
    const block = bytes.subarray(at, at + 300);
    const header = (block.length << 3) | Number(at + 300 >= bytes.length);
    parts.push(Uint8Array.of(header & 0xff, header >> 8, 0), block);
  }
  return Buffer.concat(parts);
}

/** Each channel is `{ topic, schema, messages }`. */
export async function mcapFile(channels, { compression, attachment, ...options } = {}) {
  const writable = new TempBuffer();
  const pack =
    { zstd: storedZstd, lz4: (bytes) => Uint8Array.from(lz4.compress(bytes)) }[compression] ?? ((bytes) => bytes);
  const compressChunk = compression && ((bytes) => ({ compression, compressedData: pack(bytes) }));
  const writer = new McapWriter({ writable, compressChunk, ...options });
  await writer.start({ profile: '', library: 'test' });
  for (const { topic, schema, messages } of channels) {
    const schemaId = await writer.registerSchema({ name: schema, encoding: 'protobuf', data: new Uint8Array() });
    const channelId = await writer.registerChannel({
      schemaId,
      topic,
      messageEncoding: 'protobuf',
      metadata: new Map(),
    });
    for (const [sequence, message] of messages.entries()) {
      const time = BigInt(sequence) * 500_000_000n;
      await writer.addMessage({ channelId, sequence, logTime: time, publishTime: time, data: encode(message) });
    }
  }
  if (attachment) await writer.addAttachment({ logTime: 0n, createTime: 0n, mediaType: 'text/xml', ...attachment });
  await writer.end();
  return Buffer.from(writable.get());
}

/** Rounds all numbers, so that values can be compared as a whole. */
export const rounded = (value, digits = 4) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(digits)) : each)));

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code.replace('recording-', ''));
