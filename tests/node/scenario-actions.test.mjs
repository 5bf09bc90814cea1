// Positions, routes and trajectories, and what each action does. Ego starts at (100, -2) at 10 m/s, unless a test says otherwise.
import { describe, expect, test } from 'vitest';
import { near } from '../support/maps.mjs';
import {
  act,
  at,
  changeLane,
  dynamics,
  environment,
  event,
  follow,
  GROUND,
  group,
  load,
  offset,
  onLane,
  play,
  polyline,
  refusal,
  route,
  speed,
  start,
  STEP,
  story,
  tag,
  teleport,
  trajectory,
  turned,
  vehicle,
  world,
} from '../support/scenarios.mjs';

const { PI } = Math;
/** Plays actions that Ego starts after 1 s, at x = 110. */
const acting = (actions, parts) => play({ events: [event('e', 1, actions)], ...parts });
const withOther = (position, pace) => ({ init: { Ego: start(onLane(100), 10), Other: start(position, pace) } });
const endOf = (played) =>
  Number(
    played
      .historyOf('e', 50)
      .find((entry) => entry.startsWith('end'))
      ?.slice(4),
  );
const TURN = route(onLane(950), onLane(50, -1, { roadId: 3 }));

describe('positions', () => {
  // This entity stands at (102, 300), and heads along y.
  const Base = start(onLane(50 * PI, -1, { roadId: 'bend' }));
  const by = (kind, attributes, ...inner) => at(`Relative${kind}`, { entityRef: 'Base', ...attributes }, ...inner);
  const onBend = (angle, radius) => ({ x: radius * Math.cos(angle), y: 300 + radius * Math.sin(angle) });
  const inRoute = (kind, attributes) =>
    at('Route', {}, tag('RouteRef', TURN), tag(`InRoutePosition/From${kind}`, attributes));
  const corner = tag('TrajectoryRef', trajectory(polyline([0, 0], [40, 0], [40, 30])));
  // At the equator, WGS 84 has these metres in a degree.
  const [east, north] = [111_319.49, 110_574.28];

  test.each([
    ['world', world(5, -3, { h: 1, z: 4, p: 0.1, r: 0.2 }), { x: 5, y: -3, z: 4, heading: 1, pitch: 0.1, roll: 0.2 }],
    ['world, on a hill', world(50, -202), { z: 5, pitch: -Math.atan(0.1) }],
    ['road', at('Road', { roadId: 'bend', s: 50 * PI, t: 3 }), { x: 97, y: 300, heading: PI / 2 }],
    ['lane', onLane(7, -2, { offset: 0.5 }), { x: 7, y: -5.5, heading: 0 }],
    ['lane, turned from the road', onLane(50 * PI, -1, { roadId: 'bend' }, turned(0.25)), { heading: PI / 2 + 0.25 }],
    ['lane, turned in the world', onLane(50 * PI, -1, { roadId: 'bend' }, turned(0.25, 'absolute')), { heading: 0.25 }],
    ['relative world', by('World', { dx: 1, dy: 10 }), { x: 103, y: 310 }],
    ['relative object', by('Object', { dx: 10, dy: 1 }, turned(0.5)), { x: 101, y: 310, heading: PI / 2 + 0.5 }],
    ['relative road', by('Road', { ds: 20, dt: 1 }), onBend(0.2, 101)],
    ['relative lane, over the centre', by('Lane', { dLane: 1, ds: -20, offset: 0.5 }), onBend(-0.2, 97.5)],
    ['relative lane, along the lane', by('Lane', { dLane: 0, dsLane: 51 }), onBend(0.5, 102)],
    ['route, by road', inRoute('RoadCoordinates', { pathS: 10, t: -1 }), { x: 960, y: -1 }],
    [
      'route, by lane',
      inRoute('LaneCoordinates', { pathS: 60 + 10 * PI, laneId: -2 }),
      { x: 1014, y: -30, heading: -PI / 2 },
    ],
    ['trajectory', at('Trajectory', { s: 55, t: 1 }, corner), { x: 39, y: 15, heading: PI / 2 }],
    [
      'geographic',
      at('Geo', { longitudeDeg: 100 / east, latitudeDeg: -2 / north }),
      { x: 100, y: -2, z: 0, heading: 0 },
    ],
    ['geographic, in radians', at('Geo', { longitude: ((100 / east) * PI) / 180, latitude: 0 }), { x: 100, y: 0 }],
  ])('%s', async (_name, position, expected) => {
    // Ego comes first in the file, though its position may depend on the other's.
    const played = await play({ init: { Ego: teleport(position), Base } });
    expect(played.at(0)).toMatchObject(near(expected, 3));
    expect(played.loaded.diagnostics).toEqual([]);
  });

  test('a geographic one needs a georeference', async () => {
    const files = { 'ground.xodr': GROUND.replace(/<geoReference>.*<\/geoReference>/, '') };
    const error = await refusal({ init: { Ego: teleport(at('Geo', { longitudeDeg: 0, latitudeDeg: 0 })) } }, { files });
    expect(error.message).toMatch(/line \d+: A <GeoPosition> needs a map/);
  });

  test('an entity keeps its lane at its own speed: oncoming, in reverse and round a bend', async () => {
    const init = {
      Ego: start(onLane(100, 1), 10),
      Back: start(onLane(100), -2),
      Round: start(onLane(0, -1, { roadId: 'bend' }), 10.2),
    };
    const played = await play({ init });
    expect(played.at(5)).toMatchObject({ ...near({ x: 50, y: 2 }), lane: { road: '1', lane: 1 } });
    expect(played.at(5, 'Back')).toMatchObject(near({ x: 90, heading: 0, speed: -2 }));
    expect(played.at(5, 'Round')).toMatchObject(near({ ...onBend(0.5 - PI / 2, 102), heading: 0.5 }, 3));
    expect(played.run.actors[1]).toMatchObject(near({ id: 'Back', x: 91.5, length: 5, width: 2 }));
  });
});

