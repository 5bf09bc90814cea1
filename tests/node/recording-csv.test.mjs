import { gzipSync } from 'node:zlib';
import { listTraceVehicles, readTrace } from 'laneway/geo';
import { detectRecording, readRecording } from 'laneway/recording';
import { describe, expect, test } from 'vitest';
import { trickle } from '../support/maps.mjs';
import { codesOf, rounded } from '../support/recordings.mjs';

const lines = (...rows) => `${rows.join('\n')}\n`;
const repeat = (count, row) => Array.from({ length: count }, (_, i) => row(i));
const actorsOf = async (source, time, options) => rounded((await readRecording(source, options)).actorsAt(time));
const idsAt = (recording, time) => recording.actorsAt(time).map(({ id }) => id);

const PLAIN = lines(
  'time,id,type,x,y,z,heading,speed,length,width,height',
  '10,7,van,0,0,1,0,10,5,2,2.5',
  '10,Zoë,person,3,4,1,1.5708,1,0.5,0.6,1.7',
  '12,7,van,20,0,3,0.2,12,5,2,2.5',
  '12,Zoë,person,3,6,1,1.5708,1,0.5,0.6,1.7',
);
const HALFWAY = [
  { id: 7, kind: 'car', variant: 'van', x: 10, y: 0, z: 2, heading: 0.1, speed: 11, length: 5, width: 2, height: 2.5 },
  { id: 'Zoë', kind: 'pedestrian', x: 3, y: 5, z: 1, heading: 1.5708, speed: 1, length: 0.5, width: 0.6, height: 1.7 },
];

