// What a sign is: its code, its semantics, its name, and the speed on it.
import { describe, expect, test } from 'vitest';
import { document, failureOf, open, road } from '../support/maps.mjs';
import { instances } from '../support/meshes.mjs';
import { codesOf, kmhAt, limit, roadType, signal, signals, toKmh, withSignals } from '../support/signs.mjs';

const read = async (attributes, options) => (await withSignals([signal(attributes)], {}, options)).signals[0];
const semantics = (inner) => `<semantics>${inner}</semantics>`;

test.each([
  ['DEU', '206', '-1', 'stop', 'stop'],
  ['Germany', 'Zeichen 205', 'none', 'giveWay', 'giveWay'],
  ['OpenDRIVE', '301', '', 'priority', 'priorityAtJunction'],
  ['de', '222', '10', 'mandatory', 'keepLeft'],
  ['DE', '283-30', '', 'prohibition', 'noStopping'],
  ['DE', '330.2', '-1', 'information', 'motorwayEnd'],
  ['DE', '138', '10', 'warning', 'cyclists'],
  ['DE', '117', '10', 'warning', 'warning'],
  ['DE', '605', '20', 'marker', 'marker'],
  ['DE', '1012', '-1', 'supplementary', 'supplementary'],
  ['DE', '2061', '', 'other', 'other'],
  ['USA', 'R1', '1', 'stop', 'stop'],
  ['US', 'r1_2', '-1', 'giveWay', 'giveWay'],
  ['US', 'R1-10', '', 'mandatory', 'mandatory'],
  ['', 'R5-1', '', 'noEntry', 'noEntry'],
  ['CHN', '1010200100001914', 'none', 'stop', 'stop'],
  ['OPENDRIVE', '1010200200002010', '-1', 'giveWay', 'giveWay'],
  ['SE', 'b', '2', 'stop', 'stop'],
  ['SWE', 'B1', '-1', 'giveWay', 'giveWay'],
  ['se', 'c.27', '1', 'prohibition', 'noOvertaking'],
  ['FR', '1.000.002', '-1', 'pedestrianLight', 'pedestrianLight'],
  ['CHN;GMY;JPN', '1,000,011', '10', 'trafficLight', 'trafficLight'],
  // One country's code never applies to another.
  ['JP', '206', '-1', 'other', 'other'],
  ['US', '205', '-1', 'other', 'other'],
  ['DE', 'R1-1', '', 'other', 'other'],
  ['OpenDRIVE', 'b', '2', 'other', 'other'],
])('in %s, type %s with subtype "%s" is %s', async (country, type, subtype, kind, meaning) => {
  expect(await read({ country, type, subtype })).toMatchObject({
    kind,
    meaning,
    basis: kind === 'other' ? null : 'code',
  });
});

test("a signal without a country has its road's", async () => {
  const inner = (country) =>
    `<type s="0" type="town" country="${country}"/>${signals(signal({ country: undefined, type: 206 }))}`;
  const map = await open(document(road({ inner: inner('DE') }), road({ id: 2, y: 50, inner: inner('JP') })));
  expect(map.signals.map(({ kind }) => kind)).toEqual(['stop', 'other']);
  expect(map.diagnostics).toMatchObject([{ code: 'unknown-sign', severity: 'info', road: '2' }]);
});