/** Each shape has made this share of its change after a quarter of its time, and is this much steeper at most than on average. */
const SHAPES = [
  ['linear', 0.25, 1],
  ['cubic', 5 / 32, 1.5],
  ['sinusoidal', (1 - Math.SQRT1_2) / 2, PI / 2],
];

describe('speed', () => {
  test.each(SHAPES)('a %s change in each dimension', async (shape, share, steepness) => {
    // From 10 to 20 m/s in 4 s takes 60 m.
    for (const how of [
      ['time', 4],
      ['distance', 60],
      ['rate', 2.5 * steepness],
    ]) {
      const played = await acting(speed(20, dynamics(shape, ...how)));
      expect(played.at(2).speed).toBeCloseTo(10 + 10 * share, 2);
      expect(played.at(5)).toMatchObject(near({ speed: 20, x: 170 }, 0.7));
      expect(endOf(played)).toBeCloseTo(5, 1.5);
    }
  });

  test("the vehicle's performance limits it", async () => {
    const objects = { Ego: vehicle({ limits: { maxAcceleration: 2, maxSpeed: 16 } }) };
    const played = await acting(speed(30, dynamics('linear', 'time', 1)), { objects });
    expect([played.at(3).speed, played.at(3).acceleration, played.at(9).speed]).toEqual(
      [14, 2, 16].map((value) => expect.closeTo(value)),
    );
  });

  test.each([
    ['delta', 3, false, 9, 9],
    ['factor', 2, false, 12, 12],
    ['delta', 3, true, 9, 11],
  ])('a %s of %d, continuous: %s', async (speedTargetValueType, value, continuous, ...speeds) => {
    const stories = story(
      group(event('other', 3, speed(8)), { actors: ['Other'] }),
      group(event('e', 1, speed({ entityRef: 'Other', speedTargetValueType, value, continuous }))),
    );
    const played = await play({ ...withOther(onLane(200), 6), stories });
    expect([played.at(2).speed, played.at(4).speed]).toEqual(speeds);
    expect(played.stateAt(9, 'e')).toBe(continuous ? 'running' : 'complete');
  });

  const profile = (attributes, limits, ...entries) =>
    act(
      'LongitudinalAction/SpeedProfileAction',
      attributes,
      limits && tag('DynamicConstraints', limits),
      entries.map(([pace, time]) => tag('SpeedProfileEntry', { speed: pace, time })),
    );

  test("a profile's times each count from the entry before", async () => {
    const played = await acting(profile({ followingMode: 'position' }, null, [14, 2], [14, 1], [2, 3]));
    expect([2, 3.5, 5, 9].map((time) => played.at(time).speed)).toEqual(
      [12, 14, 10, 2].map((value) => expect.closeTo(value)),
    );
    expect(endOf(played)).toBe(7);
  });

  test('a profile that is followed keeps its limits', async () => {
    const limits = { maxAcceleration: 2, maxDeceleration: 2, maxAccelerationRate: 1, maxDecelerationRate: 1 };
    const played = await acting(profile({ followingMode: 'follow' }, limits, [20]));
    // The acceleration takes 2 s to rise and 2 s to fall, which gains 4 m/s. The other 6 take 3 s.
    expect([3, 6, 8].map((time) => played.at(time).speed)).toEqual(
      [12, 18, 20].map((value) => expect.closeTo(value, 1)),
    );
  });

  const synchronize = (final) =>
    act(
      'SynchronizeAction',
      { masterEntityRef: 'Other' },
      tag('TargetPositionMaster/LanePosition', { roadId: 1, laneId: -2, s: 310 }),
      tag('TargetPosition/LanePosition', { roadId: 1, laneId: -1, s: 250 }),
      final,
    );
  test.each([
    ['any speed', undefined, {}],
    ['an absolute speed', tag('FinalSpeed/AbsoluteSpeed', { value: 5 }), { speed: 5 }],
    [
      "twice the master's",
      tag('FinalSpeed/RelativeSpeedToMaster', { speedTargetValueType: 'factor', value: 2 }),
      { speed: 20 },
    ],
  ])('a synchronised entity arrives with its master, at %s', async (_name, final, expected) => {
    const played = await acting(synchronize(final), withOther(onLane(200, -2), 10));
    expect(played.at(11)).toMatchObject(near({ x: 250, ...expected }, 0.3));
  });

  test.each([
    ['Distance', { distance: 10 }],
    ['Time', { time: 2 }],
  ])('it is steady for the last %s', async (kind, attributes) => {
    const final = tag('FinalSpeed/AbsoluteSpeed', { value: 5 }, tag(`Target${kind}SteadyState`, attributes));
    expect((await acting(synchronize(final), withOther(onLane(200, -2), 10))).at(9.5)).toMatchObject(
      near({ x: 242.5, speed: 5 }, 0.3),
    );
  });
});