describe('a plain table', () => {
  test('is interpolated, and counts from its first frame', async () => {
    const recording = await readRecording(PLAIN);
    expect(recording).toMatchObject({ format: 'csv', layout: 'columns', duration: 2, startTime: 10, warnings: [] });
    expect(rounded(recording.actorsAt(1))).toEqual(HALFWAY);
    expect(recording.objects[0]).toMatchObject({ id: 7, name: '7', category: 'van', first: 0, last: 2 });
    expect([-5, 99, Infinity].map((time) => recording.actorAt(7, time).x)).toEqual([0, 20, 20]);
    expect(recording.actorAt(8, 1)).toBeUndefined();
    expect(() => recording.actorsAt(NaN)).toThrow('time must be a finite number');
  });

  const rows = PLAIN.trimEnd().split('\n');
  test.each(
    Object.entries({
      'semicolons and decimal commas': PLAIN.replaceAll(',', ';').replaceAll('.', ','),
      'tabs and carriage returns': PLAIN.replaceAll(',', '\t').replaceAll('\n', '\r'),
      spaces: PLAIN.replaceAll(',', '  '),
      'quotes, and no last line end': PLAIN.replaceAll(/[^,\n]+/g, '"$&"').trimEnd(),
      'a title, comments and a repeated header': lines(
        'Run 3',
        '',
        ...rows.slice(0, 3),
        '# note',
        rows[0],
        ...rows.slice(3),
      ),
      'rows in any order': lines(rows[0], rows[3], rows[1], rows[4], rows[2]),
      'UTF-16': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le'),
      'Latin-1': Buffer.from(PLAIN, 'latin1'),
      gzip: gzipSync(PLAIN),
      'a stream of single bytes': trickle(Buffer.from(`\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`), 1),
      dates: PLAIN.replaceAll(/^1(\d)/gm, '2024-05-01T10:00:0$1Z'),
      'a clock that passes midnight': PLAIN.replaceAll(/^10/gm, '23:59:59').replaceAll(/^12/gm, '00:00:01'),
      'milliseconds since 1970': PLAIN.replaceAll(/^1(\d)/gm, '171455760$1000'),
    }),
  )('gives the same with %s', async (_, source) => expect(await actorsOf(source, 1)).toEqual(HALFWAY));

  test('takes units from its titles, or from a row of them', async () => {
    const body = ['0,1,100,1000,90,36', '2000,1,100,3000,90,36'];
    for (const head of [
      ['timestamp_ms,track_id,x (cm),y [cm],yaw_deg,speed_kmh'],
      ['time,vehicle,x,y,yaw,speed', 'ms,-,cm,cm,deg,km/h'],
    ])
      expect(await actorsOf(lines(...head, ...body), 1)).toMatchObject([{ x: 1, y: 20, heading: 1.5708, speed: 10 }]);
  });

  test('takes the columns that the user names, and a shift', async () => {
    const text = lines('tick,who,E,N,dir,x', '0,a,1,2,90,99', '10,a,1,4,90,99');
    const columns = { frame: 'tick', id: 'who', x: 'E', y: 'n', heading: 'dir (deg)' };
    expect(await actorsOf(text, 1, { columns, frameRate: 5, shift: { x: 10, y: 20 } })).toEqual([
      { id: 'a', kind: 'car', x: 11, y: 23, heading: 1.5708, speed: 1, length: 4.5, width: 1.85, height: 1.48 },
    ]);
    await expect(readRecording(text, { columns })).rejects.toThrow('"tick" counts frames');
    await expect(readRecording(text, { columns: { ...columns, z: 'up' } })).rejects.toThrow('columns.z must be');
  });

  test('finds the headings and speeds that it lacks, and holds a heading at rest', async () => {
    const recording = await readRecording(lines('t,id,x,y', ...[0, 0, 0, 2, 4, 4, 4].map((y, t) => `${t},1,5,${y}`)));
    const motion = [0, 3, 6].map((time) => rounded(recording.actorAt(1, time)));
    expect(motion).toMatchObject([0, 2, 0].map((speed) => ({ speed, heading: 1.5708 })));
  });

  test.each([
    ['radians', 1, 1, []],
    ['degrees', 57.296, 1, []],
    ['small degrees', 2, 0.0349, ['assumed']],
    ['bearings', 32.704, 1, ['assumed']],
  ])('reads bare headings as %s', async (_, value, heading, codes) => {
    const row = (t) => `${t},1,${10 * t * Math.cos(heading)},${10 * t * Math.sin(heading)},${value}`;
    const recording = await readRecording(lines('t,id,x,y,heading', ...repeat(4, row)));
    expect([rounded(recording.actorAt(1, 1).heading), codesOf(recording)]).toEqual([heading, codes]);
  });

  test('turns the short way round, and knows reversing', async () => {
    const text = lines('t,id,x,y,yaw_rad,vx,vy', '0,1,0,0,3,2,0', '1,1,2,0,-3,2,0');
    expect(await actorsOf(text, 0.75)).toMatchObject([{ heading: -3.0708, speed: -2 }]);
  });

  test('leaves out an object while it is gone, but not between samples of its own', async () => {
    const often = repeat(11, (t) => `${t},often,${t},0`);
    const gone = [0, 1, 2, 8, 9].map((t) => `${t},gone,${t},5`);
    const recording = await readRecording(lines('t,id,x,y', ...often, ...gone, '0,rare,0,9', '10,rare,10,9'));
    expect([2, 2.5, 5, 8, 9.5].map((time) => idsAt(recording, time).join())).toEqual([
      'often,gone,rare',
      'often,rare',
      'often,rare',
      'often,gone,rare',
      'often,rare',
    ]);
  });

  test('follows sizes that change, and takes no row numbers for ids', async () => {
    const recording = await readRecording(
      lines('id,t,x,y,length', ...repeat(4, (t) => `${t},${t},${t},0,${4 + t / 4}`)),
    );
    expect([recording.objects.length, recording.actorsAt(2)[0].length]).toEqual([1, 4.5]);
  });

  test('says what it leaves out', async () => {
    const recording = await readRecording(
      lines('t,id,x,y', '0,1,0,0', '1,1,,', '2,1,1,0', '2,1,2,0', ',1,3,0', '3,,4,0'),
    );
    expect(recording.warnings.map(({ line }) => line)).toEqual([3, 6, 7, undefined]);
    expect(recording.actorAt(1, 2).x).toBe(2);
  });

  test.each([
    ['t,id,x,y\n0,1,0,0\n1,1,abc,0\n', 'invalid-recording', 'Line 3: "abc" is no number, which "x" must be.'],
    ['t,id,x,y\n0,1,0,5,0,5\n', 'ambiguous-recording', 'Line 2: The row has more cells'],
    ['t,id,x,y\n0,"1,0,0\n1,1,0,0\n', 'invalid-recording', 'Line 2: A quote is opened'],
    ['t,id,x (px),y (px)\n0,1,0,0\n', 'invalid-recording', 'no unit of length'],
    ['id,x,y\n1,0,0\n', 'ambiguous-recording', 'No column has the time'],
    ['t,x,y\n0,0,0\n0,50,0\n1,1,0\n1,51,0\n', 'ambiguous-recording', 'several places at once'],
    ['t,id,x,x,y\n0,1,0,9,0\n', 'ambiguous-recording', 'both could be x'],
    ['t,id,lat,lon\n0,1,48,11\n', 'invalid-recording', 'Open the file as a trace'],
    ['a,b\n1,2\n', 'ambiguous-recording', 'No header row'],
    ['t,id,x,y\n', 'invalid-recording', 'no moving objects'],
    ['', 'invalid-recording', 'empty'],
    ['drive.csv', 'invalid-recording', 'pass a URL object'],
  ])('%j is refused', (text, code, message) =>
    expect(readRecording(text)).rejects.toMatchObject({ code, message: expect.stringContaining(message) }),
  );

  test('is refused beyond the limit of objects, without being read to its end', async () => {
    let chunks = 0;
    const pull = (stream) => {
      const fresh = repeat(10_000, (i) => `0,${chunks * 10_000 + i},1,1`);
      stream.enqueue(lines(...(chunks++ ? [] : ['t,vehicle,x,y']), ...fresh));
    };
    await expect(readRecording(new ReadableStream({ pull }))).rejects.toMatchObject({ code: 'limit-recording' });
    expect(chunks).toBeLessThan(30);
  });

  test('reports its progress, and can be aborted', async () => {
    const bytes = Buffer.from(lines('t,id,x,y', ...repeat(9000, (t) => `${t},1,${t},0`)));
    const stop = new AbortController();
    const seen = [];
    const onProgress = ({ loaded }) => seen.push(loaded) === 3 && stop.abort(new Error('Enough.'));
    await expect(readRecording(trickle(bytes, 20_000), { signal: stop.signal, onProgress })).rejects.toThrow('Enough.');
    expect(seen).toEqual([20_000, 40_000, 60_000]);
  });
});