describe('the speed on a sign', () => {
  test.each([
    [{ subtype: 63, value: 36.1111 }, 130],
    [{ subtype: 55, value: 13.89 }, 50],
    [{ subtype: 59, value: 25 }, 90],
    [{ value: 22.2222 }, 80],
    [{ value: 60 }, 60],
    [{ value: 30 }, 30],
    [{ value: 10, unit: 'm/s' }, 36],
    [{ subtype: 60, countryRevision: 2013 }, 100],
    [{ subtype: 60, countryRevision: 2017 }, 60],
    [{ subtype: 60, value: 100 }, 100],
    [{ subtype: 60, value: 60 }, 60],
    [{ subtype: 55, countryRevision: 2021 }, 50],
    [{ type: '274-120' }, 120],
    [{ type: '274.1' }, 30],
    [{ type: '274.1', subtype: 20 }, 20],
    [{ country: 'US', type: 'R2', subtype: 1, value: 35 }, 56.3],
    [{ country: 'US', type: 'R2-1', subtype: 45 }, 72.4],
    [{ country: 'US', type: 'R2-1', value: 11.176 }, 40.2],
    [{ country: 'CN', type: '1010203800001413', subtype: 80 }, 80],
    [{ country: 'SE', type: 'c', subtype: '31-7' }, 70],
    [{ country: 'SE', type: 'C31', value: 110, unit: 'km/h' }, 110],
    [{ type: -1, name: 'SpeedLimit_40' }, 40],
  ])('%j is %d km/h', async (attributes, kmh) => {
    const map = await withSignals([signal({ type: 274, ...attributes })]);
    expect([kmhAt(map, -1, 50), codesOf(map)]).toEqual([kmh, []]);
  });

  test.each([
    [{ subtype: 60 }, 60, /countryRevision/],
    [{ value: 25 }, 25, /no unit/],
    [{ value: 33 }, 33, /no unit/],
    [{ subtype: 57, value: 50, unit: 'km/h' }, 50, /subtype/],
    [{ value: 13.8889, unit: 'km/h' }, 50, /only be m\/s/],
    [{}, 100, /neither its value nor its subtype/],
    [{ country: 'BE', value: 70, unit: 'km/h' }, 100, /sets no speed/],
  ])('%j is read as %d km/h, with a warning', async (attributes, kmh, message) => {
    const map = await withSignals([signal({ type: 274, ...attributes })]);
    expect(kmhAt(map, -1, 50)).toBe(kmh);
    expect(map.diagnostics).toMatchObject([{ code: 'ambiguous-sign', message: expect.stringMatching(message) }]);
  });

  test('minimum and advisory speeds, and their ends, leave the limit alone', async () => {
    const named = { unit: 'km/h', name: 'Speed sign' };
    const map = await withSignals([
      signal({ s: 10, type: 275, value: 60, ...named }),
      signal({ s: 20, type: 380, value: 80, ...named }),
      signal({ s: 40, type: 279, value: 60, ...named }),
      signal({ s: 60, type: 381, value: 80, ...named }),
    ]);
    expect(map.signals.map(({ kind, speedLimit, speed }) => [kind, speedLimit, toKmh(speed)])).toEqual([
      ['minimumSpeed', null, 60],
      ['advisorySpeed', null, 80],
      ['minimumSpeedEnd', null, 60],
      ['advisorySpeedEnd', null, 80],
    ]);
    const speedsAt = (s) => {
      const { speedLimit, minimumSpeed, advisorySpeed } = map.laneProperties({ road: '1', lane: -1, s });
      return [speedLimit, minimumSpeed, advisorySpeed].map(toKmh);
    };
    expect([30, 50, 70].map(speedsAt)).toEqual([
      [100, 60, 80],
      [100, null, 80],
      [100, null, null],
    ]);
  });
});

