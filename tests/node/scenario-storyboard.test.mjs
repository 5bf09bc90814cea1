// The storyboard's state machine, and every condition.
import { describe, expect, test } from 'vitest';
import { near } from '../support/maps.mjs';
import {
  at,
  byEntity,
  byValue,
  changeLane,
  COUNT,
  dynamics,
  environment,
  event,
  firing,
  follow,
  from,
  group,
  modify,
  offset,
  onLane,
  parameter,
  play,
  polyline,
  refs,
  set,
  speed,
  start,
  story,
  tag,
  trajectory,
  trigger,
  turned,
  variable,
  world,
} from '../support/scenarios.mjs';

const ramp = (to, seconds) => speed(to, dynamics('linear', 'time', seconds));
const until = (value, options) => byValue('SimulationTime', { value, rule: 'lessThan' }, options);
const element = (storyboardElementType, storyboardElementRef, state, options) =>
  byValue('StoryboardElementState', { storyboardElementType, storyboardElementRef, state }, options);

describe('the state machine', () => {
  test('elements stand by, run and complete, from the inside out', async () => {
    const stories = story(group(event('e', 2, [ramp(20, 1), COUNT])), trigger('Start', from(1)));
    const { run } = await play({ stories, stop: null });
    const statesAt = (time) => (run.seek(time), run.states.join(' '));
    expect(statesAt(0.5)).toBe('running standby idle idle idle idle idle');
    expect(statesAt(1.5)).toBe('running running running running standby idle idle');
    expect(statesAt(2.5)).toBe('running running running running running running complete');
    expect(statesAt(9)).toBe('complete complete complete complete complete complete complete');
    expect(run).toMatchObject(near({ finished: true, time: 3 }));
  });

  test.each([
    ['override', ['start 1', 'stop 2'], ['start 2', 'end 2'], 11],
    ['overwrite', ['start 1', 'stop 2'], ['start 2', 'end 2'], 11],
    ['parallel', ['start 1', 'end 5'], ['start 2', 'end 2'], 14],
    ['skip', ['start 1', 'end 5'], ['skip 2', 'start 5', 'end 5'], 14],
  ])('the priority %s', async (priority, first, second, pace) => {
    const played = await play({ events: [event('a', 1, ramp(14, 4)), event('b', 2, COUNT, { priority })] });
    expect([played.historyOf('a'), played.historyOf('b')]).toEqual([first, second]);
    expect(played.at(9).speed).toBeCloseTo(pace);
  });

  test('a priority concerns only its own maneuver', async () => {
    const stories = story(group(event('a', 1, ramp(14, 4))), group(event('b', 2, COUNT, { priority: 'override' })));
    expect((await play({ stories })).historyOf('a')).toEqual(['start 1', 'end 5']);
  });

  test('an action stops an older one in its domain, and leaves the other domain alone', async () => {
    const across = changeLane(-2, dynamics('linear', 'time', 4));
    const played = await play({ events: [event('a', 1, [ramp(14, 4), across]), event('b', 2, speed(5))] });
    expect([played.stateAt(3, 'a0'), played.stateAt(3, 'a1')]).toEqual(['complete', 'running']);
    expect(played.at(6)).toMatchObject(near({ speed: 5, y: -6 }));
  });

  test('execution counts multiply', async () => {
    const stories = story(group(event('e', 1, COUNT, { maximumExecutionCount: 3 }), { runs: 2 }));
    const played = await play({ stories });
    expect([played.stateAt(2, 'group'), played.run.variables.count]).toEqual(['complete', 6]);
  });

  test("an act's stop trigger stops all within it, and the storyboard's ends the run", async () => {
    const stories = story(group([event('a', 1, ramp(14, 4)), event('b', 9, COUNT)]), trigger('Stop', from(3)));
    const played = await play({ stories, stop: from(12) });
    expect(['act', 'a', 'b'].map((name) => played.historyOf(name))).toEqual([
      ['start 0', 'stop 3'],
      ['start 1', 'stop 3'],
      ['stop 3'],
    ]);
    expect([played.run.time, played.run.finished, played.at(99).speed]).toEqual([12, true, expect.closeTo(12)]);
  });

  test.each([
    ['a rising edge', from(2, { edge: 'rising' }), 2],
    ['no rising edge in what is true from the start', until(2, { edge: 'rising' }), null],
    ['a falling edge', until(2, { edge: 'falling' }), 2],
    ['either edge', until(2, { edge: 'risingOrFalling' }), 2],
    ['a delay', from(2, { delay: 1.5 }), 3.5],
    ['a delay that outlasts the condition', until(1, { delay: 3 }), 3],
    ['a delayed edge', from(2, { edge: 'rising', delay: 1 }), 3],
    ['all conditions of a group', [[from(2), from(4)]], 4],
    ['no edge that is over when the rest holds', [[from(2, { edge: 'rising' }), from(4)]], null],
    ['any group', [from(4), from(2)], 2],
    ['a time between two ticks', byValue('SimulationTime', { value: 1.003, rule: 'equalTo' }), 1],
    ['the tick after a time', byValue('SimulationTime', { value: 1, rule: 'greaterThan' }), 1.01],
  ])('a trigger knows %s', async (_name, when, time) => expect(await firing(when)).toBe(time));

  const pair = { Ego: start(onLane(100), 10), Fast: start(onLane(100, -2), 20) };
  const travelled = (rule) => byEntity('TraveledDistance', { value: 40 }, { who: ['Ego', 'Fast'], rule });

  test('any or all of the triggering entities', async () => {
    expect(await firing(travelled('any'), { init: pair })).toBe(2);
    expect(await firing(travelled('all'), { init: pair })).toBe(4);
  });

  test('those that triggered an act become actors', async () => {
    const stories = story(
      group(event('e', 0, speed(1)), { actors: [], selects: true }),
      trigger('Start', travelled('any')),
    );
    const played = await play({ init: pair, stories });
    expect([played.at(5).speed, played.at(5, 'Fast').speed]).toEqual([10, 1]);
  });

  test('an action for a selection ends with its last member', async () => {
    const selections = tag('EntitySelection', { name: 'All' }, tag('Members/ByType', { objectType: 'vehicle' }));
    const stories = story(group(event('e', 0, speed(0, dynamics('linear', 'rate', 5))), { actors: ['All'] }));
    expect((await play({ init: pair, selections, stories })).historyOf('e')).toEqual(['start 0', 'end 4']);
  });
});

