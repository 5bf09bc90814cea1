// A trace replays at its true duration, whatever is wrong with its times.
import * as fc from 'fast-check';
import { listTraces, readTrace } from 'laneway/geo';
import { expect, test } from 'vitest';
import { timingOf } from '../../web/app/tools/trace/timing.ts';
import { isTrack, pointsOf, trackOf } from '../../web/app/tools/trace/track.ts';

/** A drive of 20 s at 10 m/s, with ten fixes a second. `timeOf` writes the time of each. */
const rowsOf = (timeOf) => Array.from({ length: 201 }, (_, i) => `${timeOf(i / 10, i)},${i},-2`);
const csv = (rows, header = 'time') => [`${header},x,y`, ...rows].join('\n');
const except = (changes) => csv(rowsOf((time, i) => changes[i] ?? time));
const EVE = Date.UTC(2024, 0, 1, 23, 59, 50);
const iso = (time) => new Date(EVE + 1000 * time).toISOString();
const clock = (time) => iso(time).slice(11, 23);
const swapped = (rows, at) => [...rows.slice(0, at), rows[at + 1], rows[at], ...rows.slice(at + 2)];
const gpx = (timeOf) =>
  `<gpx>${Array.from({ length: 201 }, (_, i) => `<trkpt lat="48" lon="${11 + i / 1e5}"><time>${timeOf(i / 10)}</time></trkpt>`).join('')}</gpx>`;

test.each([
  ['nothing wrong', except({}), {}],
  ['a missing time', except({ 70: '' }), { missing: 1 }],
  ['missing times at both ends', except({ 0: '', 1: 'NaN', 200: '' }), { missing: 3 }],
  ['a time on every tenth row', csv(rowsOf((time, i) => (i % 10 ? '' : time))), { missing: 180 }],
  ['a time 1 ms before the last', except({ 70: 6.899 }), { stray: 1 }],
  ['a time 1 ms after the next', except({ 70: 7.101 }), { stray: 1 }],
  ['times far too early and too late', except({ 50: 0, 90: 999, 91: 999.1 }), { stray: 3 }],
  ['a last time that is too early', except({ 200: 19.899 }), { stray: 1 }],
  ['a last time but one that is too late', except({ 199: 99 }), { stray: 1 }],
  ['a zero before the dates', csv(rowsOf((time, i) => (i ? 1.7e9 + time : 0))), { jumps: 1 }],
  ['a zero among the dates', csv(rowsOf((time, i) => (i === 9 ? 0 : 1.7e9 + time))), { stray: 1 }],
  ['two rows swapped', csv(swapped(rowsOf(String), 70)), { sorted: 2 }],
  ['the newest row first', csv(rowsOf(String).toReversed()), { sorted: 200 }],
  ['a time that comes twice', except({ 70: 6.9 }), { equal: 1 }],
  ['a clock of whole seconds', csv(rowsOf(Math.floor)), { equal: 180 }],
  ['a clock that restarts with each lap', csv(rowsOf((_, i) => (i % 80) / 10)), { jumps: 2 }],
  ['a time of day across midnight', csv(rowsOf(clock)), { midnights: 1 }],
  ['seconds of the day', csv(rowsOf((time) => (86_390 + time) % 86_400)), { midnights: 1 }],
  [
    'hhmmss',
    csv(
      rowsOf((time) => clock(time).replaceAll(':', '')),
      'time (hhmmss)',
    ),
    { midnights: 1 },
  ],
  ['a date that stays', csv(rowsOf((time) => `2024-01-01 ${clock(time)}`)), { midnights: 1 }],
  ['a date that moves on', csv(rowsOf(iso)), {}],
  ['rows swapped at midnight', csv(swapped(rowsOf(clock), 99)), { midnights: 1, sorted: 2 }],
  [
    'a missing time at midnight',
    csv(rowsOf((time, i) => (i === 100 ? '' : clock(time)))),
    { midnights: 1, missing: 1 },
  ],
  ['one 00:00:00 by day', csv(rowsOf((time, i) => (i === 9 ? '00:00:00' : clock(time - 7200)))), { stray: 1 }],
  ['GPX with a time of day', gpx(clock), { midnights: 1 }],
  ['GPX with a time that cannot be read', gpx((time) => (time === 7 ? 'soon' : iso(time))), { missing: 1 }],
  ['no times', csv(rowsOf(() => '')), { untimed: 201 }],
  ['one time for all', csv(rowsOf(() => 5)), { frozen: 201 }],
])('20 s with %s', (_name, text, notes) => {
  const track = trackOf(readTrace(text), '');
  const points = pointsOf(track);
  expect(track.notes).toEqual(notes);
  expect(points.map(({ time }) => Math.round(10 * time))).toEqual([...points.keys()]);
  expect(points.map(({ x, lon }) => x ?? Math.round(1e5 * (lon - 11)))).toEqual([...points.keys()]);
});