const OMEGA = lines(
  'total_nanos,idx,x,y,z,vel_x,vel_y,length,width,height,yaw,type,role,subtype',
  ...repeat(6, (t) => [
    `${t * 1e8},0,${t},0,1.75,10,0,12,2.5,3.5,0,2,0,12`,
    `${t * 1e8},1,30,${t / 10},0,0,1,0.5,0.5,1.8,1.5708,3,-1,-1`,
  ]).flat(),
);

test("omega-prime's table has the centres of boxes, and OSI's types", async () => {
  const [bus, walker] = await actorsOf(OMEGA, 0.25);
  expect(bus).toEqual({
    id: 0,
    kind: 'bus',
    x: 2.5,
    y: 0,
    z: 0,
    heading: 0,
    speed: 10,
    length: 12,
    width: 2.5,
    height: 3.5,
  });
  expect([walker.kind, walker.y, 'z' in walker]).toEqual(['pedestrian', 0.25, false]);
});

describe('esmini', () => {
  test("'s logger has rear axles, and entities that come and go", async () => {
    const titles =
      'Entity_Name [-],Entity_ID [-],Current_Speed [m/s],bb_x [m],bb_y [m],bb_z [m],bb_length [m],bb_width [m],bb_height [m],World_Position_X [m],World_Position_Y [m],World_Position_Z [m],World_Heading_Angle [rad],collision_ids';
    const ego = (y) => `Ego, 0, 10, 1.4, 0.1, 0.75, 5, 2, 1.5, 20, ${y}, 3, 1.5707963, , `;
    const walker = 'Anna, 4, 1, 0, 0, 0.9, 0.6, 0.5, 1.8, 8, 9, 0, 0, 0, ';
    const recording = await readRecording(
      lines(
        'esmini GIT REV: 1',
        'Number of Vehicles: 1',
        `Index [-], TimeStamp [s], ${titles.replaceAll(/[^,]+/g, ' #1 $&')}, `,
        `0, 0.0, ${ego(0)}`,
        `1, 0.1, ${ego(1)}${walker}`,
        `2, 0.2, ${walker}`,
      ),
    );
    expect(rounded(recording.actorsAt(0.1))).toMatchObject([
      { id: 0, kind: 'car', x: 19.9, y: 2.4, z: 3, speed: 10, length: 5 },
      { id: 4, kind: 'pedestrian', x: 8, y: 9, z: 0 },
    ]);
    expect(recording.objects).toMatchObject([
      { name: 'Ego', first: 0, last: 0.1 },
      { name: 'Anna', first: 0.1, last: 0.2 },
    ]);
  });

  test("'s dat2csv has no boxes, which a warning says", async () => {
    const recording = await readRecording(
      lines(
        'Version: 2, OpenDRIVE: maps/a b.xodr, 3DModel: ',
        'time, id, name, x, y, z, h, p, r, speed, wheel_angle, wheel_rot',
        '0.000, 0, Ego, 10.000, 5.000, 0.000, 3.142, 0.000, 0.000, -2.000, 0.000, 0.000',
        '0.000, 1, pedestrian_adult, 1.000, 2.000, 0.000, 0.000, 0.000, 0.000, 1.000, 0.000, 0.000',
      ),
    );
    expect(rounded(recording.actorsAt(0), 2)).toMatchObject([
      { kind: 'car', x: 8.6, y: 5, speed: -2 },
      { kind: 'pedestrian', x: 1, y: 2 },
    ]);
    expect([recording.map.name, codesOf(recording)]).toEqual(['maps/a b.xodr', ['assumed']]);
  });
});