describe('conditions by value', () => {
  test.each([
    ['event', 'a', 'standbyState', 0],
    ['event', 'a', 'startTransition', 1],
    ['action', 'a0', 'runningState', 1],
    ['action', 'a0', 'endTransition', 3],
    ['event', 'story::act::group::maneuver::a', 'completeState', 3],
    ['event', 'a', 'stopTransition', null],
    ['action', 'b0', 'stopTransition', 5],
    ['event', 'c', 'skipTransition', 2],
  ])('the %s %s in its %s', async (type, name, state, time) => {
    const events = [
      event('a', 1, ramp(14, 2)),
      event('b', 4, ramp(0, 9)),
      event('c', [[from(2), until(2.5)]], COUNT, { priority: 'skip' }),
      event('d', 5, speed(1)),
    ];
    expect(await firing(element(type, name, state), { events })).toBe(time);
  });

  test.each([
    ['equalTo', 2, 2],
    ['notEqualTo', 0, 1],
    ['greaterThan', 1, 2],
    ['greaterOrEqual', 1, 1],
    ['lessThan', 0, 3],
    ['lessOrEqual', 0, 0],
  ])('a variable %s %d', async (rule, value, time) => {
    const events = [event('a', 1, COUNT), event('b', 2, COUNT), event('c', 3, modify('count', 'MultiplyByValue', -1))];
    expect(await firing(byValue('Variable', { variableRef: 'count', rule, value }), { events })).toBe(time);
  });

  test('a text, and a parameter as old files change it', async () => {
    const change = tag('GlobalAction/ParameterAction', { parameterRef: 'p' }, tag('SetAction', { value: 5 }));
    const parts = {
      variables: variable('word', 'string', 'wait'),
      parameters: parameter('p', 'double', 0),
      events: [event('a', 1, set('word', 'go')), event('b', 2, change)],
    };
    expect(await firing(byValue('Variable', { variableRef: 'word', rule: 'equalTo', value: 'go' }), parts)).toBe(1);
    expect(await firing(byValue('Parameter', { parameterRef: 'p', rule: 'greaterThan', value: 4 }), parts)).toBe(2);
  });

  test.each([
    [true, 3],
    [false, null],
  ])('the time of day, with animation %s', async (animation, time) => {
    const globals = environment(tag('TimeOfDay', { animation, dateTime: '2024-02-29T23:59:58' }));
    expect(
      await firing(byValue('TimeOfDay', { rule: 'greaterOrEqual', dateTime: '2024-03-01T00:00:01' }), { globals }),
    ).toBe(time);
  });
});