describe('distances', () => {
  const keep = (axis, attributes, limits) =>
    act(
      `${axis}Action/${axis}DistanceAction`,
      { entityRef: 'Other', continuous: true, freespace: false, ...attributes },
      limits && tag('DynamicConstraints', limits),
    );

  test.each([
    [{ distance: 20 }, -20],
    [{ distance: 20, freespace: true }, -25],
    [{ timeGap: 2 }, -16],
    [{ distance: 20, displacement: 'leadingReferencedEntity', coordinateSystem: 'road' }, 20],
  ])('%j is kept along the road', async (attributes, lead) => {
    const played = await acting(keep('Longitudinal', attributes), withOther(onLane(150, -2), 8));
    expect(played.at(5)).toMatchObject(near({ x: 190 + lead, speed: 8 }, 1));
  });

  test.each([
    [{ distance: 3 }, -3],
    [{ distance: 3, freespace: true }, -1],
    [{ distance: 3, displacement: 'rightToReferencedEntity' }, -9],
  ])('%j is kept across it', async (attributes, y) =>
    expect((await acting(keep('Lateral', attributes), withOther(onLane(100, -2), 10))).at(5).y).toBeCloseTo(y, 1),
  );

  const trace = (played, read) => Array.from({ length: 300 }, (_, i) => read(played.at(i / 10)));
  const rates = (values) => values.slice(1).map((value, i) => (value - values[i]) * 10);

  test.each([180, 105])('with constraints it keeps them, and arrives behind one at s = %d', async (s) => {
    const limits = { maxAcceleration: 2, maxDeceleration: 3, maxSpeed: 15 };
    const played = await acting(keep('Longitudinal', { distance: 20 }, limits), withOther(onLane(s, -2), 10));
    const speeds = trace(played, (ego) => ego.speed);
    expect(Math.max(...speeds)).toBeLessThan(15.001);
    expect(rates(speeds).filter((rate) => rate > 2.001 || rate < -3.001)).toEqual([]);
    expect(played.at(40, 'Other').x - played.at(40).x).toBeCloseTo(20, 0);
  });

  test('so it does across the road', async () => {
    const played = await acting(
      keep('Lateral', { distance: 3 }, { maxAcceleration: 1, maxDeceleration: 1, maxSpeed: 1.5 }),
      withOther(onLane(100, -3), 10),
    );
    const speeds = rates(trace(played, (ego) => ego.y));
    expect(Math.max(...speeds.map(Math.abs))).toBeLessThan(1.501);
    expect(Math.max(...rates(speeds).map(Math.abs))).toBeLessThan(1.01);
    expect(played.at(30).y).toBeCloseTo(-7, 0.7);
  });
});

