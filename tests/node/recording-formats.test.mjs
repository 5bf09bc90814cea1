import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { readTrace } from 'laneway/geo';
import { detectRecording, readRecording } from 'laneway/recording';
import { describe, expect, test } from 'vitest';
import { document, open, road, trickle } from '../support/maps.mjs';
import {
  codesOf,
  groundTruth,
  lamp,
  mcapFile,
  movingObject,
  osiTrace,
  rounded,
  sensorView,
} from '../support/recordings.mjs';

const repeat = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const fcd = (...steps) =>
  `<?xml version="1.0"?>\n<fcd-export>\n${steps.map((step, time) => `<timestep time="${time}">\n${step}\n</timestep>\n`).join('')}</fcd-export>\n`;

describe("SUMO's FCD", () => {
  test('has fronts and bearings', async () => {
    const step = (y) => `<vehicle id="v" x="10" y="${y}" angle="0" type="DEFAULT_VEHTYPE" speed="4" signals="10"/>`;
    const lights = { brakeLights: 'on', indicatorLeft: 'flashing' };
    expect(rounded((await readRecording(`\n ${fcd(step(20), step(24))}`)).actorsAt(0.5))).toEqual([
      { id: 'v', kind: 'car', x: 10, y: 19.5, heading: 1.5708, speed: 4, length: 5, width: 1.8, height: 1.5, lights },
    ]);
  });

  test("takes types and the offset from SUMO's other files, and leaves passengers out", async () => {
    const text = fcd(`<vehicle id="1" x="120" y="50" z="3" slope="5.739" angle="90" type="long" speed="0"/>
      <person id="rider" x="120" y="50" angle="90" speed="0"/><person id="1" x="100" y="60" angle="180" speed="1"/>`);
    const meta = [
      '<routes><vType id="long" vClass="bus" length="18"/></routes>',
      '<net><location netOffset="100,50"/></net>',
    ];
    const recording = await readRecording(text, { meta });
    expect(rounded(recording.actorsAt(0), 2)).toMatchObject([
      { id: 1, kind: 'bus', x: 11, y: 0, z: 2.1, length: 18, width: 2.5 },
      { id: 'person:1', kind: 'pedestrian', x: 0, y: 10.11 },
    ]);
    expect([codesOf(recording), codesOf(await readRecording(text))]).toEqual([[], ['assumed']]);
  });

  test('is read as CSV too', async () => {
    const text = 'timestep_time;vehicle_angle;vehicle_id;vehicle_x;vehicle_y\n0:00:00;;;;\n1:00:00:02;90;a;10;3\n';
    expect(rounded((await readRecording(text)).actorsAt(86_402))).toMatchObject([
      { id: 'a', x: 7.5, y: 3, heading: 0 },
    ]);
  });

  test.each([
    [fcd(...repeat(4, (i) => `<vehicle id="a" x="8.40${i}" y="49" angle="90" speed="10"/>`)), '--fcd-output.geo'],
    [fcd('<vehicle id="a" x="east" y="1"/>'), '"east" is no number'],
    [fcd('<vehicle id=a/>'), 'Line 4: The FCD is malformed'],
    ['<OpenDRIVE/>', 'its root element is <OpenDRIVE>'],
  ])('is refused with its cause (%#)', (text, message) => expect(readRecording(text)).rejects.toThrow(message));
});

const HUGE_ID = 2n ** 63n + 1n;
const truck = (time) =>
  movingObject({
    id: 5,
    at: [10 * time, 2, 3],
    size: [10, 2.5, 4],
    yaw: Math.PI,
    velocity: [10, 0, 0],
    vehicle: 7,
    lights: { 1: 3, 4: 3, 6: 3, 7: 2 },
    from: ['net.asam.openscenario', 'Vehicle', 'Ego'],
  });