/** Checks that a quantity has this value at the start, to 0.01, by two conditions that enclose it. */
async function expectQuantity(kind, attributes, value, init, inner) {
  const bound = (rule, by) => byEntity(kind, { ...attributes, rule, value: value + by }, { inner });
  const events = [event('above', bound('greaterThan', -0.01), COUNT), event('below', bound('lessThan', 0.01), COUNT)];
  const played = await play({ init, events });
  expect({ isAbove: played.stateAt(0, 'above'), isBelow: played.stateAt(0, 'below') }).toEqual({
    isAbove: 'complete',
    isBelow: 'complete',
  });
}

describe('distances', () => {
  // On the bend, Ego is 102 m from the centre and heads along x. The other is a quarter turn on, 98 m from the centre.
  const onBend = (s, t) => at('Road', { roadId: 'bend', s, t });
  const SCENES = {
    straight: { Ego: start(onLane(100), 10), Other: start(onLane(130, -2), 4) },
    bend: { Ego: start(onBend(0, -2), 10), Other: start(onBend(50 * Math.PI, 2), 4) },
    askew: { Ego: start(onLane(100, -1, {}, turned(Math.PI / 2))), Other: start(onLane(130, -3)) },
    junction: { Ego: start(onLane(990)), Other: start(onLane(30, -1, { roadId: 3 })) },
    track: { Ego: follow(trajectory(polyline([100, -10], [140, -10], [140, 20]))), Other: start(world(138, 10)) },
  };
  const CASES = [
    ['straight', 'entity', 'longitudinal', 30, 25],
    ['straight', 'entity', 'lateral', 4, 2],
    ['straight', 'entity', 'euclidianDistance', Math.hypot(30, 4), Math.hypot(25, 2)],
    ['straight', 'lane', 'lateral', 4, 2],
    ['bend', 'entity', 'longitudinal', 98, 93],
    ['bend', 'entity', 'lateral', 102, 100],
    ['bend', 'road', 'longitudinal', 50 * Math.PI, 50 * Math.PI - 5],
    ['bend', 'road', 'lateral', 4, 2],
    ['bend', 'lane', 'longitudinal', 51 * Math.PI, 51 * Math.PI - 5],
    ['askew', 'entity', 'longitudinal', 8, 6],
    ['askew', 'road', 'longitudinal', 30, 28],
    ['askew', 'world', 'longitudinal', 30, 28],
    ['askew', 'world', 'lateral', 8, 6],
    ['junction', 'road', 'longitudinal', 40 + 10 * Math.PI, 35 + 10 * Math.PI],
    ['junction', 'lane', 'longitudinal', 40 + 9 * Math.PI, 35 + 9 * Math.PI],
    ['track', 'trajectory', 'longitudinal', 60, 55],
  ];
  test.each(CASES)('%s, %s, %s', async (scene, coordinateSystem, relativeDistanceType, ...values) => {
    for (const [i, freespace] of [false, true].entries())
      await expectQuantity(
        'RelativeDistance',
        { entityRef: 'Other', coordinateSystem, relativeDistanceType, freespace },
        values[i],
        SCENES[scene],
      );
  });

  test.each([
    [false, 30],
    [true, 25],
  ])('with free space %s, the gap of %d m in other terms', async (freespace, gap) => {
    const along = { freespace, coordinateSystem: 'road', relativeDistanceType: 'longitudinal' };
    const toPoint = freespace ? 26 : 30;
    const target = (inner) => tag('TimeToCollisionConditionTarget', inner);
    await expectQuantity('TimeHeadway', { ...along, entityRef: 'Other' }, gap / 10, SCENES.straight);
    await expectQuantity('TimeToCollision', along, gap / 6, SCENES.straight, target(refs(['Other'])));
    await expectQuantity('TimeToCollision', { freespace }, toPoint / 10, SCENES.straight, target(onLane(130)));
    await expectQuantity('Distance', { freespace }, toPoint, SCENES.straight, onLane(130));
  });

  test('there is no time to collision with what draws away, and no headway to what is behind', async () => {
    const init = { Ego: start(onLane(100), 10), Ahead: start(onLane(110), 20), Behind: start(onLane(90), 10) };
    const bound = { rule: 'lessThan', value: 99, freespace: false };
    const when = [
      byEntity('TimeToCollision', bound, { inner: tag('TimeToCollisionConditionTarget', refs(['Ahead'])) }),
      byEntity('TimeHeadway', { ...bound, entityRef: 'Behind' }),
    ];
    expect(await firing(when, { init })).toBe(null);
  });
});