describe('what outranks what', () => {
  test('semantics outrank a code', async () => {
    const map = await withSignals([limit(30, { inner: semantics('<speed type="minimum" value="40" unit="mph"/>') })]);
    expect(map.signals[0]).toMatchObject({
      kind: 'minimumSpeed',
      basis: 'semantics',
      speedLimit: null,
      semantics: [{ element: 'speed', type: 'minimum', value: 40, unit: 'mph', users: [] }],
    });
    expect(kmhAt(map, -1, 50)).toBe(100);
    expect(await read({ type: 206, inner: semantics('<priority type="yield"/>') })).toMatchObject({ kind: 'giveWay' });
    expect(await read({ type: 206, inner: semantics('<routing/>') })).toMatchObject({ kind: 'information' });
  });

  test('semantics that only confirm a code keep its detail', async () => {
    expect(await read({ type: 123, inner: semantics('<warning/>') })).toMatchObject({ meaning: 'roadWorks' });
  });

  test('a code outranks a name, except on the ground', async () => {
    expect(await read({ type: 205, name: 'Sign_Stop' })).toMatchObject({ kind: 'giveWay' });
    expect(await read({ type: 206, name: 'Before the stop line' })).toMatchObject({ kind: 'stop' });
    expect(await read({ type: 206, name: 'StopLine', zOffset: 0 })).toMatchObject({ kind: 'stopLine' });
    expect(await read({ country: 'JP', type: 330, name: 'Sign_Stop' })).toMatchObject({ kind: 'stop', basis: 'guess' });
    expect(await read({ type: -1, name: 'Sign_StopAhead' })).toMatchObject({ kind: 'warning' });
    expect(await read({ type: -1, name: 'Minimum speed', value: 60, unit: 'km/h' })).toMatchObject({
      kind: 'minimumSpeed',
    });
  });

  test("the user's catalogue outranks the tables, and semantics outrank it", async () => {
    const signs = [
      { country: 'JP', type: '323', subtype: 'slow', meaning: 'speedLimit', speed: 5, users: ['truck'] },
      { country: 'jp', type: 323, meaning: 'speedLimit' },
      { country: 'DEU', revision: '1953', type: '206', meaning: 'other' },
    ];
    expect(await read({ country: 'JP', type: 323, value: 40 }, { signs })).toMatchObject({
      basis: 'catalogue',
      speedLimit: expect.closeTo(40 / 3.6),
    });
    expect(await read({ country: 'JP', type: 323, subtype: 'Slow' }, { signs })).toMatchObject({
      speedLimit: 5,
      users: ['truck'],
    });
    expect(await read({ country: 'KR', type: 323 }, { signs })).toMatchObject({ kind: 'other' });
    expect(await read({ type: 206, countryRevision: 1953 }, { signs })).toMatchObject({
      kind: 'other',
      basis: 'catalogue',
    });
    expect(await read({ type: 206 }, { signs })).toMatchObject({ kind: 'stop' });
    expect(
      await read({ country: 'JP', type: 323, inner: semantics('<priority type="stop"/>') }, { signs }),
    ).toMatchObject({ kind: 'stop', speedLimit: null });
  });

  test.each([
    [[{ type: '1', meaning: 'halt' }], 'invalid-argument', /signs\[0\]\.meaning/],
    [[{ meaning: 'stop' }], 'invalid-argument', /signs\[0\]\.type/],
    [[{ type: '1', meaning: 'stop', users: ['lorry'] }], 'invalid-argument', /users/],
    [{}, 'invalid-argument', /an array/],
    [Array.from({ length: 10_001 }, (_, type) => ({ type, meaning: 'stop' })), 'limit-signs', /10000/],
  ])('a faulty catalogue is refused (%#)', async (signs, code, message) => {
    expect(await failureOf(document(road()), { signs })).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  test("the header's regulations give defaults to roads and signals", async () => {
    const header = `<header><defaultRegulations>
      <roadRegulations type="town">${semantics('<speed type="maximum" value="50" unit="km/h"/>')}</roadRegulations>
      <signalRegulations type="X7" subType="-1">${semantics('<priority type="yield"/>')}</signalRegulations>
      <signalRegulations type="1000001" subtype="-1">${semantics('<priority type="turnOnRedAllowed"/>')}</signalRegulations>
    </defaultRegulations></header>`;
    const town = `<type s="0" type="town"/>${signals(signal({ country: 'NL', type: 'X7' }), signal({ type: 1_000_001 }))}`;
    const map = await open(
      `<OpenDRIVE>${header}${road({ inner: town })}${road({ id: 2, y: 50, inner: roadType(30, 'town') })}</OpenDRIVE>`,
    );
    expect([kmhAt(map, -1, 5), kmhAt(map, -1, 5, { road: '2' })]).toEqual([50, 30]);
    expect(map.signals).toMatchObject([
      { kind: 'giveWay' },
      { kind: 'trafficLight', semantics: [{ type: 'turnOnRedAllowed' }] },
    ]);
    expect(map.regulations).toMatchObject([
      { for: 'roads', type: 'town', semantics: [{ value: 50 }] },
      { for: 'signals' },
      { for: 'signals' },
    ]);
  });
});

describe('dynamic signals', () => {
  test.each([
    [{ type: 'vmsBoard' }, 'variableSign'],
    [{ type: 274 }, 'variableSign'],
    [{ type: 274, value: 80 }, 'speedLimit'],
    [{ type: -1, name: 'DynamicSigns' }, 'variableSign'],
    [{ type: -1, width: 1.5, height: 1.8 }, 'variableSign'],
    [{ type: -1, name: 'TrafficLight' }, 'trafficLight'],
    [{ type: '', name: 'Signal_3Light_Post01' }, 'trafficLight'],
    [{ type: 1_000_003 }, 'trafficLight'],
  ])('%j is a %s', async (attributes, kind) => {
    const map = await withSignals([signal({ dynamic: 'yes', ...attributes })]);
    expect([map.signals[0].kind, codesOf(map)]).toEqual([kind, []]);
  });

  test('one that says nothing is a light with a warning, except on a motorway', async () => {
    const inner = (type) => roadType(100, type) + signals(signal({ dynamic: 'yes', type: -1 }));
    const map = await open(document(road({ inner: inner('town') }), road({ id: 2, y: 50, inner: inner('motorway') })));
    expect([map.signals.map(({ kind }) => kind), codesOf(map)]).toEqual([
      ['trafficLight', 'variableSign'],
      ['ambiguous-sign'],
    ]);
  });
});

describe('painted arrows', () => {
  test.each([
    [{ subtype: 'GL' }, ['left', 'straight']],
    [{ subtype: 'R' }, ['right']],
    [{ subtype: 'VL' }, ['mergeLeft']],
    [{ name: 'SgRMArrowStraightRight.flt', type: -1 }, ['straight', 'right']],
    [{ name: 'Stencil_ArrowType4L', type: -1 }, ['left']],
    [{ country: 'CHN', type: 'Graphics', subtype: 'LeftOrUTurnArrow' }, ['left', 'back']],
    [{}, []],
  ])('%j points %j', async (attributes, arrows) => {
    const map = await withSignals([signal({ type: 297, t: -2, zOffset: 0, ...attributes })]);
    expect(map.signals[0]).toMatchObject({ kind: 'arrow', arrows });
    expect(instances(map.buildMesh()).filter(({ key }) => key === map.signals[0].key)).toMatchObject([
      { shape: 'stencil' },
    ]);
  });

  test('one without a direction has that of the object at its place', async () => {
    const object = (id, t, name) => `<object id="${id}" type="roadMark" name="${name}" s="21" t="${t}"/>`;
    const inner = `<objects>${object(1, 2, 'arrowRight')}${object(2, -2.2, 'arrowLeft')}</objects>${signals(signal({ type: 297, t: -2 }))}`;
    const map = await open(document(road({ inner })));
    expect([...map.signals, ...map.objects].map(({ arrows }) => arrows)).toEqual([['left'], ['right'], ['left']]);
  });
});

test("a board's signs are signals of their own, at their places on it", async () => {
  const board = signal({
    id: 'board',
    type: 'multiBoard',
    dynamic: 'yes',
    width: 3,
    height: 2,
    inner: `<validity fromLane="-1" toLane="-1"/><staticBoard>
      <sign id="60" type="274" subtype="60" countryRevision="2017" v="-1" z="1.2" width="0.6" height="0.6"><dependency id="lorry"/></sign>
      <sign id="lorry" type="1010" subtype="51" v="-1" z="0.8"/>
      <sign id="80" type="274" subtype="80" v="1" z="1.2"/></staticBoard>
      <vmsBoard displayType="LED" displayWidth="3" displayHeight="0.5" v="0" z="0"><displayArea index="1" v="0" z="0" width="1" height="0.4"/></vmsBoard>`,
  });
  const map = await withSignals([board]);
  const [own, sixty, plate] = map.signals;
  expect(own).toMatchObject({
    kind: 'board',
    displays: [
      { type: 'LED', index: null, width: 3 },
      { index: 1, height: 0.4 },
    ],
  });
  expect(sixty).toMatchObject({
    board: own.key,
    country: 'DE',
    users: ['truck'],
    validity: own.validity,
    position: { y: expect.closeTo(-4), z: 3.2 },
  });
  expect(plate.plateOf).toBe(sixty.key);
  expect([kmhAt(map, -1, 50), kmhAt(map, -1, 50, { vehicle: 'truck' }), codesOf(map)]).toEqual([80, 60, []]);
  expect(instances(map.buildMesh()).filter(({ key }) => key === sixty.key)).toMatchObject([
    { shape: 'plate', z: expect.closeTo(3.2) },
  ]);
});
