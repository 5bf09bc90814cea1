// A driver in a scenario, and going back and forth in time.
import { describe, expect, test } from 'vitest';
import { near } from '../support/maps.mjs';
import {
  act,
  changeLane,
  dynamics,
  entityOf,
  environment,
  event,
  from,
  kept,
  load,
  onLane,
  route,
  scenarioFixture,
  speed,
  start,
  tag,
  vehicle,
} from '../support/scenarios.mjs';

const BRAKE = { brake: 1 };
const BLOCKED = { init: { Ego: start(onLane(100), 15), Wreck: start(onLane(180)) }, stop: from(12) };
const SCRIPTED = { events: [event('e', 1, [speed(20), changeLane(-2, dynamics('sinusoidal', 'time', 2))])] };

/** Drives until this time, or to the end. `control` is an answer, or a controller. */
function drive(demo, control, until = Infinity) {
  while (!demo.isOver && demo.run.time < until - 1e-6)
    demo.advance(typeof control === 'function' ? control(demo.observe()) : control);
  return entityOf(demo.run, demo.entity);
}
async function demoOf(parts, options) {
  const demo = (await load(parts)).createDemo(options);
  kept(demo.run);
  return demo;
}
const hitBy = (demo) =>
  demo.simulation.score.events.filter(({ kind }) => kind === 'collision').map(({ other }) => demo.nameOf(other.id));

describe('a driver', () => {
  test('has the entity with a controller, or else Ego, or else the first vehicle', async () => {
    const init = { First: start(onLane(0)), Ego: start(onLane(20)), Last: start(onLane(40)) };
    const objects = { Last: [vehicle(), tag('ObjectController/Controller', { name: 'pilot' })] };
    const all = await Promise.all(
      [{ init, objects }, { init }, { init: { First: init.First, Last: init.Last } }].map((parts) => load(parts)),
    );
    expect(all.map(({ ego }) => ego)).toEqual(['Last', 'Ego', 'First']);
    expect(() => all[0].createDemo({ entity: 'Nobody' })).toThrow(/^entity must be/);
  });

  test('with all controls overrules the actions, and says so', async () => {
    const demo = await demoOf(SCRIPTED);
    expect(entityOf(demo.run)).toMatchObject(near({ x: 100, y: -2, speed: 10 }));
    expect(drive(demo, BRAKE, 4)).toMatchObject(near({ y: -2, speed: 0 }, 2));
    expect(demo.run.diagnostics).toMatchObject([{ code: 'scenario-unread', count: 2 }]);
    expect(drive(demo, { throttle: 0.5, steering: -0.2 }, 7).heading).toBeLessThan(-0.1);
  });

  test('with the pedals leaves the steering to the scenario', async () => {
    const ego = drive(await demoOf(SCRIPTED, { controls: 'pedals' }), { steering: 1 }, 4);
    expect(ego).toMatchObject(near({ y: -6, heading: 0 }));
    expect(ego.speed).toBeLessThanOrEqual(10);
  });

  test('with none is only scored', async () => {
    const demo = await demoOf(BLOCKED, { controls: 'none' });
    expect(drive(demo, BRAKE)).toMatchObject(near({ x: 280, speed: 15 }));
    expect(hitBy(demo)).toEqual(['Wreck']);
  });

  test('sees the other entities, and can stop short of one', async () => {
    const demo = await demoOf(BLOCKED);
    const { gap, objects } = demo.observe();
    expect([gap, demo.nameOf(objects[0].id)]).toEqual([expect.closeTo(75, 0), 'Wreck']);
    expect(drive(demo, (seen) => (seen.gap < 30 ? BRAKE : {})).speed).toBeCloseTo(0);
    expect([hitBy(demo), demo.run.finished]).toEqual([[], true]);
  });

  test('does not see what is hidden from sensors', async () => {
    const Wreck = [...BLOCKED.init.Wreck, act('VisibilityAction', { graphics: true, sensors: false, traffic: false })];
    expect((await demoOf({ init: { ...BLOCKED.init, Wreck } })).observe()).toMatchObject({ gap: null, objects: [] });
  });

  test('takes over when its controller is activated, and hands back', async () => {
    const activate = (longitudinal) =>
      act('ControllerAction/ActivateControllerAction', { longitudinal, lateral: longitudinal });
    const demo = await demoOf({
      events: [event('on', 2, activate(true)), event('off', 6, [activate(false), speed(3)])],
    });
    expect([2, 5, 7].map((time) => drive(demo, BRAKE, time).speed)).toEqual(
      [10, 0, 3].map((pace) => expect.closeTo(pace)),
    );
  });

  test('needs twice the distance to stop with half the grip', async () => {
    const distance = async (frictionScaleFactor) =>
      drive(await demoOf({ globals: environment(tag('RoadCondition', { frictionScaleFactor })) }), BRAKE, 9).x - 100;
    expect((await distance(0.2)) / (await distance(0.4))).toBeCloseTo(2, 0.3);
  });

  test("the follower takes the scenario's route, and stops for an obstacle", async () => {
    const turn = act('RoutingAction/AssignRouteAction', route(onLane(950), onLane(90, -1, { roadId: 3 })));
    const init = { Ego: [...start(onLane(950), 10), turn], Wreck: start(onLane(50, -1, { roadId: 3 })) };
    const demo = await demoOf({ init }, { follower: true, timeLimit: 30 });
    const ego = drive(demo);
    expect([ego.lane.road, hitBy(demo), demo.run.time]).toEqual(['3', [], expect.closeTo(30)]);
  });

  test('is among traffic, if that is asked for', async () => {
    const demo = await demoOf({}, { vehicles: 8, follower: true });
    drive(demo, undefined, 3);
    expect(demo.run.actors.map(({ id }) => typeof id)).toEqual(['string', ...Array(8).fill('number')]);
  });

  test('cannot seek, but can return to a saved state', async () => {
    const demo = await demoOf(BLOCKED, { vehicles: 4 });
    drive(demo, {}, 1);
    const state = demo.save();
    const hashAfter = (control) => (demo.restore(state), drive(demo, control, 7), demo.run.hash());
    const [first, other, again] = [BRAKE, { throttle: 1 }, BRAKE].map(hashAfter);
    expect([again === first, other === first, hitBy(demo)]).toEqual([true, false, []]);
    expect(() => demo.run.seek(0)).toThrow(expect.objectContaining({ code: 'invalid-state' }));
  });
});