const walker = movingObject({ id: HUGE_ID, at: [1, 1, 0.9], size: [0.5, 0.5, 1.8], type: 3 });
const SCENE = [[], [truck(1), walker], [truck(2)], [truck(3), walker]];
const MAP_FIELDS = [
  [14, '+proj=utm +zone=32'],
  [15, 'town.xodr'],
];

function expectScene(recording) {
  const lights = { lowBeam: 'on', indicatorLeft: 'flashing', reversingLights: 'on' };
  expect(rounded(recording.actorsAt(1.5))).toEqual([
    {
      id: 5,
      kind: 'truck',
      x: 15,
      y: 2,
      z: 1,
      heading: rounded(Math.PI),
      speed: -10,
      length: 10,
      width: 2.5,
      height: 4,
      lights,
    },
  ]);
  expect(recording.objects).toMatchObject([
    { id: 5, name: 'Ego', category: 'heavyTruck', first: 1 },
    { id: String(HUGE_ID), kind: 'pedestrian', first: 1, last: 3 },
  ]);
  expect(recording).toMatchObject({ duration: 3, startTime: 100, host: 5 });
}

const sceneAs = (wrap) => SCENE.map((fields, time) => wrap(100 + time, time ? fields : MAP_FIELDS, 5));

describe('an OSI trace', () => {
  test.each([
    ['GroundTruth', groundTruth],
    ['SensorView', sensorView],
  ])('of %s is known by its content', async (layout, wrap) => {
    const recording = await readRecording(trickle(osiTrace(sceneAs(wrap)), 7));
    expectScene(recording);
    const map = { name: 'town.xodr', georeference: '+proj=utm +zone=32' };
    expect(recording).toMatchObject({ format: 'osi', layout, warnings: [], map });
  });

  test('has lamps, which make lights, and those are found on the map by their ids or places', async () => {
    const head = (first, x, lit, from) =>
      [2, 3, 4].map((color) =>
        lamp({ id: first + color, at: [x, -5, 5 - 0.3 * color], color, mode: lit.includes(color) ? 3 : 2, from }),
      );
    const frame = (time, a, b) =>
      groundTruth(time, [
        walker,
        ...head(10, 50, a),
        ...head(20, 50.9, b),
        ...head(30, 0, a, ['net.asam.opendrive', 'named']),
      ]);
    const recording = await readRecording(osiTrace([frame(0, [2], [4]), frame(1, [2, 3], [3]), frame(2, [], [2])]));
    expect([0.9, 1, 2].map((time) => recording.signalsAt(time))).toEqual([
      { 'osi:12': 'red', 'osi:22': 'green', named: 'red' },
      { 'osi:12': 'redYellow', 'osi:22': 'yellow', named: 'redYellow' },
      { 'osi:12': 'off', 'osi:22': 'red', named: 'off' },
    ]);
    const signal = (id, s) =>
      `<signal id="${id}" s="${s}" t="-5" zOffset="4" dynamic="yes" type="1000001" orientation="+"/>`;
    const map = await open(document(road({ inner: `<signals>${signal('near', 51)}${signal('named', 90)}</signals>` })));
    expect(recording.signalsAt(0, map)).toEqual({ near: 'green', named: 'red' });
  });

  test('steps over a damaged message, and stops at a damaged length', async () => {
    const [first, second] = [1, 2].map((time) => osiTrace([groundTruth(time, [truck(time)])]));
    const stepped = await readRecording(Buffer.concat([first, Buffer.of(2, 0, 0, 0, 0x2a, 0x7f), second]));
    const stopped = await readRecording(Buffer.concat([first, Buffer.of(255, 255, 255, 255), second]));
    expect([stepped, stopped].map((each) => [each.duration, codesOf(each)])).toEqual([
      [1, ['damaged']],
      [0, ['damaged']],
    ]);
  });

  test('of another kind of message is refused', () =>
    expect(readRecording(osiTrace([groundTruth(1, [[5, [[1, 7n]]]])]))).rejects.toThrow(
      'no OSI GroundTruth or SensorView',
    ));
});