describe('levelX', () => {
  const tracks = lines(
    'recordingId,trackId,frame,trackLifetime,xCenter,yCenter,heading,width,length,xVelocity,yVelocity,lonVelocity,laneletId',
    '3,0,0,0,10,-20,270,1.9,4.6,0,-5,5,1;2',
    '3,0,50,1,10,-25,270,1.9,4.6,0,-5,5,2',
    '3,1,0,0,5,-5,3,0,0,4,0.2096,4,',
    '3,1,50,1,9,-5,3,0,0,4,0.2096,4,',
  );
  const tracksMeta = lines(
    'recordingId,trackId,initialFrame,finalFrame,class',
    '3,0,0,50,truck_bus',
    '3,1,0,50,bicycle',
  );
  const recordingMeta = lines(
    'recordingId,frameRate,latLocation,lonLocation,xUtmOrigin,yUtmOrigin',
    '3,50,50.78,6.07,293487.1,5629711.5',
  );

  test('takes the rate, the classes and the origin from its meta files', async () => {
    const recording = await readRecording(tracks, { meta: [recordingMeta, new Blob([tracksMeta])] });
    expect(recording).toMatchObject({ layout: 'levelX', duration: 1, warnings: [] });
    expect(rounded(recording.actorsAt(0.5))).toMatchObject([
      { id: 0, kind: 'truck', x: 10, y: -22.5, heading: -1.5708, speed: 5, length: 4.6, width: 1.9 },
      { id: 1, kind: 'cyclist', x: 7, heading: 0.0524, length: 1.8 },
    ]);
    expect(recording.map).toMatchObject({
      georeference: '+proj=utm +zone=32 +datum=WGS84 +units=m',
      offset: { x: 293_487.1, y: 5_629_711.5 },
    });
    const shifted = await readRecording(tracks, { meta: [recordingMeta], shift: { x: 87.1, y: 11.5 } });
    expect(rounded(shifted.map.offset)).toMatchObject({ x: 293_400, y: 5_629_700 });
  });

  test('says what it assumes without them, and refuses those of another recording', async () => {
    const recording = await readRecording(tracks);
    expect([recording.duration, codesOf(recording)]).toEqual([2, ['assumed', 'assumed']]);
    await expect(readRecording(tracks, { meta: [recordingMeta.replace('3,50', '4,50')] })).rejects.toThrow(
      'recording 4',
    );
    await expect(readRecording(tracksMeta)).rejects.toThrow('This is a meta file');
  });

  test("highD has an image's corners and axes", async () => {
    const text = lines(
      'frame,id,x,y,width,height,xVelocity,yVelocity,laneId',
      '1,1,100,20,4,2,30,3,5',
      '1,2,200,8,16,2.5,0,0,2',
    );
    const meta = [lines('id,width,height,initialFrame,class,drivingDirection', '1,4,2,1,Car,2', '2,16,2.5,1,Truck,1')];
    expect(await actorsOf(text, 0, { meta })).toEqual([
      { id: 1, kind: 'car', x: 102, y: -21, heading: -0.0997, speed: 30.1496, length: 4, width: 2, height: 1.48 },
      {
        id: 2,
        kind: 'truck',
        x: 208,
        y: -9.25,
        heading: rounded(Math.PI),
        speed: 0,
        length: 16,
        width: 2.5,
        height: 3.4,
      },
    ]);
  });
});