describe('conditions by entity', () => {
  const braking = { events: [event('brake', 1, ramp(0, 5))] };
  const sideways = { init: { Ego: start(onLane(100, -1, {}, turned(1.5)), 0) }, events: [event('go', 1, speed(2))] };
  const climbing = { init: { Ego: start(onLane(0, -1, { roadId: 'hill' })) }, events: [event('go', 2, speed(10))] };
  const ahead = (lane) => ({ init: { Ego: start(onLane(100), 10), Other: start(onLane(135.05, lane)) } });
  const below = (value, more) => ({ rule: 'lessThan', value, ...more });
  const clear = (lanes) =>
    byEntity(
      'RelativeClearance',
      { distanceForward: 50, distanceBackward: 10, freeSpace: false, oppositeLanes: false },
      { inner: tag('RelativeLaneRange', { from: lanes, to: lanes }) },
    );
  const heading = (angle, more) => ({ angleType: 'heading', angle, angleTolerance: 0.1, ...more });
  const bending = { init: { Ego: start(onLane(0, -1, { roadId: 'bend' }), 10.2), Other: start(onLane(0, 1)) } };

  test.each([
    ['speed', byEntity('Speed', below(5.01)), braking, 3.5],
    ['lateral speed', byEntity('Speed', below(-1.9, { direction: 'lateral' })), sideways, 1],
    [
      'no longitudinal speed in going sideways',
      byEntity('Speed', { rule: 'greaterThan', value: 0.2, direction: 'longitudinal' }),
      sideways,
      null,
    ],
    ['vertical speed', byEntity('Speed', { rule: 'greaterThan', value: 0.9, direction: 'vertical' }), climbing, 2],
    ['relative speed', byEntity('RelativeSpeed', below(4, { entityRef: 'Other' })), { ...ahead(-2), ...braking }, 4],
    ['acceleration', byEntity('Acceleration', below(-1.9)), braking, 1],
    [
      'lateral acceleration',
      [
        [
          byEntity('Acceleration', { rule: 'greaterThan', value: 1, direction: 'lateral' }),
          byEntity('Acceleration', below(1.04, { direction: 'lateral' })),
          from(1),
        ],
      ],
      bending,
      1,
    ],
    ['standing still', byEntity('StandStill', { duration: 2 }), braking, 8],
    ['reaching a position', byEntity('ReachPosition', { tolerance: 2 }, { inner: onLane(150) }), {}, 4.8],
    [
      'the end of the road',
      byEntity('EndOfRoad', { duration: 1 }),
      { init: { Ego: start(onLane(80, -1, { roadId: 2 }), 10) } },
      3,
    ],
    [
      'leaving the road',
      byEntity('Offroad', { duration: 1 }),
      { events: [event('off', 2, offset(-15, { dynamicsShape: 'step' }))] },
      3,
    ],
    ['a collision', byEntity('Collision', {}, { inner: refs(['Other']) }), ahead(-1), 3],
    ['a collision by type', byEntity('Collision', {}, { inner: tag('ByType', { type: 'vehicle' }) }), ahead(-1), 3],
    [
      'no collision with another type',
      byEntity('Collision', {}, { inner: tag('ByType', { type: 'pedestrian' }) }),
      ahead(-1),
      null,
    ],
    ['no collision in passing', byEntity('Collision', {}, { inner: refs(['Other']) }), ahead(-2), null],
    ['clearance to the right', clear(-1), ahead(-2), 4.5],
    ['clearance ahead', clear(0), ahead(-2), 0],
    ['a heading', byEntity('Angle', heading(0.5, { coordinateSystem: 'world' })), bending, 4],
    ['no heading against the road', byEntity('Angle', heading(0.5, { coordinateSystem: 'road' })), bending, null],
    ['a relative heading', byEntity('RelativeAngle', heading(0.5 - Math.PI, { entityRef: 'Other' })), bending, 4],
    [
      'a pitch',
      byEntity('Angle', { angleType: 'pitch', angle: -Math.atan(0.1), angleTolerance: 1e-3 }),
      { init: { Ego: start(onLane(9, -1, { roadId: 'hill' })) } },
      0,
    ],
  ])('%s', async (_name, when, parts, time) =>
    // A change shows in the tick after it.
    expect(await firing(when, parts)).toEqual(time === null ? null : expect.closeTo(time, 1.5)),
  );
});