describe('lanes', () => {
  test.each(SHAPES)('a %s change in each dimension', async (shape, share, steepness) => {
    for (const how of [
      ['time', 4],
      ['distance', 40],
      ['rate', steepness],
    ]) {
      const played = await acting(changeLane(-2, dynamics(shape, ...how)));
      expect(played.at(2).y).toBeCloseTo(-2 - 4 * share, 1.3);
      expect(played.at(3).heading).toBeCloseTo(-Math.asin(steepness / 10), 2);
      expect(played.at(6)).toMatchObject(near({ y: -6, heading: 0, speed: 10 }));
      expect(endOf(played)).toBeCloseTo(5, 1);
    }
  });

  test.each([
    ['to an offset in the lane', changeLane(-3, STEP, { targetLaneOffset: 0.5 }), -9.5],
    ['to the right of another', changeLane({ entityRef: 'Other', value: -1 }), -10],
    ['over the centre, which is no lane', changeLane({ entityRef: 'Ego', value: 1 }), 2],
    ['within the lane', offset(1, { dynamicsShape: 'step' }), -1],
  ])('a step %s', async (_name, action, y) =>
    expect((await acting(action, withOther(onLane(200, -2), 10))).at(2)).toMatchObject(near({ y, heading: 0 })),
  );

  // A shift d in a time T has a greatest acceleration of 6 d / T² if it is cubic, and of π² d / 2 T² if it is sinusoidal.
  test.each([
    ['cubic', 6 / 4],
    ['sinusoidal', PI ** 2 / 8],
  ])('a %s offset takes the time that its acceleration allows', async (dynamicsShape, maxLateralAcc) => {
    const played = await acting(offset(1, { dynamicsShape, maxLateralAcc }));
    expect([played.at(2).y, endOf(played), played.at(9).y]).toEqual(
      [-1.5, 3, -1].map((value) => expect.closeTo(value, 1.5)),
    );
  });

  test("an offset may count from another entity's", async () => {
    const played = await acting(
      offset({ entityRef: 'Other', value: 0.5 }, { dynamicsShape: 'step' }, true),
      withOther(onLane(200, -1, { offset: 1 }), 10),
    );
    expect([played.at(2).y, played.stateAt(9, 'e')]).toEqual([expect.closeTo(-0.5), 'running']);
  });
});