describe('MCAP', () => {
  const truth = { topic: 'truth', schema: 'osi3.GroundTruth', messages: sceneAs(groundTruth) };
  const view = { topic: 'view', schema: 'osi3.SensorView', messages: [sensorView(7, [walker])] };
  const mapText = document(road());

  test.each([{ useChunks: false }, { chunkSize: 200 }, { compression: 'zstd' }, { compression: 'lz4' }])(
    'is read with %j, and gives its map',
    async (options) => {
      const messages = [
        [
          [1, 'inner.xodr'],
          [2, mapText],
        ],
      ];
      const file = await mcapFile(
        [truth, { topic: '/ground_truth_map', schema: 'osi3.MapAsamOpenDrive', messages }],
        options,
      );
      const recording = await readRecording(file);
      expectScene(recording);
      expect(recording).toMatchObject({ format: 'mcap', warnings: [], map: { name: 'inner.xodr', text: mapText } });
    },
  );

  test('plays the first topic with objects, or the one that is named', async () => {
    const empty = { ...truth, topic: 'empty', messages: [groundTruth(0, [])] };
    const file = await mcapFile([empty, truth, view], { attachment: { name: 'a.xodr', data: Buffer.from(mapText) } });
    const recording = await readRecording(file);
    expectScene(recording);
    expect(recording.warnings[0].message).toBe('The topic "truth" is played, and not "empty", "view".');
    expect(await readRecording(file, { topic: 'view' })).toMatchObject({
      startTime: 7,
      warnings: [],
      map: { text: mapText },
    });
    await expect(readRecording(file, { topic: 'other' })).rejects.toThrow('("empty", "truth", "view")');
  });

  test("takes the log's times for messages that have none", async () => {
    const file = await mcapFile([{ ...truth, messages: [[truck(0)], [truck(1)]] }]);
    expect((await readRecording(file)).duration).toBe(0.5);
  });

  test('is refused without OSI, or in an unknown compression', async () => {
    await expect(readRecording(await mcapFile([{ ...truth, schema: 'osi3.SensorData' }]))).rejects.toThrow(
      '"osi3.SensorData"',
    );
    await expect(readRecording(await mcapFile([truth], { compression: 'bz2' }))).rejects.toThrow('"bz2"');
  });
});

const FRAMES = 40;
const drive = repeat(FRAMES, (time) => groundTruth(time, [movingObject({ id: 1, at: [100 + time, 12.25, 1] })]));
const channel = { topic: 'a', schema: 'osi3.GroundTruth', messages: drive };
const CSV = `t,id,x,y\n${repeat(FRAMES, (time) => `${time},1,${100 + time},12.25\n`).join('')}`;
const FILES = Object.entries({
  csv: Buffer.from(CSV),
  gzip: gzipSync(CSV, { level: 0 }),
  fcd: Buffer.from(fcd(...repeat(FRAMES, (time) => `<vehicle id="1" x="${102.5 + time}" y="12.25" angle="90"/>`))),
  osi: osiTrace(drive),
  mcap: await mcapFile([channel]),
  zstd: await mcapFile([channel], { compression: 'zstd' }),
  lz4: await mcapFile([channel], { compression: 'lz4', useMessageIndex: false }),
  chunks: await mcapFile([channel], { chunkSize: 600 }),
});