describe.each([0, 6])('with %d vehicles of traffic', (vehicles) => {
  const busy = () => load(scenarioFixture('busy.xosc'), { files: { 'parts.xosc': scenarioFixture('parts.xosc') } });
  const stateOf = (run) => [
    run.hash(),
    run.entities,
    run.states,
    run.transitions,
    run.signals,
    run.variables,
    run.environment,
  ];

  test('the state is the same however the time is cut', async () => {
    const loaded = await busy();
    const [whole, cut, sought, restored] = Array.from({ length: 4 }, () => kept(loaded.createRun({ vehicles })));
    loaded.dispose();
    whole.step(13);
    for (let i = 0; i < 390; i++) cut.step(1 / 30);
    for (const time of [17, 2.5, 11, 0, 13]) sought.seek(time);
    const half = kept((await busy()).createRun({ vehicles }));
    half.step(6.5);
    restored.restore(half.save());
    restored.step(6.5);
    for (const run of [cut, sought, restored]) expect(stateOf(run)).toEqual(stateOf(whole));
    expect(half.hash()).not.toBe(whole.hash());
  });

  test('a state fits only its own scenario and options', async () => {
    const loaded = await busy();
    const state = kept(loaded.createRun({ vehicles })).save();
    const varied = kept(await loaded.vary({ parameters: { pace: 11 } }));
    for (const run of [loaded.createRun({ vehicles, tick: 0.02 }), varied.createRun({ vehicles })])
      expect(() => kept(run).restore(state)).toThrow(expect.objectContaining({ code: 'invalid-state' }));
  });
});
