import * as fc from 'fast-check';
import { createRecorder, detectRecording, readRecording } from 'laneway/recording';
import { createSimulation } from 'laneway/sim';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { open } from '../support/maps.mjs';
import { groundTruth, movingObject, osiTrace, rounded } from '../support/recordings.mjs';

const car = (changes) => ({
  id: 1,
  kind: 'car',
  x: 1,
  y: 2,
  z: 3,
  heading: 0,
  speed: 5,
  length: 4,
  width: 2,
  height: 1.5,
  ...changes,
});
const quarters = (min, max) => fc.integer({ min: 4 * min, max: 4 * max }).map((count) => count / 4);
const byId = (actors) => new Map(rounded(actors, 3).map((actor) => [actor.id, actor]));

const IDS = [0, 1, 2_000_000_000, -3, '1', 'Ego', '=1+1', 'a,"b"\nc', ' 车 ', "'", '', '#5', '__proto__'];
const KINDS = ['car', 'truck', 'bus', 'cyclist', 'pedestrian', 'other'];
const actors = fc.uniqueArray(
  fc
    .record(
      {
        index: fc.nat(IDS.length - 1),
        x: quarters(-1e6, 1e6),
        y: quarters(-1e6, 1e6),
        z: quarters(1, 90),
        heading: quarters(-3, 3),
        speed: quarters(-9, 50),
        length: quarters(1, 9),
      },
      { noNullPrototype: true },
    )
    .map(({ index, ...pose }) => car({ ...pose, id: IDS[index], kind: KINDS[index % KINDS.length] })),
  { selector: ({ id }) => id, maxLength: 6 },
);

describe.each(['csv', 'osi'])('a run that is saved as %s', (format) => {
  test('comes back as it was', () =>
    fc.assert(
      fc.asyncProperty(fc.array(actors, { minLength: 1, maxLength: 25 }), async (frames) => {
        fc.pre(frames.flat().length > 0);
        const recorder = createRecorder();
        for (const [i, each] of frames.entries()) recorder.add({ time: i / 10 - 0.5, actors: each });
        const recording = await readRecording(await recorder.save(format));
        expect([recording.startTime, recording.times.length, recording.warnings]).toEqual([-0.5, frames.length, []]);
        // OSI has no negative ids, so such a one is written as a name.
        const asWritten = (actor) => (format === 'osi' && actor.id < 0 ? { ...actor, id: String(actor.id) } : actor);
        for (const [i, each] of frames.entries())
          expect(byId(recording.actorsAt(i / 10))).toEqual(byId(each.map(asWritten)));
      }),
      { seed: 3, numRuns: 40 },
    ));

  test('keeps its lights, signals and host, and a missing height', async () => {
    const recorder = createRecorder({ host: 'Ego' });
    const lights = { brakeLights: 'on', indicatorRight: 'flashing', specialPurposeLights: 'flashing' };
    const states = ['off', 'red', 'redYellow', 'yellow', 'green'];
    for (const [time, state] of states.entries())
      recorder.add({
        time,
        actors: time === 2 ? [] : [car({ id: 'Ego', z: undefined, lights })],
        signals: { 'a,"': state, 7: 'red' },
      });
    const file = await recorder.save(format);
    const recording = await readRecording(file);
    expect([await detectRecording(file), recording.host]).toEqual([format, 'Ego']);
    expect(recording.actorsAt(1)).toEqual([car({ id: 'Ego', z: undefined, lights })]);
    expect(states.map((_, time) => recording.signalsAt(time + 0.5))).toEqual(
      states.map((state) => ({ 'a,"': state, 7: 'red' })),
    );
  });

  test('has all that was in a simulation', async () => {
    const map = await open(sampleTown());
    const { road, lane, sStart } = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).find(
      ({ type }) => type === 'driving',
    );
    const simulation = createSimulation(map, { seed: 1, vehicles: 12, ego: { road, lane, s: sStart + 3 } });
    const staged = simulation.addActor({ kind: 'cyclist', x: 0, y: 0 });
    const recorder = createRecorder({ interval: 0.1, map });
    for (let tick = 0; tick <= 100; tick++) {
      if (tick) simulation.step(0.02);
      recorder.add(simulation);
    }
    const recording = await readRecording(await recorder.save(format));
    const { vehicles, ego, signals } = simulation;
    expect([recorder.frames, recording.host, recording.objects.length]).toEqual([21, 'ego', vehicles.count + 2]);
    expect(recording.actorAt(vehicles.id[3], 2).x).toBeCloseTo(vehicles.x[3], 3);
    expect(recording.actorAt('ego', 2).y).toBeCloseTo(ego.y, 3);
    expect(recording.actorAt(staged, 2).kind).toBe('cyclist');
    expect(Object.keys(signals).length).toBeGreaterThan(0);
    expect(recording.signalsAt(2, map)).toEqual(signals);
    simulation.dispose();
  });
});

test("a trace has OSI's own fields, byte for byte", async () => {
  const recorder = createRecorder({ host: 1, mapName: 'a.xodr' });
  recorder.add({ time: 2.5, actors: [car({ kind: 'bus', lights: { brakeLights: 'on' } })] });
  const bus = movingObject({ id: 1, at: [1, 2, 3.75], velocity: [5, 0, 0], vehicle: 12, lights: { 7: 3 } });
  const saved = Buffer.from(await (await recorder.save('osi')).arrayBuffer());
  expect(saved).toEqual(osiTrace([groundTruth(2.5, [bus, [15, 'a.xodr']], 1)]));
});

test('a table holds no formula', async () => {
  const recorder = createRecorder();
  recorder.add({ time: 0, actors: [car({ id: '=A1' })] });
  expect((await (await recorder.save('csv')).text()).split('\n')[1]).toBe("0,'=A1,car,1,2,3,0,5,4,2,1.5,,0,");
});

test('a recorder keeps nothing of a faulty frame, and its recordings stay as they were', () => {
  const recorder = createRecorder();
  expect(() => recorder.toRecording()).toThrow('no frames yet');
  recorder.add({ time: 1, actors: [car()] });
  const early = recorder.toRecording();
  expect(() => recorder.add({ time: 0, actors: [] })).toThrow('no earlier than the last frame');
  expect(() => recorder.add({ time: 2, actors: [car(), car()] })).toThrow('unique in its frame');
  expect(() => recorder.add({ time: 2, actors: [car(), car({ id: 2, x: NaN })] })).toThrow('x must be');
  expect(() => recorder.add({ time: 2, actors: [car()], signals: { a: 'blue' } })).toThrow("A signal's state");
  expect([1, 3].map((time) => recorder.add({ time, actors: [car({ x: 5 })] }))).toEqual([false, true]);
  expect([early.actorsAt(1), recorder.toRecording().actorsAt(1)]).toEqual([[car()], [car({ x: 3 })]]);
});