describe.each(FILES)('a file of %s', (name, bytes) => {
  test('that is cut anywhere plays as far as it goes, with a warning', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: Math.ceil(0.6 * bytes.length), max: bytes.length - 2 }), async (length) => {
        const recording = await readRecording(bytes.subarray(0, length));
        expect(recording.times.length).toBeGreaterThan(FRAMES / 2);
        for (const time of recording.times.slice(0, -1))
          expect(recording.actorsAt(time)).toMatchObject([{ x: 100 + time, y: 12.25 }]);
        for (const actor of recording.actorsAt(Infinity))
          expect(actor).toMatchObject({ x: 100 + recording.duration, y: 12.25 });
        // A cut between two rows or two messages leaves a file that is whole.
        const isWhole =
          name === 'csv'
            ? /\.25\n?$/.test(CSV.slice(0, length))
            : name === 'osi' && osiTrace(drive.slice(0, recording.times.length)).length === length;
        expect(codesOf(recording)).toEqual(isWhole ? [] : ['cut-short']);
      }),
      { seed: 1, numRuns: 80 },
    ));

  test('that is damaged gives finite actors, or one of our errors', () => {
    const changes = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 });
    return fc.assert(
      fc.asyncProperty(changes, fc.option(fc.nat(bytes.length)), async (pairs, length) => {
        const damaged = Buffer.from(bytes);
        for (const [at, value] of pairs) damaged[at] = value;
        const result = await readRecording(damaged.subarray(0, length ?? bytes.length)).catch((error) => error);
        if (result instanceof Error) {
          expect(result.code).toMatch(/-recording$|^corrupt-gzip$|-encoding$/);
          return;
        }
        const actors = [0, 0.37, 1].flatMap((share) => result.actorsAt(share * result.duration));
        expect(
          actors.flatMap(Object.values).filter((value) => typeof value === 'number' && !Number.isFinite(value)),
        ).toEqual([]);
      }),
      { seed: 2, numRuns: 200 },
    );
  });
});

const real = new URL('../../../shared/recordings/', import.meta.url);

describe.skipIf(!existsSync(real))('real recordings (needs ../shared)', () => {
  test('all play, without a warning', async () => {
    const names = readdirSync(real, { recursive: true }).filter((name) => /\.(csv|xml|osi|mcap)$/.test(name));
    expect(names.length).toBeGreaterThan(6);
    for (const name of names) {
      const recording = await readRecording(new URL(name, real));
      const [first, last] = [0, recording.duration].map((time) => recording.actorsAt(time));
      expect([name, recording.warnings, await detectRecording(new URL(name, real))]).toEqual([
        name,
        [],
        recording.format,
      ]);
      expect(first.length && last.length && recording.duration).toBeGreaterThan(5);
      expect(last).not.toEqual(first);
    }
  });

  test('pedestrian.osi agrees with example.csv, which is no trace of one vehicle', async () => {
    const [table, trace] = ['example.csv', 'pedestrian.osi'].map((name) => new URL(`omega-prime/${name}`, real));
    const [csv, osi] = [await readRecording(table), await readRecording(trace)];
    expect(csv.objects).toEqual(osi.objects);
    expect(csv.objects.map(({ kind }) => kind)).toEqual(['car', 'pedestrian']);
    for (let time = 0; time < csv.duration; time += 0.07)
      expect(rounded(csv.actorsAt(time))).toEqual(rounded(osi.actorsAt(time)));
    expect(() => readTrace(readFileSync(table))).toThrow('The file has 2 vehicles');
  });

  test("SUMO's cars drive along the lanes of Town01", async () => {
    const map = await open(new URL('../maps/carla/Town01.xodr', real));
    const recording = await readRecording(new URL('sumo/Town01.fcd.xml', real));
    const actors = [10, 30, 50].flatMap((time) => recording.actorsAt(time));
    expect(actors.length).toBeGreaterThan(40);
    expect(actors.filter((actor) => !map.locate(actor))).toEqual([]);
  });

  test('an MCAP file that is cut inside a chunk of zstd keeps the start of it', async () => {
    const bytes = readFileSync(new URL('lichtblick/testBrakeAndIndicatorLights.mcap', real));
    const [whole, cut] = [await readRecording(bytes), await readRecording(bytes.subarray(0, 0.4 * bytes.length))];
    expect([cut.duration > 0 && cut.duration < whole.duration, codesOf(cut)]).toEqual([true, ['cut-short']]);
    expect(cut.actorsAt(cut.duration)).toEqual(whole.actorsAt(cut.duration));
    expect(whole.actorAt(1001, 2.5).lights).toEqual({ brakeLights: 'on', indicatorLeft: 'flashing' });
  });
});