describe('routes and trajectories', () => {
  const nearJunction = (...more) => ({ init: { Ego: [...start(onLane(950), 10), ...more] } });

  test.each([
    ['nothing', '', '2'],
    ['a route', act('RoutingAction/AssignRouteAction', TURN), '3'],
    ['a position to reach', act('RoutingAction/AcquirePositionAction', onLane(50, -1, { roadId: 3 })), '3'],
  ])('%s decides a junction', async (_name, action, road) =>
    expect((await play(nearJunction(action))).at(12).lane.road).toBe(road),
  );

  test('so does the seed, for a random route', async () => {
    const loaded = await load(nearJunction(act('RoutingAction/RandomRouteAction')));
    const roads = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => {
      const run = loaded.createRun({ seed, tick: 0.1 });
      run.step(12);
      const { road } = run.entities[0].lane;
      run.dispose();
      return road;
    });
    expect(new Set(roads)).toEqual(new Set(['2', '3']));
  });

  const origin = world(110, -2, { h: 0 });
  const segment = (curvature, length, ...inner) =>
    tag('ClothoidSplineSegment', { curvatureStart: curvature, curvatureEnd: curvature, length }, inner);
  const control = (x, y, weight) => tag('ControlPoint', { weight }, world(x, y));
  const knots = [0, 0, 0, 1, 1, 1].map((value) => tag('Knot', { value }));
  /** This is the pose after 10 m of a left turn with a radius of 20 m. */
  const arc = { x: 110 + 20 * Math.sin(0.5), y: 18 - 20 * Math.cos(0.5), heading: 0.5 };

  test.each([
    ['a polyline', polyline([110, -2], [115, -2], [115, 48]), { x: 115, y: 3, heading: PI / 2 }, 55],
    ['an arc', tag('Clothoid', { curvature: 0.05, curvaturePrime: 0, length: 30 }, origin), arc, 30],
    // These are the first terms of Fresnel's series for a turn of 0.1 rad in 10 m.
    [
      'a clothoid',
      tag('Clothoid', { curvature: 0, curvaturePrime: 0.002, length: 30 }, origin),
      { x: 119.99, y: -2 + 1 / 3, heading: 0.1 },
      30,
    ],
    [
      'a spline',
      tag('ClothoidSpline', segment(0, 5, tag('PositionStart/WorldPosition', { x: 105, y: -2 })), segment(0.05, 25)),
      { x: 110 + 20 * Math.sin(0.25), heading: 0.25 },
      30,
    ],
    ['a spline from where the entity is', tag('ClothoidSpline', segment(0.05, 30)), arc, 30],
    [
      'a NURBS that is a quarter circle',
      tag('Nurbs', { order: 3 }, control(110, -2, 1), control(130, -2, Math.SQRT1_2), control(130, 18, 1), knots),
      arc,
      10 * PI,
    ],
  ])('%s is followed at the speed that the entity has', async (_name, shape, pose, length) => {
    const played = await acting(follow(trajectory(shape)));
    expect(played.at(2)).toMatchObject(near({ ...pose, speed: 10 }, 1.7));
    expect(endOf(played)).toBeCloseTo(1 + length / 10, 1.5);
  });

  test.each([
    [{ domainAbsoluteRelative: 'relative' }, 140, 20, 5],
    [{ domainAbsoluteRelative: 'absolute' }, 160, 20, 4],
    [{ domainAbsoluteRelative: 'relative', scale: 2 }, 120, 10, 9],
    [{ domainAbsoluteRelative: 'absolute', offset: 0.5 }, 150, 20, 4.5],
  ])('the timing %j decides the speed', async (timing, x, pace, end) => {
    const played = await acting(follow(trajectory(polyline([100, -6, 0], [180, -6, 4])), timing));
    expect(played.at(3)).toMatchObject(near({ x, y: -6, speed: pace }, 1));
    expect(endOf(played)).toBeCloseTo(end, 1.5);
  });

  test('one may be entered on its way, and a closed one never ends', async () => {
    const square = trajectory(polyline([0, 0], [20, 0], [20, 20], [0, 20]), true);
    const played = await acting(follow(square, null, { initialDistanceOffset: 30 }));
    expect([played.at(1), played.at(9)]).toMatchObject([near({ x: 20, y: 10 }, 1), near({ x: 20, y: 10 }, 1)]);
    expect(played.stateAt(30, 'e')).toBe('running');
  });
});

