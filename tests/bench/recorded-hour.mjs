// Usage: node recorded-hour.mjs FORMAT [SECONDS]
// Streams an hour of 200 objects at 25 Hz into the reader as it is made, and prints what that cost, as JSON.
import { McapWriter } from '@mcap/core';
import { readRecording } from 'laneway/recording';
import { encode, groundTruth, movingObject } from '../support/recordings.mjs';

const [format, seconds = '3600'] = process.argv.slice(2);
const [OBJECTS, RATE, SEEKS] = [200, 25, 1000];
/** Each object stays for this many frames, and then a new one takes its place. */
const STAY = 1500;
const FRAMES = Number(seconds) * RATE;
const FRAMES_PER_CHUNK = 25;
/** All ids take three bytes in OSI. */
const FIRST_ID = 1 << 14;

const ageOf = (frame, lane) => (frame + 7 * lane) % STAY;
const idOf = (frame, lane) => FIRST_ID + lane + OBJECTS * Math.floor((frame + 7 * lane) / STAY);
const XS = Array.from({ length: STAY }, (_, age) => (100 + 0.813 * age).toFixed(3));
const lanes = Array.from({ length: OBJECTS }, (_, lane) => lane);

function csvFrame(frame) {
  const rows = lanes.map(
    (lane) =>
      `${frame / RATE},${idOf(frame, lane)},car,${XS[ageOf(frame, lane)]},${lane}.25,1.5,0.01,20.3,4.5,1.8,1.5\n`,
  );
  return Buffer.from((frame ? '' : 'time,id,kind,x,y,z,heading_rad,speed,length,width,height\n') + rows.join(''));
}

function fcdFrame(frame) {
  const rows = lanes.map(
    (lane) =>
      `<vehicle id="v${idOf(frame, lane)}" x="${XS[ageOf(frame, lane)]}" y="${lane}.25" angle="89.00" type="DEFAULT_VEHTYPE" speed="20.30" pos="5.10" lane="1_0" slope="0.00"/>\n`,
  );
  const [before, after] = [frame ? '' : '<fcd-export>\n', frame === FRAMES - 1 ? '</fcd-export>\n' : ''];
  return Buffer.from(`${before}<timestep time="${frame / RATE}">\n${rows.join('')}</timestep>\n${after}`);
}

// One encoded object is copied and patched, since encoding them all would take longer than reading them.
const MODEL = Buffer.from(
  encode([movingObject({ id: FIRST_ID, at: [123.5, 7, 2.25], yaw: 0.01, velocity: [20, 0.2, 0] })]),
);
const ID_AT = MODEL.indexOf(Buffer.of(0x80, 0x80, 0x01));
const X_AT = MODEL.indexOf(Buffer.from(Float64Array.of(123.5).buffer));

function osiMessage(frame) {
  const objects = Buffer.alloc(OBJECTS * MODEL.length, MODEL);
  for (const lane of lanes) {
    const [at, id] = [lane * MODEL.length, idOf(frame, lane)];
    objects.writeUIntLE((id & 0x7f) | ((id << 1) & 0x7f00) | ((id << 2) & 0x7f0000) | 0x8080, at + ID_AT, 3);
    objects.writeDoubleLE(100 + 0.813 * ageOf(frame, lane), at + X_AT);
  }
  return Buffer.concat([encode(groundTruth(frame / RATE, [])), objects]);
}

function osiFrame(frame) {
  const message = osiMessage(frame);
  return Buffer.concat([Buffer.from(Uint32Array.of(message.length).buffer), message]);
}

async function mcapFrames() {
  const written = [];
  let position = 0n;
  const write = async (bytes) => {
    written.push(Buffer.from(bytes));
    position += BigInt(bytes.length);
  };
  const writer = new McapWriter({ writable: { write, position: () => position } });
  await writer.start({ profile: '', library: 'bench' });
  const schemaId = await writer.registerSchema({
    name: 'osi3.GroundTruth',
    encoding: 'protobuf',
    data: new Uint8Array(),
  });
  const channelId = await writer.registerChannel({
    schemaId,
    topic: 'a',
    messageEncoding: 'protobuf',
    metadata: new Map(),
  });
  return async (frame) => {
    await writer.addMessage({ channelId, sequence: frame, logTime: 0n, publishTime: 0n, data: osiMessage(frame) });
    if (frame === FRAMES - 1) await writer.end();
    return Buffer.concat(written.splice(0));
  };
}

const bytesOf = format === 'mcap' ? await mcapFrames() : { csv: csvFrame, fcd: fcdFrame, osi: osiFrame }[format];
let [bytes, making] = [0, 0];

async function* chunks() {
  for (let first = 0; first < FRAMES; first += FRAMES_PER_CHUNK) {
    const start = performance.now();
    const parts = [];
    for (let frame = first; frame < first + FRAMES_PER_CHUNK; frame++) parts.push(await bytesOf(frame));
    const chunk = Buffer.concat(parts);
    bytes += chunk.length;
    making += performance.now() - start;
    yield chunk;
  }
}

const start = performance.now();
const recording = await readRecording(ReadableStream.from(chunks()));
const opened = performance.now();
let actors = 0;
for (let i = 0; i < SEEKS; i++) actors += recording.actorsAt(Math.floor((i * 7919) % FRAMES) / RATE).length;
const sought = performance.now();
if (actors !== SEEKS * OBJECTS || recording.times.length !== FRAMES || recording.warnings.length)
  throw new Error('The recording was misread.');
const peak = process.resourceUsage().maxRSS * 1024;
console.log(
  JSON.stringify({
    'MB in the file': bytes / 1e6,
    'MB of the process, at its peak': peak / 1e6,
    '  against the file': peak / bytes,
    'seconds to open': (opened - start - making) / 1000,
    'µs for all actors at any time': (1000 * (sought - opened)) / SEEKS,
  }),
);