const timesOf = (text) => pointsOf(trackOf(readTrace(text), '')).map(({ time }) => time);

test('a pause stays, and a repeated row takes no time', () => {
  expect(timesOf('t,x,y\n0,0,0\n1,1,0\n2,2,0\n600,3,0\n601,4,0')).toEqual([0, 1, 2, 600, 601]);
  expect(timesOf('t,x,y\n0,0,0\n0,0,0\n1,1,0\n1,1,0')).toEqual([0, 0, 1, 1]);
  expect(timesOf('t,x,y\n23:00:00,0,0\n01:00:00,1,0\n14:00:00,2,0')).toEqual([0, 7200, 54_000]);
});

test('whatever the times are, every point is replayed once, and time never falls', () => {
  const time = fc.option(fc.oneof(fc.nat(9), fc.double({ min: -1e10, max: 1e10, noNaN: true })), { nil: undefined });
  const check = (points) => {
    const { order, times } = timingOf(points);
    expect(order.toSorted((a, b) => a - b)).toEqual([...points.keys()]);
    expect(times.every((each, i) => each >= (times[i - 1] ?? 0) - 1e-5)).toBe(true);
    expect(isTrack(JSON.parse(JSON.stringify(trackOf({ coordinates: 'map', points }, ''))))).toBe(true);
  };
  const points = fc.array(fc.record({ x: fc.nat(3), y: fc.constant(0), time }), { minLength: 1, maxLength: 20 });
  fc.assert(fc.property(points, check), { seed: 1, numRuns: 3000 });
});

test('a stored track keeps its places to a centimetre, and its gaps', () => {
  const track = trackOf(readTrace('x,y,z\n691000.123,5334000.456,\n1e30,5334001,2\n691002.5,5334002,3'), '');
  const [first, , last] = pointsOf(track);
  expect([first, last]).toEqual([
    { time: 0, x: 691_000.12, y: 5_334_000.46 },
    { time: 0.2, x: 691_002.5, y: 5_334_002, z: 3 },
  ]);
  for (const damage of [{ x: '1,2' }, { y: '1,,2' }, { time: '0,-1,1' }, { z: '1,a,2' }, { x: undefined }])
    expect(isTrack({ ...track, columns: { ...track.columns, ...damage } })).toBe(false);
});

test('listTraces gives each vehicle by each kind of coordinates', () => {
  const summary = (text) =>
    listTraces(text).map(({ coordinates, vehicle, isDefault }) => [coordinates, vehicle, isDefault]);
  expect(summary('car,x,y\na,1,2\nb,3,4')).toEqual([
    ['map', 'a', true],
    ['map', 'b', true],
  ]);
  expect(summary('x,y,lat,lon\n1,2,,')).toEqual([['map', '', true]]);
  expect(summary(gpx(iso))).toEqual([['geo', '', true]]);
  expect(summary('x,y,lat,lon\n0,0,48.25,11.5\n0,11.1,48.2501,11.5')).toEqual([
    ['map', '', false],
    ['geo', '', true],
  ]);
  expect(summary('x,y,lat,lon\n0,0,48.25,11.5\n0,30,48.2501,11.5')).toEqual([
    ['map', '', false],
    ['geo', '', false],
  ]);
  const [map, geo] = listTraces('x,y,lat,lon\n1,2,north,11');
  expect(map.read().points).toEqual([{ x: 1, y: 2 }]);
  expect(() => geo.read()).toThrow(/Line 2.*"north"/);
  expect(() => listTraces('x,y')).toThrow(/no points/);
});