describe('a recording and a trace', () => {
  test.each([
    [PLAIN, 'csv'],
    [OMEGA, 'csv'],
    [gzipSync('<?xml version="1.0"?><!-- SUMO --><fcd-export>'), 'fcd'],
    ['time,x,y\n0,0,0\n1,5,0\n', null],
    ['time,id,x,y\n0,a,0,0\n1,a,5,0\n', null],
    ['id,time,x,y\n1,0,0,0\n2,1,5,0\n3,2,9,0\n', null],
    ['time,id,lat,lon\n0,a,48,11\n0,b,48,12\n', null],
    ['<gpx/>', null],
    ['<OpenDRIVE/>', null],
    [new Uint8Array(), null],
  ])('are told apart (%#)', async (source, format) => expect(await detectRecording(source)).toBe(format));

  test("readTrace knows the objects and the clock of omega-prime's table", () => {
    expect(() => readTrace(OMEGA)).toThrow('The file has 2 vehicles');
    expect(listTraceVehicles(OMEGA)).toEqual(['0', '1']);
    expect(rounded(readTrace(OMEGA, { vehicle: 0 }).points[5])).toMatchObject({ x: 5, time: 0.5 });
  });

  test.each([2, 3, 12])(
    'readTrace refuses %i objects in turn, though it knows neither their ids nor their clock',
    (count) => {
      const rows = repeat(20, (t) => repeat(count, (k) => `${t},${k},${25 * k + 0.5 * t},${4 * (k % 2)}`)).flat();
      expect(() => readTrace(lines('when,which,x,y', ...rows))).toThrow('takes turns between places');
    },
  );

  test('readTrace still takes laps and shuttles without a clock', () => {
    const laps = repeat(
      60,
      (i) => `${100 * Math.cos((i * Math.PI) / 5) + i / 20},${100 * Math.sin((i * Math.PI) / 5)}`,
    );
    const shuttle = repeat(60, (i) => `${20 * Math.abs((i % 8) - 4)},${(i % 3) / 2}`);
    for (const rows of [laps, shuttle]) expect(readTrace(lines('x,y', ...rows)).points).toHaveLength(60);
  });
});