describe('signals', () => {
  const phase = (name, duration, ...states) => tag('Phase', { name, duration }, states);
  const lamps = (trafficSignalId, state) => tag('TrafficSignalState', { trafficSignalId, state });
  const cycle = (name, id, more) =>
    tag(
      'TrafficSignalController',
      { name, ...more },
      phase('stop', 3, lamps(id, 'on;off;off')),
      phase('go', 2, lamps(id, 'off;off;on')),
      phase('slow', 1, lamps(id, 'off;on;off')),
    );
  const signals = [cycle('first', 'a'), cycle('second', 'b', { reference: 'first', delay: 2 })];
  const signalAction = (kind, attributes) =>
    tag(`GlobalAction/InfrastructureAction/TrafficSignalAction/TrafficSignal${kind}Action`, attributes);
  const statesAt = ({ run }, ...times) => times.map((time) => (run.seek(time), `${run.signals.a} ${run.signals.b}`));

  test('controllers go round, each after its delay', async () =>
    expect(statesAt(await play({ signals }), 2, 3, 5, 6, 7, 8)).toEqual([
      'red red',
      'green red',
      'yellow green',
      'red green',
      'red yellow',
      'red red',
    ]));

  test('actions set a state, or jump to a phase', async () => {
    const events = [
      event('e', 1, [
        signalAction('Controller', { trafficSignalControllerRef: 'first', phase: 'go' }),
        signalAction('State', { name: 'b', state: 'on;on;off' }),
      ]),
    ];
    expect(statesAt(await play({ signals: signals[0], events }), 1, 3, 4)).toEqual([
      'green redYellow',
      'yellow redYellow',
      'red redYellow',
    ]);
  });

  test("a group's state holds for the map's controller", async () => {
    const both = tag(
      'TrafficSignalController',
      { name: 'both' },
      phase('go', 9, tag('TrafficSignalGroupState', { state: 'green' })),
    );
    expect(statesAt(await play({ signals: both }), 0)).toEqual(['green green']);
  });

  test('conditions see states and phases', async () => {
    expect(await firing(byValue('TrafficSignal', { name: 'a', state: 'off;off;on' }), { signals })).toBe(3);
    expect(
      await firing(byValue('TrafficSignalController', { trafficSignalControllerRef: 'first', phase: 'slow' }), {
        signals,
      }),
    ).toBe(5);
  });
});