describe('the rest', () => {
  test('a teleport keeps the speed', async () =>
    expect((await acting(teleport(onLane(500, -3)))).at(2)).toMatchObject(near({ x: 510, y: -10, speed: 10 })));

  test('entities are added and deleted', async () => {
    const change = (entityRef, inner) => tag('GlobalAction/EntityAction', { entityRef }, inner);
    const events = [
      event('add', 1, change('Late', tag('AddEntityAction', onLane(7)))),
      event('delete', 2, change('Ego', tag('DeleteEntityAction'))),
    ];
    const played = await play({ objects: { Late: vehicle() }, events });
    const namesAt = (time) => (played.run.seek(time), played.run.entities.map(({ name }) => name));
    expect([0, 1, 2].map(namesAt)).toEqual([['Ego'], ['Ego', 'Late'], ['Late']]);
    expect(played.at(3, 'Late')).toMatchObject(near({ x: 7, speed: 0 }));
  });

  test('a hidden entity goes on, but is not drawn', async () => {
    const played = await acting(act('VisibilityAction', { graphics: false, sensors: true, traffic: true }));
    expect([played.at(2).x, played.run.actors]).toEqual([expect.closeTo(120), []]);
  });

  test('lights are switched one by one', async () => {
    const light = (vehicleLightType, mode) =>
      act(
        'AppearanceAction/LightStateAction',
        { transitionTime: 0.5 },
        tag('LightType/VehicleLight', { vehicleLightType }),
        tag('LightState', { mode }),
      );
    const played = await play({
      events: [
        event('e', 1, [light('lowBeam', 'on'), light('indicatorLeft', 'flashing')]),
        event('off', 3, light('lowBeam', 'off')),
      ],
    });
    expect([0, 2, 4].map((time) => played.at(time).lights)).toEqual([
      {},
      { lowBeam: 'on', indicatorLeft: 'flashing' },
      { indicatorLeft: 'flashing' },
    ]);
    expect(endOf(played)).toBe(1.5);
  });

  test('the environment keeps what an action does not name', async () => {
    const globals = environment(
      tag('TimeOfDay', { animation: true, dateTime: '2023-12-31T23:59:59' }),
      tag(
        'Weather',
        { fractionalCloudCover: 'sixOktas' },
        tag('Sun', { azimuth: 1, elevation: 0.5, illuminance: 900 }),
        tag('Fog', { visualRange: 80 }),
      ),
    );
    const { run } = await acting(
      environment(
        tag('Weather/Precipitation', { precipitationType: 'snow', precipitationIntensity: 3 }),
        tag('RoadCondition', { frictionScaleFactor: 0.4 }),
      ),
      { globals },
    );
    expect(run.environment).toMatchObject({ precipitation: null, friction: 1 });
    run.step(2);
    expect(run.environment).toEqual({
      name: 'sky',
      dateTime: '2024-01-01T00:00:01',
      sunAzimuth: 1,
      sunElevation: 0.5,
      illuminance: 900,
      visualRange: 80,
      cloudCover: 0.75,
      precipitation: 'snow',
      precipitationIntensity: 3,
      friction: 0.4,
    });
  });

  const tractor = (trailer) => vehicle({ inner: [tag('TrailerHitch', { dx: -1 }), trailer] });
  const trailer = vehicle({ category: 'trailer', inner: tag('TrailerCoupler', { dx: 6 }) });

  test('a trailer cuts a bend as its drawbar demands', async () => {
    const objects = { Ego: tractor(tag('Trailer/Trailer', { name: 'Cart' }, trailer)) };
    const { x, y } = (await play({ objects, init: { Ego: start(onLane(20, -1, { roadId: 'bend' }), 10) } })).at(
      20,
      'Cart',
    );
    expect(Math.hypot(x, y - 300)).toBeCloseTo(Math.sqrt(102 ** 2 + 1 - 6 ** 2), 1.7);
  });

  test('a trailer is connected and left behind', async () => {
    const events = [
      event('on', 1, act('TrailerAction/ConnectTrailerAction', { trailerRef: 'Other' })),
      event('off', 3, act('TrailerAction/DisconnectTrailerAction')),
    ];
    const played = await play({ ...withOther(onLane(103), 0), objects: { Ego: tractor(), Other: trailer }, events });
    expect([0.5, 2, 5].map((time) => played.at(time, 'Other').x)).toEqual(
      [103, 113, 123].map((x) => expect.closeTo(x)),
    );
  });
});
